/** Unpacking wakes the builders in an instance. Its overrides on their output are then hand edits, or a run would drop them. */
import type { Transaction } from '../history';
import { buildsForInstance } from '../prefab/builds';
import { memberId } from '../prefab/keys';
import type { Entity, EntityChange, PrefabEntity, PrefabTree } from '../world';
import { entityById, targetById } from './ownership';
import { marksOf, readState, writeState } from './state';

/** An entity that has left its instance: as the prefab has it, as the instance showed it, and its parent in the prefab. */
export interface Freed {
  readonly original: Entity;
  readonly shown: Entity;
  readonly parent: PrefabEntity;
}

function unpackedTrees(changes: readonly EntityChange[]): Map<string | undefined, PrefabTree> {
  return new Map(
    changes.flatMap(({ before, after }) =>
      before?.instance && after && after.link?.source !== before.link!.source
        ? [[before.id, before.instance.prefab.tree]]
        : [],
    ),
  );
}

/** Those that a builder may have made. */
export function freedEntities(changes: readonly EntityChange[]): Freed[] {
  const trees = unpackedTrees(changes);
  if (trees.size === 0) return [];
  return changes.flatMap(({ before, after }) => {
    if (!before?.link || !after || after.link?.instance === before.link.instance) return [];
    if (!after.link && !marksOf(after.editor)) return [];
    const entities = trees.get(before.link.instance)?.entities;
    const base = entities?.get(before.link.key);
    if (base?.parent === undefined) return [];
    const having = ({ name, transform, components, disabled }: Entity | PrefabEntity): Entity => ({
      ...after,
      ...{ name, transform, components, disabled },
    });
    return [{ original: having(base), shown: having(before), parent: entities!.get(base.parent)! }];
  });
}

/** What an unpacked instance had removed of a builder's output stays deleted. */
export function suppressRemoved(tx: Transaction, changes: readonly EntityChange[]): void {
  const trees = unpackedTrees(changes);
  if (trees.size === 0) return;
  const replacing = new Set(
    changes.flatMap(({ before }) => (before?.link && buildsForInstance(before.editor) ? before.handle : [])),
  );
  for (const [root, tree] of trees) {
    const live = (key: string): Entity | undefined => entityById(tx.world, memberId(root!, tree, key));
    for (const { id, key, parent, author } of tree.entities.values()) {
      const marks = id === author.id ? marksOf(author.editor) : undefined;
      if (!marks || parent === undefined || live(key) || !live(parent)) continue;
      const target = targetById(tx.world, live(marks.owner)?.id);
      if (!target || replacing.has(target.handle)) continue;
      const state = readState(target.editor);
      state.suppressed.add(marks.key);
      tx.setEditorKey(target.handle, 'build', writeState(state));
    }
  }
}
