/** Apply: the one edit that writes a file, and whose undo writes it back. */
import { KilnError, toProblem } from '../../base/problem';
import { noteHandEdits, remapBuilds } from '../../build';
import { followInBuilds } from '../../build/remap';
import { readDocument, writeDocument, type SceneDocument } from '../../document';
import type { Transaction } from '../../history';
import { encodeText } from '../../json/text';
import { getPath, type JsonObject } from '../../json/value';
import {
  collapseSubtrees,
  prefabsWithin,
  restateEntity,
  type InstanceRoot,
  type Override,
} from '../../prefab';
import { applyToPrefab, dropApplied, type Application } from '../../prefab/apply';
import { collapseRoot } from '../../prefab/collapse';
import { memberOf } from '../../prefab/instances';
import { receiversOf } from '../../prefab/list-overrides';
import { followRenamedIds, respellReferences } from '../../prefab/references';
import { fileNameOf } from '../../project';
import type { OverrideScope } from '../../protocol/features/prefabs';
import type { Entity, Prefab, PrefabEntity } from '../../world';
import { sameContent } from '../files/bytes';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { AppliedBuilds } from './applied-builds';
import { checkNesting } from './guards';
import { buildersIn, overridesIn, requireCurrent, requireInstance } from './lookup';
import { checkAuthored } from './new-prefabs';
import { OutwardReferences } from './outward';
import { PortablePaths } from './portable';

const KEPT_BETWEEN =
  'A prefab that contains it overrides the same field, so this instance keeps its own override too.';
const KEPT_OUTWARD = 'A reference to an entity outside the prefab stays an override of this instance.';

export async function applyOverrides(
  session: Session,
  document: OpenDocument,
  scope: OverrideScope,
  to?: string,
): Promise<void> {
  const { world } = document;
  const root = requireInstance(world, scope.instance);
  requireCurrent(session, document, root, 'apply');
  const { prefab } = root.instance;
  const instance = collapseRoot(world, root);
  const source = to ?? prefab.source;
  const receives = (override: Override): boolean =>
    receiversOf(prefab, override).some((other) => other.prefab.source === source);
  const overrides = overridesIn(instance, prefab, scope).filter(receives);
  const builds = new AppliedBuilds(world, root, source, overrides, buildersIn(world, scope));
  if (overrides.length === 0 && builds.isEmpty)
    throw new KilnError('nothing-to-apply', `There is no override to apply to "${source}".`);

  const receiver = prefabsWithin([session.prefabs.libraryFor(document.path).get(prefab.source)]).find(
    (other) => other.source === source,
  )!;
  const paths = new PortablePaths(session, document.path, session.index.resolve(source, document.path)!.path);
  const localise = (components: JsonObject, { key }: Override): JsonObject => {
    const member = memberOf(world, root, key);
    return paths.components(
      member ? localised(session, document, root, source, { ...member, components }) : components,
    );
  };
  const application: Application = { instance, prefab, overrides, receiver, localise };
  // A value applied to a built entity is a hand edit there, which the prefab's next build must not lose.
  let content = applyToPrefab(application, (tx) => {
    noteHandEdits(tx);
    builds.moveHandWork(tx);
  });
  if (!builds.isEmpty) content = await builds.bake(session, document, content);
  const members = [...new Set(overrides.map(({ key }) => key))].flatMap(
    (key) => memberOf(world, root, key) ?? [],
  );
  const isReceived = (target: Entity): boolean => counterpart(root, source, target) !== undefined;
  const outward = new OutwardReferences(world, session.components.registry, members, isReceived);
  const remarks = writePrefab(session, document, receiver, content, (tx) => {
    const updated = session.prefabs.libraryFor(document.path).get(prefab.source);
    const result = dropApplied(application, updated);
    restateEntity(tx, root.handle, result.instance, { get: () => updated });
    const isOutward = outward.restore(tx);
    builds.release(tx);
    return [...(result.kept.length > 0 ? [KEPT_BETWEEN] : []), ...(isOutward ? [KEPT_OUTWARD] : [])];
  });
  if (remarks.length > 0)
    session.emit('notice', {
      severity: 'info',
      message: `Applied to ${fileNameOf(source)}. ${remarks.join(' ')}`,
    });
}

