import {
  joinSpans,
  spanFrom,
  spansWhere,
  areaCells,
  type Area,
  type Cell,
  type RunEnd,
  type Span,
} from './area';
import { isHexagonal, sideNeighbours } from './geometry';
import type { GridLayout } from './layout';

/** The cells of the grid that pass `belongs` and are joined to `start` by their sides. It tests a cell once at most. */
export function floodArea(
  layout: GridLayout,
  start: Cell,
  belongs: (column: number, row: number) => boolean,
  runEnd?: RunEnd,
): Area {
  // Diamonds in staggered rows meet their row's next only at a corner.
  const apart = layout.kind === 'staggered' && layout.stagger.axis === 'y' && !isHexagonal(layout);
  const rows = new Map<number, Area>();
  const spansOf = (row: number): Area => {
    if (row < 0 || row >= layout.rows) return [];
    if (!rows.has(row)) {
      const spans = spansWhere({ row, first: 0, last: layout.columns - 1 }, belongs, runEnd);
      rows.set(row, apart ? Array.from(areaCells(spans), ([at]) => ({ row, first: at, last: at })) : spans);
    }
    return rows.get(row)!;
  };

  const first = spansOf(start[1])[spanFrom(spansOf(start[1]), start)];
  const found = new Set(first && first.first <= start[0] ? [first] : []);
  for (const span of found) {
    for (const row of [span.row - 1, span.row + 1]) {
      const others = spansOf(row);
      for (let at = spanFrom(others, [span.first - 1, row]); others[at]?.first <= span.last + 1; at++)
        if (!found.has(others[at]) && touch(layout, span, others[at])) found.add(others[at]);
    }
  }
  return joinSpans([...found]);
}

function touch(layout: GridLayout, span: Span, { row, first, last }: Span): boolean {
  if (layout.kind !== 'staggered') return first <= span.last && span.first <= last;
  for (let column = Math.max(span.first, first - 1); column <= Math.min(span.last, last + 1); column++) {
    const around = sideNeighbours(layout, [column, span.row]);
    if (around.some((cell) => cell[1] === row && cell[0] >= first && cell[0] <= last)) return true;
  }
  return false;
}
