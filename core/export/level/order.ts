import { kilnSortY } from '../../components';
import { itemOrder, standingOf, type Ordered, type Standing } from '../../edit/draw-order';
import { cellCentre } from '../../grid';
import { cellOfIndex, cellSprite, placed, rectOfDrawn } from './cells';
import type { Drawn, LevelEntity, Tiles } from './model';

interface Sorting {
  readonly root: LevelEntity;
  readonly byBottom: boolean;
  readonly y?: number;
}

function sortingOf(entity: LevelEntity, parts: readonly Drawn[], parent?: Sorting): Sorting | undefined {
  const { components, link, id } = entity.source;
  const own = kilnSortY.of(components);
  if (own) return { root: parent?.root ?? entity, byBottom: own.point === 'bottom' };
  if (!parent || parent.y !== undefined || parts.some(({ kind }) => kind === 'tiles')) return parent;
  if (parts.length === 0 && link?.instance !== id) return parent;
  const bottoms = parent.byBottom ? parts.map((part) => rectOfDrawn(part).bottom) : [];
  return { ...parent, y: bottoms.length > 0 ? Math.min(...bottoms) : entity.pose.position[1] };
}

const isTall = ({ box, layout }: Tiles): boolean => box[1] > layout.cellSize[1] / 2 + 1e-6;

/** Back to front. Tall tiles that sort by Y each take their own place, and their map stays as hidden data. */
export function inDrawOrder(
  parts: ReadonlyMap<LevelEntity, readonly Drawn[]>,
  byHierarchy: boolean,
): Drawn[] {
  const known = new Map<LevelEntity | undefined, { standing: Standing; sorting?: Sorting }>();
  const items: (Ordered & { drawn: Drawn })[] = [];
  for (const [entity, own] of parts) {
    const parent = known.get(entity.parent);
    const standing = standingOf(entity.source, parent?.standing);
    const sorting = sortingOf(entity, own, parent?.sorting);
    known.set(entity, { standing, sorting });
    const root = sorting?.root ?? entity;
    const place = { standing, group: known.get(root)!.standing, depth: -root.pose.position[2] };
    const add = (drawn: Drawn, y = sorting?.y): void =>
      void items.push({
        ...{ ...place, layer: drawn.layer, y: y ?? Infinity, rank: items.length },
        drawn: y === undefined ? drawn : { ...drawn, sortsByY: true },
      });
    for (const drawn of own) {
      const splits = drawn.kind === 'tiles' && sorting && sorting.y === undefined && isTall(drawn);
      add(splits ? { ...drawn, hidden: true } : drawn);
      if (!splits) continue;
      drawn.cells.forEach((cell, index) => {
        if (cell < 0) return;
        add(cellSprite(drawn, index), placed(entity, cellCentre(drawn.layout, cellOfIndex(drawn, index)))[1]);
      });
    }
  }
  return items.sort(itemOrder(byHierarchy)).map(({ drawn }) => drawn);
}
