/**
 * A grid's entity sits at its first cell. When the grid grows left or up, the entity moves with that corner and its
 * children move back, so that nothing moves in the world. That is a consequence of the cells, and never an edit.
 */
import type { EntityContent } from '../document/types';
import type { Transaction } from '../history';
import { isJsonArray, type Json, type JsonObject } from '../json/value';
import {
  IDENTITY,
  roundTransform,
  transformPoint,
  transformsEqual,
  type Transform3D,
  type Vec2,
} from '../math';
import type { Handle } from '../world';
import { gridOf } from './grid';
import { writeFields, type FieldValue } from './values';

export const NO_SHIFT: Vec2 = [0, 0];

/** A saved column and row, if they are sound. */
export function asCell(value: Json | undefined): Vec2 | undefined {
  return isJsonArray(value) && value.length === 2 && value.every(Number.isInteger)
    ? (value as Vec2)
    : undefined;
}

/** The cell at which a grid's entity sits. */
export function cornerOf(components: JsonObject | undefined): Vec2 {
  const grid = components && gridOf(components);
  return grid ? [grid.left, grid.top] : NO_SHIFT;
}

/** How far a grid's corner lies from the cell `from`, in its entity's space. */
export function shiftOf(components: JsonObject | undefined, from: Vec2 = NO_SHIFT): Vec2 {
  const grid = components && gridOf(components);
  if (!grid || (grid.left === from[0] && grid.top === from[1])) return NO_SHIFT;
  return grid.codec.offset(components, [grid.left - from[0], grid.top - from[1]]);
}

/** A transform once the entity's own corner and its parent's have moved, or with `sign` -1, before they did. */
export function shifted(
  transform: Transform3D | undefined,
  own: Vec2,
  parent: Vec2,
  sign: 1 | -1 = 1,
): Transform3D | undefined {
  if (own === NO_SHIFT && parent === NO_SHIFT) return transform;
  const from = transform ?? IDENTITY;
  const [x, y, z] = transformPoint(from, [sign * own[0], sign * own[1], 0]);
  return roundTransform({ ...from, position: [x - sign * parent[0] + 0, y - sign * parent[1] + 0, z] });
}

/** Equal but for the rounding that shifting leaves behind. */
export function nearlyEqual(a: Transform3D = IDENTITY, b: Transform3D = IDENTITY): boolean {
  const near = (value: number, axis: number): boolean =>
    Math.abs(value - b.position[axis]) <= 1e-4 + 1e-6 * Math.abs(value);
  return a.position.every(near) && transformsEqual({ ...a, position: b.position }, b);
}

/** An entity as it would stand if its grid and its parent's began at the cell 0, 0: a place that growth leaves alone. */
export function atOrigin<T extends EntityContent>(content: T, parent: JsonObject | undefined): T {
  const transform = shifted(content.transform, shiftOf(content.components), shiftOf(parent), -1);
  return transform === content.transform ? content : { ...content, transform };
}

/** Keeps children where they were in the world, now that their parent's corner has moved by `shift`. */
export function shiftBack(tx: Transaction, children: Iterable<Handle>, shift: Vec2): void {
  if (shift === NO_SHIFT) return;
  for (const child of children)
    tx.setTransform(child, shifted(tx.world.get(child).transform, NO_SHIFT, shift), { force: true });
}

/** The components of an entity's parent when its transform was stated, and now. */
export interface ParentFrame {
  readonly was?: JsonObject;
  readonly is?: JsonObject;
}

/** `writeFields`, after which the entity moves with its corner and its parent's. A position is one of `atOrigin`. */
export function writeInPlace<T extends EntityContent>(
  content: T,
  values: readonly FieldValue[],
  { was, is }: ParentFrame = {},
): T {
  const resting = atOrigin(content, was);
  const written = writeFields(resting, values);
  const corners = (own: JsonObject, parent?: JsonObject): string => [cornerOf(own), cornerOf(parent)].join();
  const stays =
    written.transform === resting.transform &&
    corners(content.components, was) === corners(written.components, is);
  const transform = stays
    ? content.transform
    : shifted(written.transform, shiftOf(written.components), shiftOf(is));
  return transform === written.transform ? written : { ...written, transform };
}

/** `writeInPlace` on a live entity, whose children stay where they are in the world. */
export function writeLive(tx: Transaction, handle: Handle, values: readonly FieldValue[]): void {
  const entity = tx.world.get(handle);
  const parent = entity.parent === undefined ? undefined : tx.world.get(entity.parent).components;
  tx.restate(handle, writeInPlace(entity, values, { was: parent, is: parent }));
  shiftBack(
    tx,
    tx.world.childrenOf(handle),
    shiftOf(tx.world.get(handle).components, cornerOf(entity.components)),
  );
}
