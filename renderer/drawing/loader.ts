import type { Container } from 'pixi.js';
import { toProblem, type Problem } from '../../core/base/problem';
import { documentKindOf, readDocument, type DocumentKind, type SceneDocument } from '../../core/document';
import { pixelsPerUnit } from '../../core/edit/settings';
import { Transaction } from '../../core/history';
import { insertEntities, loadWorld, prefabProblems } from '../../core/prefab';
import type { World } from '../../core/world';
import { fetchScene, isSceneAsset, sceneFiles, type SceneFiles, type SceneSource } from '../runtime/files';
import { SceneView, type SceneViewOptions } from './scene-view';
import type { ViewSize } from './view/projection';
import type { View } from './view/views';

/** Where `loadScene` looks for assets, and how it draws. */
export interface LoadOptions extends Partial<Pick<SceneViewOptions, 'mode' | 'smooth' | 'animated'>> {
  /**
   * The project's folder. Assets are looked up from the scene's folder, then from each above it up to this one.
   * The default is the page's folder if the scene lies inside it, and else the scene's own.
   */
  readonly root?: string | URL;
}

/** A scene that draws itself: add its `container` to a Pixi stage. Changes to `world` show in the next frame. */
export class LoadedScene extends SceneView {
  readonly world: World;
  /** Chooses the view for each frame. The default fills the screen through the scene's camera. */
  look: (screen: ViewSize) => View = ({ width, height }) => ({ camera: undefined, width, height });
  /** The seconds that animations follow. */
  clock: () => number;
  private readonly slots = new Map<number, Container>();
  private reloads = 0;

  constructor(
    options: SceneViewOptions,
    private loadProblems: readonly Problem[],
    private readonly origin?: { readonly files: SceneFiles; readonly fetched: ReadonlySet<string> },
  ) {
    super(options);
    const start = performance.now();
    this.world = options.world;
    this.clock = () => (performance.now() - start) / 1000;
    this.container.onRender = ({ screen }) => {
      this.update(this.look(screen), this.clock());
      const scale = this.projection.pixelsPerUnitAt([0, 0, 0]) / pixelsPerUnit(this.world.header.metadata);
      for (const slot of this.slots.values()) {
        slot.position.set(...(this.projection.toScreen([0, 0, 0]) ?? [0, 0]));
        slot.scale.set(scale);
      }
    };
  }

  /**
   * A container for your own display objects, drawn over this layer and under the next. It moves with the world: its
   * origin is the world's, +Y is down, and a unit is the scene's pixels per unit.
   */
  above(layer: number): Container {
    if (!this.slots.has(layer)) this.slots.set(layer, this.cutAbove(layer));
    return this.slots.get(layer)!;
  }

  /** Fetches everything again, and makes `world` the scene as it now is. If that is broken, it rejects and keeps the old. */
  async reload(): Promise<void> {
    const { world, origin } = this;
    if (!origin) throw new Error('Only a scene from loadScene can be reloaded.');
    const attempt = ++this.reloads;
    const { scene, library } = await fetchScene(origin.files, parse);
    if (attempt !== this.reloads || this.container.destroyed) return;
    Transaction.run(world, (tx) => {
      for (const root of [...world.childrenOf(undefined)]) tx.despawn(root);
      tx.setHeader({ metadata: scene.metadata, extra: scene.extra });
      insertEntities(tx, scene.entities, library);
    });
    this.loadProblems = prefabProblems(scene, library);
    this.assets.invalidate(origin.fetched);
    await this.ready();
  }

  override get problems(): Problem[] {
    return [...this.loadProblems, ...super.problems];
  }
}

function parse(bytes: Uint8Array, file: string, kind?: DocumentKind): SceneDocument {
  return readDocument(bytes, { file, kind: kind ?? documentKindOf(file) ?? 'scene' }).document;
}

/**
 * Fetches a scene with its prefabs and images. It rejects if the scene itself is missing or broken; any other
 * file that fails is drawn as a placeholder and listed in `problems`. No scripts or physics run. A scene that was
 * imported through `kiln/vite` reloads itself.
 */
export async function loadScene(url: SceneSource, options: LoadOptions = {}): Promise<LoadedScene> {
  const files = sceneFiles(url, options.root);
  const { scene, library } = await fetchScene(files, parse);
  const fetched = new Set<string>();
  const assets = { url: files.url, read: (path: string) => (fetched.add(path), files.read(path)) };
  const loaded = new LoadedScene(
    { ...options, mode: options.mode ?? 'play', world: loadWorld(scene, library), assets },
    prefabProblems(scene, library),
    { files, fetched },
  );
  if (isSceneAsset(url)) {
    const reload = (): void =>
      void loaded.reload().catch((error: unknown) => console.error(toProblem(error).message));
    loaded.container.once('destroyed', url.onChange(reload));
  }
  await loaded.ready();
  return loaded;
}
