import type { DocumentId } from '../../../core/protocol/features/documents';
import type { World } from '../../../core/world';
import { contributions, useProject, useSelection } from '../../shell/app';
import { lensOf, SceneView, type Projection, type View3D } from '../../drawing';
import type { ViewSize } from '../../drawing/view/projection';
import type { Camera } from '../../shell/tools/camera';
import { settings } from '../../shell/tools/settings';
import { ComponentHandles } from './tools/handles';
import type { ToolContext } from '../../shell/tools/tool';

/** What the viewport keeps for one open document, so that switching tabs draws at once. */
export class ShownDocument implements ToolContext {
  readonly scene: SceneView;
  readonly handles: ComponentHandles;
  readonly selection = useSelection();
  readonly settings = settings;
  /** Undefined until the document has first been framed. */
  camera: Camera | undefined;
  private drawn = false;

  constructor(
    readonly document: DocumentId,
    readonly world: World,
    public path: string,
  ) {
    const project = useProject();
    const url = (reference: string): string | undefined => {
      const file = project.index.resolve(reference, this.path);
      return file && project.urlOf(file.path);
    };
    this.scene = new SceneView({ world, assets: { url }, mode: 'edit' });
    this.handles = new ComponentHandles(world, contributions('gizmos'));
  }

  get projection(): Projection {
    return this.scene.projection;
  }

  /** What the scene's own camera sees, if it has one. */
  sceneCamera(size: ViewSize): View3D | undefined {
    const handle = this.scene.camera;
    const lens = handle === undefined ? undefined : lensOf(this.world.get(handle).components);
    return lens && { ...size, lens, transform: this.world.worldTransform(handle) };
  }

  /** Puts the first complete picture on the performance timeline, where profiles and the benchmarks find it. */
  noteDrawn(): void {
    if (this.drawn || this.scene.assets.busy) return;
    this.drawn = true;
    performance.mark(`drawn:${this.path}`);
  }

  dispose(): void {
    this.scene.destroy();
    this.handles.dispose();
  }
}
