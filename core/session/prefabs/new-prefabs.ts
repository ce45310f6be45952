/** The requests that write a new prefab file. Undo leaves the file where it is. */
import { newEntityId } from '../../base/ids';
import { KilnError } from '../../base/problem';
import { finish, mapInSteps, SMALL_ITEMS, stage, type Steps } from '../../base/steps';
import { followInBuilds, remapBuilds } from '../../build/remap';
import { marksOf } from '../../build/state';
import { DocumentWriter, readDocument, writeDocument, type SceneDocument } from '../../document';
import { concatBytes, encodeText } from '../../json/text';
import { isInner } from '../../prefab';
import { collapseRoot } from '../../prefab/collapse';
import { contentHash } from '../../prefab/library';
import { draftPrefab, draftVariant, instantiateDraft } from '../../prefab/make';
import { replacePrefab } from '../../prefab/replace';
import { fileKindOf, normalisePath, stemOf, type FileWrite } from '../../project';
import { displayName, topmost, type Entity } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { Handover } from './handover';
import { requireCurrent, requireInstance, requirePrefab } from './lookup';
import { ROOM_ID } from '../../rooms';
import { OutwardReferences } from './outward';
import { PortablePaths } from './portable';

export function* makePrefab(
  session: Session,
  document: OpenDocument,
  entities: readonly string[],
  to: string,
): Steps<{ id: string }> {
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
  yield 0.05;
  const paths = new PortablePaths(session, document.path, path);
  const { registry } = session.components;
  const inside = new Set(roots.flatMap((root) => world.subtree(root)).map((handle) => world.get(handle)));
  const outward = new OutwardReferences(world, registry, [...inside], (target) => inside.has(target));
  yield 0.1;
  const own = remapBuilds(outward.without(draft.document.entities), new Map());
  const portable = yield* stage(
    0.1,
    0.2,
    mapInSteps(own, (entity) => paths.entity(entity), SMALL_ITEMS),
  );
  const file = yield* stage(0.2, 0.4, fileOf(path, { ...draft.document, entities: portable }));
  // The instance is made before its file is, so that the job can be cancelled until its last step.
  const later = session.prefabs.after([file]);
  yield* stage(0.4, 0.45, contentHash(file.document));
  yield 0.45;
  const prefab = later.libraryFor(document.path).require(later.index.referenceTo(path, document.path));
  yield 0.5;
  const instantiating = document.prepareEdit(`Make prefab ${name}`, inside.size, function* (tx) {
    const ids = yield* instantiateDraft(tx, draft, prefab, registry);
    followInBuilds(tx, ids);
    outward.restore(tx, ids);
    return ids;
  });
  const land = yield* stage(0.5, 0.95, instantiating);
  const renamed = yield* stage(0.95, 1, withNewFile(session, file, land));
  session.jobs.renamed({ document: document.id, nameOf: (id) => renamed.get(id) ?? id });
  return { id: draft.instance.id };
}

export function createVariant(session: Session, base: string, to: string): void {
  const path = newPrefabPath(session, to);
  const variant = draftVariant(requirePrefab(session, path, base), stemOf(path));
  finish(withNewFile(session, finish(fileOf(path, variant)), () => requirePrefab(session, path, path)));
}

/** Writes a variant that holds an instance's overrides, and makes the instance one of that variant. */
export async function variantFromInstance(
  session: Session,
  document: OpenDocument,
  id: string,
  to: string,
): Promise<void> {
  const { world } = document;
  const path = newPrefabPath(session, to);
  const root = requireInstance(world, id);
  requireCurrent(session, document, root, 'make a variant of');
  const { prefab } = root.instance;
  createVariant(session, session.index.resolve(prefab.source, document.path)!.path, path);
  try {
    const blank = requirePrefab(session, document.path, path);
    const { instance } = replacePrefab(collapseRoot(world, root), prefab, blank);
    const handover = new Handover(session, document);
    // A variant has its base's keys, so the live entities are already what an instance of the blank one would have.
    handover.add(
      { ...root, instance: { ...root.instance, prefab: blank } },
      instance,
      [{ instance: id }],
      blank.source,
    );
    if (handover.isEmpty)
      throw new KilnError(
        'nothing-to-apply',
        `"${displayName(root)}" has no overrides to make a variant of.`,
      );
    const [{ content }] = await handover.contents();
    session.writeFiles([{ path, content: [encodeText(writeDocument(content))] }]);
    document.edit({ label: `Create variant ${stemOf(path)}` }, (tx) => handover.finish(tx));
  } catch (error) {
    session.writeFiles([{ path, content: undefined }]);
    throw error;
  }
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

function* fileOf(
  path: string,
  prefab: SceneDocument,
): Steps<FileWrite & { readonly document: SceneDocument }> {
  const content = [concatBytes(new DocumentWriter().write(prefab))];
  yield 0.5;
  const { document } = readDocument(content[0], { file: path, kind: 'prefab' });
  yield 1;
  return { path, content, document };
}

/** Writes the file, and takes it away again if `use` refuses it. */
function* withNewFile<T>(session: Session, file: FileWrite, use: () => T): Steps<T> {
  yield* session.putFiles([file]);
  session.announce([file]);
  try {
    return use();
  } catch (error) {
    session.writeFiles([{ path: file.path, content: undefined }]);
    throw error;
  }
}
