/** Fetches a scene and what it names, for `kiln/runtime` and `kiln/pixi` alike. */
import { KilnError } from '../../core/base/problem';
import type { DocumentKind, SceneDocument } from '../../core/document/types';
import { PrefabLibrary } from '../../core/prefab/library';
import { FileIndex } from '../../core/project/file-index';
import { normalisePath } from '../../core/project/paths';

/** What importing a `.scene` gives, with the plug-in `kiln/vite`. */
export interface SceneAsset {
  /** The scene's path in its project. */
  readonly scene: string;
  /** By project path, where each file that it needs is served. */
  readonly urls: Readonly<Record<string, string>>;
  /** Under the dev server, calls `listener` whenever one of those files changes. Answers with what stops that. */
  onChange(listener: () => void): () => void;
}

export type SceneSource = string | URL | SceneAsset;

export interface SceneFiles {
  readonly file: string;
  /** Undefined where a reference is known to name no file. */
  url(reference: string): string | undefined;
  /** Takes what `url` gave. */
  read(url: string): Promise<Uint8Array | undefined>;
  readScene(): Promise<Uint8Array | undefined>;
}

export const isSceneAsset = (source: SceneSource): source is SceneAsset =>
  typeof source === 'object' && 'urls' in source;

/** Undefined if there is no such file. */
export async function fetchBytes(url: string): Promise<Uint8Array | undefined> {
  const response = await fetch(url, { cache: 'no-cache' });
  // Development servers answer every unknown path with their index page.
  if (response.status === 404 || response.headers.get('content-type')?.startsWith('text/html'))
    return undefined;
  if (!response.ok) throw new Error(`the answer was status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

export function sceneFiles(source: SceneSource, root?: string | URL): SceneFiles {
  if (isSceneAsset(source)) return importedFiles(source);
  const base = globalThis.document?.baseURI ?? globalThis.location?.href ?? source;
  const address = new URL(source, base);
  const folders = searchFolders(address, new URL(root ?? '.', base), root !== undefined);
  return {
    file: decodeURIComponent(address.pathname),
    // There is no list of files to consult, so what follows a `#` is a frame unless it ends as a file does.
    url: (path) =>
      /#(?!.*\.(png|jpe?g|webp|gif|bmp|ase|aseprite|sheet|json|tileset|[ot]tf|woff2?)$)/i.test(path)
        ? undefined
        : path,
    async read(path) {
      const relative = normalisePath(path)?.split('/').map(encodeURIComponent).join('/');
      for (const folder of relative ? folders : []) {
        const found = await fetchBytes(folder + relative);
        if (found) return found;
      }
      return undefined;
    },
    readScene: () => fetchBytes(address.href),
  };
}

function importedFiles(asset: SceneAsset): SceneFiles {
  let known: { urls: SceneAsset['urls']; index: FileIndex } | undefined;
  const url = (reference: string): string | undefined => {
    const { urls, scene } = asset;
    if (known?.urls !== urls) known = { urls, index: new FileIndex(Object.keys(urls)) };
    const path = known.index.resolve(reference, scene)?.path;
    return path === undefined ? undefined : urls[path];
  };
  return { file: asset.scene, url, read: fetchBytes, readScene: () => fetchBytes(asset.urls[asset.scene]) };
}

function searchFolders(scene: URL, root: URL, namesFolder: boolean): string[] {
  const top = namesFolder && !root.href.endsWith('/') ? `${root.href}/` : root.href;
  const folders = [new URL('.', scene).href];
  while (folders.at(-1) !== top && folders.at(-1)!.startsWith(top))
    folders.push(new URL('..', folders.at(-1)).href);
  return folders;
}

/** A library reads synchronously, so every prefab within reach is fetched first. Without a kind, `parse` goes by the name. */
export async function fetchScene(
  files: SceneFiles,
  parse: (bytes: Uint8Array, file: string, kind?: DocumentKind) => SceneDocument,
): Promise<{ scene: SceneDocument; library: PrefabLibrary }> {
  const { file } = files;
  const bytes = await files.readScene();
  if (!bytes) throw new KilnError('missing-file', `The scene "${file}" was not found.`, { file });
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
      const bytes = await files.read(files.url(source) ?? source);
      const prefab = bytes && parse(bytes, source, 'prefab');
      fetched.set(source, prefab);
      if (prefab) await visit(prefab);
    } catch (error) {
      fetched.set(source, error as Error);
    }
  }
  const scene = parse(bytes, file);
  await visit(scene);
  const library = new PrefabLibrary((source) => {
    const prefab = fetched.get(source);
    if (prefab instanceof Error) throw prefab;
    return prefab;
  });
  return { scene, library };
}
