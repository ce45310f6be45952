/**
 * A map's entity sits at its first cell, so a prefab that grows left or up changes what the transforms in other files
 * mean. A saved instance therefore says, as `editor.corners`, where its prefab's maps began, unless at the cell 0, 0.
 * Reading it restates those transforms for the prefab as it is now.
 */
import type { EntityDocument, EntityOverride } from '../document/types';
import { asCell, boundsUnder, cellRuns, cellsField, cornerOf, edgesOf, gridOf } from '../fields';
import { NO_SHIFT, shifted, shiftOf, writeLive } from '../fields';
import type { Transaction } from '../history';
import {
  getKey,
  isEmptyObject,
  jsonEqual,
  objectAt,
  withKey,
  type Json,
  type JsonObject,
} from '../json/value';
import { sameNumbers, type Vec2 } from '../math/transform';
import type { Handle, InstanceDocument, PrefabEntity, PrefabTree } from '../world';
import { instanceRootOf } from './instances';
import { anchorOf, paintedCells } from './items';
import { memberId, overrideOf, putOverride } from './keys';
import { NO_OVERRIDE, patchedComponents } from './overrides';

export const CORNERS = 'corners';
const knownMaps = new WeakMap<PrefabTree, readonly PrefabEntity[]>();

function mapsOf(tree: PrefabTree): readonly PrefabEntity[] {
  let maps = knownMaps.get(tree);
  if (!maps)
    knownMaps.set(tree, (maps = [...tree.entities.values()].filter((base) => gridOf(base.components))));
  return maps;
}

/** What is noted of other maps stays: their prefab may only be missing for now. */
function noting<T extends EntityDocument>(
  instance: T,
  tree: PrefabTree,
  cornerOfMap: (map: JsonObject) => Vec2,
): T {
  const before = objectAt(instance.editor[CORNERS]);
  let corners = before;
  for (const { key, components } of mapsOf(tree)) {
    const corner = cornerOfMap(components);
    if (corner.some(Boolean)) corners = withKey<Json>(corners, key, corner);
    else if (Object.hasOwn(corners, key)) corners = withKey(corners, key, undefined);
  }
  if (corners === before) return instance;
  return {
    ...instance,
    editor: withKey(instance.editor, CORNERS, isEmptyObject(corners) ? undefined : corners),
  };
}

/** An instance whose transforms fit `tree`, as a file holds it. */
export function withCorners<T extends EntityDocument>(instance: T, tree: PrefabTree): T {
  return noting(instance, tree, cornerOf);
}

/** Whether reading this entity restates it, since a map of its prefab now begins at another cell. */
export function hasOldCorners(saved: EntityDocument, tree: PrefabTree): boolean {
  return !jsonEqual(saved.editor[CORNERS], withCorners(saved, tree).editor[CORNERS]);
}

/** The reverse of `withCorners`, for a prefab that may have grown since. `moved` is told how far each map's corner has, by its id. */
export function followCorners(
  saved: InstanceDocument,
  tree: PrefabTree,
  moved?: (id: string, shift: Vec2) => void,
): InstanceDocument {
  let instance = noting(saved, tree, () => NO_SHIFT);
  for (const base of mapsOf(tree)) {
    const was = asCell(getKey(objectAt(saved.editor[CORNERS]), base.key)) ?? NO_SHIFT;
    if (sameNumbers(was, cornerOf(base.components))) continue;
    const patch = overrideOf(saved.prefab, tree, base.key)?.components;
    const shown = patchedComponents(base.components, patch);
    const grid = gridOf(shown);
    const cells = grid ? paintedCells(patch, grid.codec.key) : {};
    const before =
      grid && boundsUnder(shown, { ...grid, left: was[0], top: was[1] }, edgesOf(cells), cellRuns(cells));
    const shift = before ? shiftOf(shown, [before.left, before.top]) : shiftOf(base.components, was);
    moved?.(memberId(saved.id, tree, base.key), shift);
    // Painted cells come with an anchor, which already holds the instance's own transforms.
    if (!anchorOf(base.components, patch)) instance = moveCorner(instance, tree, base, shift);
  }
  return instance;
}

/** Restates the instance's own transforms of a map and its children, for a corner that has moved by `shift`. */
export function moveCorner(
  instance: InstanceDocument,
  tree: PrefabTree,
  map: PrefabEntity,
  shift: Vec2,
): InstanceDocument {
  if (shift === NO_SHIFT) return instance;
  const overrides = { ...instance.prefab.overrides };
  let result: InstanceDocument = { ...instance, prefab: { ...instance.prefab, overrides } };
  for (const base of tree.entities.values()) {
    if (base !== map && base.parent !== map.key) continue;
    const [own, parent] = base === map ? [shift, NO_SHIFT] : [NO_SHIFT, shift];
    const move = <T extends EntityOverride>(stated: T): T =>
      stated.transform ? { ...stated, transform: shifted(stated.transform, own, parent) } : stated;
    const override = overrideOf(instance.prefab, tree, base.key) ?? NO_OVERRIDE;
    putOverride(overrides, instance.prefab, tree, base.key, move(override));
    if (base === tree.root) result = move(result);
  }
  return result;
}

/** Before an instance loses a map: puts its entity back at the prefab's corner, where Revert will draw the map from. */
export function returnToCorner(tx: Transaction, handle: Handle, component: string): void {
  const { link, components } = tx.world.get(handle);
  if (!link || gridOf(components)?.codec.key !== component) return;
  const base = instanceRootOf(tx.world, handle)?.instance.prefab.tree.entities.get(link.key);
  const grid = base && gridOf(base.components);
  if (grid && !sameNumbers(cornerOf(components), [grid.left, grid.top]))
    writeLive(tx, handle, [{ field: cellsField(component), value: { left: grid.left, top: grid.top } }]);
}
