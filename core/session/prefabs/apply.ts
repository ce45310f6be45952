/** Apply: the one edit that writes a file, and whose undo writes it back. */
import { KilnError, toProblem } from '../../base/problem';
import { finish } from '../../base/steps';
import { remapBuilds } from '../../build';
import { followInBuilds } from '../../build/remap';
import { readDocument, writeDocument } from '../../document';
import type { Transaction } from '../../history';
import { encodeText } from '../../json/text';
import { collapseSubtrees, type InstanceRoot } from '../../prefab';
import { collapseRoot } from '../../prefab/collapse';
import { followRenamedIds } from '../../prefab/references';
import { fileNameOf } from '../../project';
import type { OverrideScope } from '../../protocol/features/prefabs';
import type { Entity } from '../../world';
import { sameContent } from '../files/bytes';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { checkNesting } from './guards';
import { Handover, localised, type PrefabContent } from './handover';
import { requireCurrent, requireInstance } from './lookup';
import { checkAuthored } from './new-prefabs';
import { OutwardReferences } from './outward';
import { PortablePaths } from './portable';

/** Each instance gives to `to`, or else to its own prefab. Where they differ, the earliest of `scopes` wins. */
export async function applyOverrides(
  session: Session,
  document: OpenDocument,
  scopes: readonly OverrideScope[],
  to?: string,
): Promise<void> {
  const { world } = document;
  const byInstance = new Map<InstanceRoot, OverrideScope[]>();
  for (const scope of scopes) {
    const root = requireInstance(world, scope.instance);
    byInstance.set(root, [...(byInstance.get(root) ?? []), scope]);
  }
  const handover = new Handover(session, document);
  for (const [root, own] of byInstance) {
    requireCurrent(session, document, root, 'apply');
    handover.add(root, collapseRoot(world, root), own, to ?? root.link.source);
  }
  if (handover.isEmpty) {
    const source = to ?? [...byInstance.keys()][0].link.source;
    throw new KilnError('nothing-to-apply', `There is no override to apply to "${source}".`);
  }
  const contents = await handover.contents();
  const remarks = writePrefabs(session, document, contents, (tx) => handover.finish(tx));
  if (remarks.length > 0)
    session.emit('notice', {
      severity: 'info',
      message: `Applied to ${namesOf(contents)}. ${remarks.join(' ')}`,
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
  writePrefabs(session, document, [{ receiver: prefab, content }], (tx) => {
    tx.despawn(entity.handle);
    const renamed = new Map(subtree.map((moved) => [moved.id!, `${root.id}/${moved.id}`]));
    finish(followRenamedIds(tx, registry, renamed));
    followInBuilds(tx, renamed);
    outward.restore(tx, renamed);
  });
  return `${root.id}/${id}`;
}

function namesOf(contents: readonly PrefabContent[]): string {
  return contents.length === 1 ? fileNameOf(contents[0].receiver.source) : `${contents.length} prefabs`;
}

/** Writes the prefabs, then reloads them and runs `finish` as one step of `document`. Other documents just reload. */
function writePrefabs<T>(
  session: Session,
  document: OpenDocument,
  contents: readonly PrefabContent[],
  finish: (tx: Transaction) => T,
): T {
  const files = contents
    .map((content) => fileChange(session, document, content))
    .filter(({ before, after }) => before !== after);
  const { reloads } = session;
  const write = (side: 'before' | 'after'): void => {
    if (files.length > 0)
      session.writeFiles(files.map((file) => ({ path: file.path, content: [file[side]] })));
  };
  const swap = (from: 'before' | 'after', to: 'before' | 'after', otherwise: string) => (): void => {
    for (const file of files) swapFile(session, document, file.path, file[from], file[to], otherwise);
  };
  const step = {
    label: `Apply to ${namesOf(contents)}`,
    origin: 'prefab',
    onUndo: swap('after', 'before', 'Undo restored only the override'),
    onRedo: swap('before', 'after', 'Redo removed only the override'),
  } as const;
  return reloads.holding([document], () => {
    write('after');
    try {
      return document.sync(step, (tx) => {
        reloads.reloadChanged(document, tx);
        return finish(tx);
      });
    } catch (error) {
      write('before');
      throw error;
    }
  });
}

/** The bytes that a prefab's file has, and is to have. Refuses a file that is not as the instances know it. */
function fileChange(
  session: Session,
  document: OpenDocument,
  { receiver, content }: PrefabContent,
): { path: string; before: Uint8Array; after: Uint8Array } {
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
  return { path, before, after: text === writeDocument(receiver.document!) ? before : encodeText(text) };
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
