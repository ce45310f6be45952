import { watch } from 'vue';
import type { Problem } from '../../../core/base/problem';
import type { Dispose } from '../../../core/base/signal';
import type { DocumentId } from '../../../core/protocol/features/documents';
import type { Handle, World } from '../../../core/world';
import {
  contributions,
  navigation,
  on,
  useProblems,
  useProject,
  useViewport,
  type EditorDocument,
  type Selection,
} from '../../shell/app';
import { lensOf, SceneView, type Projection, type View, type View3D } from '../../drawing';
import type { ViewSize } from '../../drawing/view/projection';
import type { Camera } from '../../shell/tools/camera';
import { settings } from '../../shell/tools/settings';
import { rememberShaders } from './shader-memory';
import { ComponentHandles } from './tools/handles';
import type { ToolContext } from '../../shell/tools/tool';

/** How long the first picture waits for its images, rather than be drawn again as each arrives. */
const PATIENCE_MS = 400;

/** What the viewport keeps for one open document, so that switching tabs draws at once. */
export class ShownDocument implements ToolContext {
  readonly document: DocumentId;
  readonly world: World;
  readonly selection: Selection;
  readonly scene: SceneView;
  readonly handles: ComponentHandles;
  readonly settings = settings;
  /** Undefined until the document has first been framed. */
  camera: Camera | undefined;
  private drawn = false;
  private patience: ReturnType<typeof setTimeout> | 'spent' | undefined;
  private nextFrame: ReturnType<typeof setTimeout> | undefined;
  private readonly problems = useProblems();
  private readonly stops: Dispose[];

  /** `stale` is called when the picture is out of date. */
  constructor(
    readonly source: EditorDocument,
    private readonly stale: () => void,
  ) {
    const { world } = source;
    [this.document, this.world, this.selection] = [source.id, world, source.selection];
    const project = useProject();
    const url = (reference: string): string | undefined => {
      const file = project.index.resolve(reference, source.path);
      return file && project.urlOf(file.path);
    };
    this.scene = new SceneView({ world, assets: { url }, mode: 'edit' });
    this.handles = new ComponentHandles(world, contributions('gizmos'));
    const { scene } = this;
    scene.invalidated.on(stale);
    scene.problemsChanged.on((problems) => this.report(problems));
    this.stops = [
      source.changed.on(stale),
      watch(() => settings.animateTiles, stale),
      () => [this.nextFrame, this.patience].forEach(clearTimeout),
      on('project.files', ({ present, removed }) => scene.assets.invalidate([...present, ...removed])),
      watch(
        () => source.path,
        () => scene.assets.invalidate(),
        { flush: 'sync' },
      ),
      watch(
        () => useViewport().spotlight,
        (id) => {
          scene.spotlight(id === undefined ? undefined : world.find(id));
          stale();
        },
      ),
      watch(
        () => source.selection.ids,
        (ids) => scene.highlight(ids.map((id) => world.require(id))),
        { immediate: true },
      ),
    ];
  }

  get projection(): Projection {
    return this.scene.projection;
  }

  /** Brings the picture up to date, and goes stale again when an animated tile next changes. */
  update(view: View, omitted: readonly Handle[] = []): void {
    this.scene.omit(omitted);
    const seconds = performance.now() / 1000;
    this.scene.animatesTiles = settings.animateTiles;
    this.scene.update(view, seconds);
    clearTimeout(this.nextFrame);
    const wait = this.scene.nextChange - seconds;
    if (settings.animateTiles && wait < Infinity)
      this.nextFrame = setTimeout(this.stale, Math.min(wait, 60) * 1000);
  }

  /** What the scene's own camera sees, if it has one. */
  sceneCamera(size: ViewSize): View3D | undefined {
    const handle = this.scene.camera;
    const lens = handle === undefined ? undefined : lensOf(this.world.get(handle).components);
    return lens && { ...size, lens, transform: this.world.worldTransform(handle) };
  }

  /** Whether the picture is better left empty for now. It goes stale when that changes. */
  awaitsImages(): boolean {
    if (this.drawn || !this.scene.assets.busy || this.patience === 'spent') return false;
    this.patience ??= setTimeout(() => {
      this.patience = 'spent';
      if (!this.drawn) this.stale();
    }, PATIENCE_MS);
    return true;
  }

  /** Puts the first complete picture on the performance timeline, where profiles and the benchmarks find it. */
  noteDrawn(): void {
    if (this.drawn || this.scene.assets.busy) return;
    this.drawn = true;
    rememberShaders();
    // The frame in which it was drawn is finished by then.
    setTimeout(() => {
      performance.mark(`drawn:${this.source.path}`);
      navigation.drawn.emit();
    });
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.report([]);
    this.scene.destroy();
    this.handles.dispose();
  }

  private report(problems: readonly Problem[]): void {
    // The main process lists missing files already.
    const own = problems.filter(({ code }) => code !== 'missing-asset' && code !== 'missing-frame');
    this.problems.set(
      `drawing:${this.document}`,
      own.map((problem) => ({ file: this.source.path, ...problem })),
    );
  }
}
