/** What an edit has changed of all that a layer reads. */
import { cellRuns, diffCells, gridOf } from '../../fields';
import { blockArea, spansWhere, type Span } from '../../grid';
import type { Entity, EntityChange, Handle, World } from '../../world';
import { BUILDER } from '../state';
import { pinsOn, sourcesOf, stackOf, type LayerReading } from './reading';
import { carrySummary } from './summary';

export type Changes = ReadonlyMap<Handle, EntityChange>;

/** Undefined if the edit has changed the layer's own settings. */
export function readingBefore(world: World, layer: Entity, changes: Changes): LayerReading | undefined {
  const earlier = (entity: Entity | undefined): Entity | undefined =>
    entity && (changes.has(entity.handle) ? changes.get(entity.handle)!.before : entity);
  const childrenOf = ({ handle }: Entity): Entity[] => [
    ...Array.from(world.childrenOf(handle), (child) => world.get(child)).filter(
      (child) => !changes.has(child.handle),
    ),
    ...[...changes.values()].flatMap(({ before }) => (before?.parent === handle ? [before] : [])),
  ];
  const before = earlier(layer);
  if (before?.components[BUILDER] !== layer.components[BUILDER] || before.parent !== layer.parent)
    return undefined;
  const { grid, except } = sourcesOf(world, layer);
  return {
    grid: stackOf(earlier(grid), childrenOf),
    except: stackOf(earlier(except), childrenOf),
    pins: pinsOn(world, before),
  };
}

/** The cells that hold something else in one of two stacks. */
export function changedCells(was: readonly Entity[], now: readonly Entity[], changes: Changes): Span[] {
  const gone = new Set(was);
  const take = (test: (other: Entity) => boolean): Entity | undefined =>
    [...gone].find((other) => test(other) && gone.delete(other));
  const stayed = now.map(({ handle }) => take((other) => other.handle === handle));
  const pairs = now.map((after, index): [Entity | undefined, Entity] => [
    // An instance's own maps stand in for its prefab's.
    stayed[index] ?? take(({ name }) => name === after.name),
    after,
  ]);
  return [
    ...pairs.flatMap(([before, after]) => {
      if (!before || gridOf(before.components)!.codec !== gridOf(after.components)!.codec)
        return [before ?? [], after].flat().flatMap(filledCells);
      const change = diffCells(before.components, after.components, changes.get(after.handle)?.patches);
      carrySummary(before.components, after.components, change);
      return change ? [...cellRuns(change.value), ...cellRuns(change.was)] : [];
    }),
    ...[...gone].flatMap(filledCells),
  ];
}

function filledCells({ components }: Entity): Span[] {
  const { left, top, right, bottom, at } = gridOf(components)!;
  return blockArea({ column: left, row: top, columns: right - left, rows: bottom - top }).flatMap((span) =>
    spansWhere(span, (...cell) => at(...cell) !== ''),
  );
}
