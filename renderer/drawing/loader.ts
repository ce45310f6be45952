import { KilnError, type Problem } from '../../core/base/problem';
import { documentKindOf, readDocument } from '../../core/document';
import type { SceneDocument } from '../../core/document/types';
import { loadWorld, PrefabLibrary, prefabProblems } from '../../core/prefab';
import { normalisePath } from '../../core/project/paths';
import type { World } from '../../core/world';
import { fetchBytes } from './assets/asset-store';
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

  constructor(
    options: SceneViewOptions,
    private readonly loadProblems: readonly Problem[],
  ) {
    super(options);
    const start = performance.now();
    this.world = options.world;
    this.clock = () => (performance.now() - start) / 1000;
    this.container.onRender = ({ screen }) => this.update(this.look(screen), this.clock());
  }

  override get problems(): Problem[] {
    return [...this.loadProblems, ...super.problems];
  }
}

/**
 * Fetches a scene with its prefabs and images. It rejects if the scene itself is missing or broken; any other
 * file that fails is drawn as a placeholder and listed in `problems`. No scripts or physics run.
 */
export async function loadScene(url: string | URL, options: LoadOptions = {}): Promise<LoadedScene> {
  const address = new URL(url, document.baseURI);
  const file = decodeURIComponent(address.pathname);
  const bytes = await fetchBytes(address.href);
  if (!bytes) throw new KilnError('missing-file', `The scene "${file}" was not found.`, { file });
  const scene = readDocument(bytes, { file, kind: documentKindOf(file) ?? 'scene' }).document;

  const folders = searchFolders(
    address,
    new URL(options.root ?? '.', document.baseURI),
    options.root !== undefined,
  );
  const read = async (path: string): Promise<Uint8Array | undefined> => {
    const relative = normalisePath(path)?.split('/').map(encodeURIComponent).join('/');
    for (const folder of relative ? folders : []) {
      const found = await fetchBytes(folder + relative);
      if (found) return found;
    }
    return undefined;
  };
  // There is no list of files to consult, so what follows a `#` is a frame unless it ends as a file does.
  const assets = {
    url: (path: string) =>
      /#(?!.*\.(png|jpe?g|webp|gif|bmp|ase|aseprite|sheet|json|tileset|[ot]tf|woff2?)$)/i.test(path)
        ? undefined
        : path,
    read,
  };

  const library = await fetchPrefabs(scene, read);
  const world = loadWorld(scene, library);
  const loaded = new LoadedScene(
    { ...options, mode: options.mode ?? 'play', world, assets },
    prefabProblems(scene, library),
  );
  await loaded.ready();
  return loaded;
}

function searchFolders(scene: URL, root: URL, namesFolder: boolean): string[] {
  const top = namesFolder && !root.href.endsWith('/') ? `${root.href}/` : root.href;
  const folders = [new URL('.', scene).href];
  while (folders.at(-1) !== top && folders.at(-1)!.startsWith(top))
    folders.push(new URL('..', folders.at(-1)).href);
  return folders;
}

/** A library reads synchronously, so every prefab within reach is fetched first. */
async function fetchPrefabs(
  scene: SceneDocument,
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<PrefabLibrary> {
  const fetched = new Map<string, SceneDocument | Error | undefined>();
  async function visit({ entities }: SceneDocument): Promise<void> {
    const sources = new Set(
      entities.flatMap(({ prefab }) => (prefab && !fetched.has(prefab.source) ? prefab.source : [])),
    );
    for (const source of sources) fetched.set(source, undefined);
    await Promise.all([...sources].map(fetchOne));
  }
  async function fetchOne(source: string): Promise<void> {
    try {
      const bytes = await read(source);
      const prefab = bytes && readDocument(bytes, { file: source, kind: 'prefab' }).document;
      fetched.set(source, prefab);
      if (prefab) await visit(prefab);
    } catch (error) {
      fetched.set(source, error as Error);
    }
  }
  await visit(scene);
  return new PrefabLibrary((source) => {
    const prefab = fetched.get(source);
    if (prefab instanceof Error) throw prefab;
    return prefab;
  });
}
