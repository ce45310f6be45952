/** The requests that write a new prefab file. Undo leaves the file where it is. */
import { newEntityId } from '../../base/ids';
import { KilnError } from '../../base/problem';
import { followInBuilds, remapBuilds } from '../../build/remap';
import { marksOf } from '../../build/state';
import { writeDocument, type SceneDocument } from '../../document';
import { encodeText } from '../../json/text';
import { isInner } from '../../prefab';
import { draftPrefab, draftVariant, instantiateDraft } from '../../prefab/make';
import { fileKindOf, normalisePath, stemOf } from '../../project';
import { displayName, topmost, type Entity } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { requirePrefab } from './lookup';
import { ROOM_ID } from '../../rooms';
import { OutwardReferences } from './outward';
import { PortablePaths } from './portable';

export function makePrefab(
  session: Session,
  document: OpenDocument,
  entities: readonly string[],
  to: string,
): string {
  const { world } = document;
  const path = newPrefabPath(session, to);
  const roots = topmost(
    world,
    // A room's bounds stay with its scene, even after Select All.
    entities.filter((id) => id !== ROOM_ID).map((id) => world.require(id)),
  );
  if (roots.length === 0)
    throw new KilnError('no-selection', 'Select the entities that the prefab should hold.');
  for (const root of roots) checkAuthored(world.get(root));

  const name = stemOf(path);
  const draft = draftPrefab(world, roots, {
    id: newEntityId(name, (id) => world.find(id) !== undefined),
    name,
  });
  const paths = new PortablePaths(session, document.path, path);
  const { registry } = session.components;
  const inside = new Set(roots.flatMap((root) => world.subtree(root)).map((handle) => world.get(handle)));
  const outward = new OutwardReferences(world, registry, [...inside], (target) => inside.has(target));
  const portable = remapBuilds(outward.without(draft.document.entities), new Map()).map((entity) =>
    paths.entity(entity),
  );
  const content = { ...draft.document, entities: portable };
  withNewFile(session, path, content, () => {
    const prefab = session.prefabs
      .libraryFor(document.path)
      .require(session.index.referenceTo(path, document.path));
    document.edit({ label: `Make prefab ${name}` }, (tx) => {
      const renamed = instantiateDraft(tx, draft, prefab, registry);
      followInBuilds(tx, renamed);
      outward.restore(tx, renamed);
    });
  });
  return draft.instance.id;
}

export function createVariant(session: Session, base: string, to: string): void {
  const path = newPrefabPath(session, to);
  const variant = draftVariant(requirePrefab(session, path, base), stemOf(path));
  withNewFile(session, path, variant, () => requirePrefab(session, path, path));
}

/** Only an entity that the document states itself can go into a prefab. */
export function checkAuthored(entity: Entity): void {
  const refuse = (cause: string): KilnError =>
    new KilnError('not-authored', `"${displayName(entity)}" ${cause}`, { entity: entity.id });
  if (isInner(entity)) throw refuse('is part of an instance. Select the whole instance, or unpack it first.');
  if (marksOf(entity.editor))
    throw refuse("was made by a builder. Select the builder's entity, or detach it first.");
}

function newPrefabPath(session: Session, wanted: string): string {
  const path = normalisePath(wanted);
  if (!path) throw new KilnError('outside-project', `"${wanted}" is outside the project.`);
  if (fileKindOf(path) !== 'prefab') throw new KilnError('not-a-prefab', `"${path}" must end in .prefab.`);
  if (session.files.read(path)) throw new KilnError('file-exists', `"${path}" already exists.`);
  return path;
}

/** Writes the file, and takes it away again if `use` refuses it. */
function withNewFile(session: Session, path: string, content: SceneDocument, use: () => void): void {
  session.writeFiles([{ path, content: [encodeText(writeDocument(content))] }]);
  try {
    use();
  } catch (error) {
    session.writeFiles([{ path, content: undefined }]);
    throw error;
  }
}
