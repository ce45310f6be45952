/** Instances that show the last good version of a prefab which can no longer be read. */
import { isInstanceRoot } from '../../../core/prefab/instances';
import type { Entity } from '../../../core/world';
import { useDocuments, type Outline } from '../../shell/app';
import { usePrefabs } from './store';

const MOST_MARKED = 500;
const RED = 0xff5c5c;
/** A square with both its diagonals, in one stroke. */
const CROSS = [
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

export function lostInstances(): Entity[] {
  const world = useDocuments().active?.live;
  const prefabs = usePrefabs();
  if (!world || ![...prefabs.placed.values()].some(({ lastGood }) => lastGood)) return [];
  return world
    .entities()
    .filter((entity) => isInstanceRoot(entity) && prefabs.standingOf(entity) === 'stale');
}

export function lostOutlines(): Outline[] {
  const world = useDocuments().active?.live;
  return lostInstances()
    .slice(0, MOST_MARKED)
    .map(({ handle }) => {
      const [x, y, z] = world!.worldTransform(handle).position;
      return { colour: RED, points: CROSS.map(([dx, dy]) => [x + dx / 2, y + dy / 2, z] as const) };
    });
}
