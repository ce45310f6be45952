/**
 * What is in front. The layer decides first, then depth, then an entity's `Standing` in the hierarchy. A subtree that
 * sorts by Y takes the depth and standing of its root, and within that its members go by Y.
 */
import { orderOf, type Entity } from '../world';
import { compareSiblings } from './order';

/** An entity's place in the hierarchy. It never changes: a figure that moves there gets another. */
export interface Standing {
  readonly entity: Entity;
  readonly parent: Standing | undefined;
  /** How many ancestors it has. */
  readonly generation: number;
  readonly order: number;
}

export function standingOf(entity: Entity, parent: Standing | undefined, before?: Standing): Standing {
  const order = orderOf(entity) ?? Infinity;
  const stands =
    before && before.parent === parent && before.order === order && before.entity.id === entity.id;
  return stands && before.entity.editor.buildKey === entity.editor.buildKey
    ? before
    : { entity, parent, order, generation: parent ? parent.generation + 1 : 0 };
}

type CompareStandings = (a: Standing, b: Standing) => number;

/** By id, which is the same in the editor, in play and after a reload. Those without one come last. */
export function compareIds({ entity: a }: { entity: Entity }, { entity: b }: { entity: Entity }): number {
  if (a.id !== undefined && b.id !== undefined) return a.id < b.id ? -1 : a.id > b.id ? 1 : 0;
  return Number(a.id === undefined) - Number(b.id === undefined) || a.handle - b.handle;
}

const byGeneration: CompareStandings = (a, b) => a.generation - b.generation || compareIds(a, b);

/** As the hierarchy lists them. */
const byListing: CompareStandings = (a, b) => {
  const deeper = a.generation - b.generation;
  while (a.generation > b.generation) a = a.parent!;
  while (b.generation > a.generation) b = b.parent!;
  if (a === b) return deeper;
  while (a.parent !== b.parent) {
    a = a.parent!;
    b = b.parent!;
  }
  if (a.order !== b.order) return a.order < b.order ? -1 : 1;
  const named = a.entity.id !== undefined && b.entity.id !== undefined;
  return named ? compareSiblings(a.entity, b.entity) : compareIds(a, b);
};

/** Back to front, at one layer and depth. */
export function standingOrder(byHierarchy: boolean): CompareStandings {
  return byHierarchy ? byListing : byGeneration;
}

/** One thing that is drawn. */
export interface Ordered {
  readonly layer: number;
  /** The distance from the camera, up to a constant. */
  readonly depth: number;
  readonly standing: Standing;
  /** In a subtree that sorts by Y, the standing of its root. Else its own. */
  readonly group: Standing;
  readonly y: number;
  /** Its place among what its entity draws. */
  readonly rank: number;
}

/** Back to front. */
export function itemOrder(byHierarchy: boolean): (a: Ordered, b: Ordered) => number {
  const compare = standingOrder(byHierarchy);
  return (a, b) => {
    if (a.layer !== b.layer) return a.layer < b.layer ? -1 : 1;
    if (a.depth !== b.depth) return a.depth > b.depth ? -1 : 1;
    if (a.group !== b.group) return compare(a.group, b.group);
    if (a.y !== b.y) return a.y > b.y ? -1 : 1;
    return compare(a.standing, b.standing) || a.rank - b.rank;
  };
}