/** Moves one of the document's own entities, with its descendants, into the prefab of the instance it is under. */
export function applyAdded(session: Session, document: OpenDocument, id: string): string {
  const { world } = document;
  const entity = world.get(world.require(id));
  checkAuthored(entity);
  const parent = entity.parent === undefined ? undefined : world.get(entity.parent);
  if (!parent?.link)
    throw new KilnError('not-an-instance', `"${id}" is not directly under a prefab instance.`);
  const root = requireInstance(world, parent.id!);
  requireCurrent(session, document, root, 'apply');
  const prefab = session.prefabs.libraryFor(document.path).get(root.link.source);
  const file = session.index.resolve(prefab.source, document.path)!.path;
  const subtree = world.subtree(entity.handle).map((handle) => world.get(handle));
  for (const { id: key, instance } of subtree) {
    if (instance) checkNesting(session, document.path, file, instance.prefab);
    if (prefab.tree.entities.has(key!))
      throw new KilnError('duplicate-id', `"${file}" already has an entity "${key}".`);
  }
  const { registry } = session.components;
  const inside = new Set(subtree);
  const isReceived = (target: Entity): boolean => inside.has(target) || target.link?.instance === root.id;
  const outward = new OutwardReferences(world, registry, subtree, isReceived);
  const added = remapBuilds(outward.without(collapseSubtrees(world, [entity.handle])), new Map()).map(
    (saved) => ({
      ...saved,
      parent: saved.id === id ? prefab.tree.entities.get(parent.link!.key)!.id : saved.parent,
      components: localised(session, document, root, prefab.source, {
        ...world.get(world.require(saved.id)),
        components: saved.components,
      }),
    }),
  );
  const paths = new PortablePaths(session, document.path, file);
  const entities = [...prefab.document!.entities, ...added.map((saved) => paths.entity(saved))];
  const content = { ...prefab.document!, entities };
  writePrefab(session, document, prefab, content, (tx) => {
    tx.despawn(entity.handle);
    const renamed = new Map(subtree.map((moved) => [moved.id!, `${root.id}/${moved.id}`]));
    followRenamedIds(tx, registry, renamed);
    followInBuilds(tx, renamed);
    outward.restore(tx, renamed);
  });
  return `${root.id}/${id}`;
}

/** What an entity of the document is in the prefab `receiver`, if that has it. */
function counterpart(root: InstanceRoot, receiver: string, { link }: Entity): PrefabEntity | undefined {
  if (link?.instance !== root.id) return undefined;
  const receivers = receiversOf(root.instance.prefab, { key: link.key, field: { kind: 'name' } });
  return receivers.find(({ prefab }) => prefab.source === receiver)?.entity;
}

/** An entity's components with ids as the prefab `receiver` knows them. Where it knows none, it keeps its own value. */
function localised(
  session: Session,
  { world }: OpenDocument,
  root: InstanceRoot,
  receiver: string,
  entity: Entity,
): JsonObject {
  return respellReferences(world, session.components.registry, entity, (target, scope, written) => {
    const known = counterpart(root, receiver, target);
    if (known) return scope ? undefined : known.key;
    const holder = counterpart(root, receiver, entity);
    if (!holder) return undefined;
    const own = getPath(holder.components, [written.component, ...written.path]);
    // In a list, what the prefab has at this index may be another item.
    const isItem = written.path.some((step) => typeof step === 'number');
    return typeof own === 'string' && (!isItem || own === written.value) ? own : '';
  });
}

/** Writes the prefab, then reloads it and runs `finish` as one step of `document`. Other documents just reload. */
function writePrefab<T>(
  session: Session,
  document: OpenDocument,
  receiver: Prefab,
  content: SceneDocument,
  finish: (tx: Transaction) => T,
): T {
  const path = session.index.resolve(receiver.source, document.path)!.path;
  if (session.documentAt(path)?.dirty) {
    throw new KilnError(
      'prefab-unsaved',
      `"${path}" has unsaved edits in its own tab. Save or undo them first.`,
    );
  }
  const before = session.files.read(path);
  if (!before || !sameContent(before, [session.prefabs.bytesOf(path) ?? new Uint8Array()])) {
    session.filesChanged(before ? { present: [path], removed: [] } : { present: [], removed: [path] });
    throw new KilnError(
      'changed-on-disk',
      `"${path}" has just changed on disk, so nothing was applied. Try again.`,
    );
  }
  const text = writeDocument(content);
  // Reading it back refuses a document that could not be opened again.
  readDocument(text, { file: path, kind: 'prefab' });
  const after = text === writeDocument(receiver.document!) ? before : encodeText(text);

  const { reloads } = session;
  const write = (bytes: Uint8Array): void => {
    if (before !== after) session.writeFiles([{ path, content: [bytes] }]);
  };
  const step = {
    label: `Apply to ${fileNameOf(path)}`,
    origin: 'prefab',
    onUndo: () => swapFile(session, document, path, after, before, 'Undo restored only the override'),
    onRedo: () => swapFile(session, document, path, before, after, 'Redo removed only the override'),
  } as const;
  return reloads.holding([document], () => {
    write(after);
    try {
      return document.sync(step, (tx) => {
        reloads.reloadChanged(document, tx);
        return finish(tx);
      });
    } catch (error) {
      write(before);
      throw error;
    }
  });
}

/** Replaces the file's content, provided that it is still `expected` and nobody is editing it. */
function swapFile(
  session: Session,
  document: OpenDocument,
  path: string,
  expected: Uint8Array,
  wanted: Uint8Array,
  otherwise: string,
): void {
  if (expected === wanted) return;
  const say = (cause: string): void =>
    session.emit('notice', { severity: 'warning', message: `${otherwise}: ${cause}` });
  try {
    const found = session.files.read(path);
    if (found && sameContent(found, [wanted])) return;
    if (!found || !sameContent(found, [expected]))
      return say(`"${path}" has changed since, and stays as it is.`);
    if (session.documentAt(path)?.dirty) return say(`"${path}" has unsaved edits in its own tab.`);
    session.reloads.holding([document], () => session.writeFiles([{ path, content: [wanted] }]));
  } catch (error) {
    say(toProblem(error).message);
  }
}
