import type { ComponentValue, uiGrid } from '../components';
import { alignItem, outerSize, sum, type Axis, type Item, type Pair } from './item';

type Grid = ComponentValue<typeof uiGrid>;

interface Area {
  readonly item: Item;
  readonly first: Pair;
  readonly span: Pair;
}

/** Keeps a mistyped place from asking for endless tracks. */
const MAX_TRACKS = 1000;

/** Items that name their column and row first; the others take the free cells in reading order. */
function areasOf(grid: Grid, items: readonly Item[]): Area[] {
  const columns = Math.max(grid.columns.length, 1);
  const taken = new Set<number>();
  const pinned = ({ box }: Item): number => Number(box.grid_column[0] > 0 && box.grid_row[0] > 0);
  let firstFree = 0;
  return items
    .toSorted((a, b) => pinned(b) - pinned(a))
    .map((item) => {
      const [[column, across], [row, down]] = [item.box.grid_column, item.box.grid_row];
      const span: Pair = [Math.min(Math.max(across, 1), columns), Math.min(Math.max(down, 1), MAX_TRACKS)];
      const cells = (at: number): number[] =>
        Array.from(
          { length: span[0] * span[1] },
          (_, index) => at + (index % span[0]) + Math.floor(index / span[0]) * columns,
        );
      const wanted = Math.min(column - 1, columns - span[0]);
      while (taken.has(firstFree)) firstFree++;
      let at = row > 0 ? (Math.min(row, MAX_TRACKS) - 1) * columns : firstFree;
      const fits = (): boolean =>
        (wanted < 0 ? (at % columns) + span[0] <= columns : at % columns === wanted) &&
        (pinned(item) === 1 || !cells(at).some((cell) => taken.has(cell)));
      while (!fits()) at++;
      for (const cell of cells(at)) taken.add(cell);
      return { item, first: [at % columns, Math.floor(at / columns)], span };
    });
}

/** Without `room`, every track that has no fixed size is as large as its contents. */
function trackSizes(grid: Grid, areas: readonly Area[], axis: Axis, room?: number): number[] {
  const declared = axis === 0 ? grid.columns : grid.rows;
  const count = areas.reduce(
    (most, { first, span }) => Math.max(most, first[axis] + span[axis]),
    declared.length,
  );
  const tracks = Array.from({ length: count }, (_, index) => String(declared[index] ?? 'auto').trim());
  const contents = tracks.map(() => 0);
  for (const { item, first, span } of areas) {
    if (span[axis] === 1) contents[first[axis]] = Math.max(contents[first[axis]], outerSize(item, axis));
  }
  const shares = tracks.map((track) =>
    room !== undefined && track.endsWith('fr') ? parseFloat(track) || 0 : 0,
  );
  const sizes = tracks.map((track, index) =>
    shares[index] > 0 ? 0 : Number(track) >= 0 ? Number(track) : contents[index],
  );
  const spare = Math.max((room ?? 0) - extent(sizes, grid.gap[axis]), 0);
  const total = sum(shares, (share) => share);
  return sizes.map((size, index) => (shares[index] > 0 ? (spare * shares[index]) / total : size));
}

function extent(sizes: readonly number[], gap: number): number {
  return sum(sizes, (size) => size) + gap * Math.max(sizes.length - 1, 0);
}

export function measureGrid(grid: Grid, items: readonly Item[]): Pair {
  const areas = areasOf(grid, items);
  return [extent(trackSizes(grid, areas, 0), grid.gap[0]), extent(trackSizes(grid, areas, 1), grid.gap[1])];
}

export function arrangeGrid(grid: Grid, items: readonly Item[], room: Pair): void {
  const areas = areasOf(grid, items);
  for (const axis of [0, 1] as const) {
    const starts = [0];
    for (const size of trackSizes(grid, areas, axis, room[axis]))
      starts.push(starts.at(-1)! + size + grid.gap[axis]);
    for (const { item, first, span } of areas) {
      const own = axis === 1 && item.box.align_self !== 'auto' ? item.box.align_self : undefined;
      const from = starts[first[axis]];
      const length = starts[first[axis] + span[axis]] - from - grid.gap[axis];
      alignItem(item, axis, own ?? (axis === 0 ? grid.justify_items : grid.align_items), from, length);
    }
  }
}
