import { EMPTY_OBJECT } from '../json/value';
import type { DocumentKind, SceneDocument } from './types';

/** The newest version of each kind, which is the one that is written. */
export const FORMAT_VERSION: Readonly<Record<DocumentKind, number>> = { scene: 10, prefab: 1, worldmap: 1 };

/** Only the extension tells a scene from a prefab. Its letter case does not matter. */
export function documentKindOf(path: string): DocumentKind | undefined {
  if (/\.scene(\.json)?$/i.test(path)) return 'scene';
  if (/\.worldmap$/i.test(path)) return 'worldmap';
  return /\.prefab(\.json)?$/i.test(path) ? 'prefab' : undefined;
}

/** The smallest valid document: a prefab needs its one root. */
export function emptyDocument(kind: DocumentKind): SceneDocument {
  const root = { id: 'root', components: EMPTY_OBJECT, disabled: false, editor: EMPTY_OBJECT };
  return { kind, metadata: { editor: EMPTY_OBJECT }, entities: kind === 'prefab' ? [root] : [] };
}
