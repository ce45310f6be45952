import type { ComponentValue, uiLayout } from '../components';
import { alignItem, largest, outerSize, resize, sum, type Axis, type Item, type Pair } from './item';

type Layout = ComponentValue<typeof uiLayout>;

function axesOf(layout: Layout): [main: Axis, cross: Axis] {
  return layout.direction === 'row' ? [0, 1] : [1, 0];
}

function linesOf(layout: Layout, items: readonly Item[], room: number): Item[][] {
  const [main] = axesOf(layout);
  const lines: Item[][] = [];
  let used = 0;
  for (const item of items) {
    if (item.box.basis >= 0) resize(item, main, item.box.basis);
    const length = outerSize(item, main);
    if (lines.length === 0 || (layout.wrap && used + length > room + 1e-6)) {
      lines.push([]);
      used = 0;
    }
    lines.at(-1)!.push(item);
    used += length + layout.spacing;
  }
  return lines;
}

function lengthOf(line: readonly Item[], axis: Axis, spacing: number): number {
  return sum(line, (item) => outerSize(item, axis)) + spacing * (line.length - 1);
}

/** The room that the items need. */
export function measureFlex(layout: Layout, items: readonly Item[], room: Pair): Pair {
  const [main, cross] = axesOf(layout);
  const lines = linesOf(layout, items, room[main]);
  const needed: Pair = [0, 0];
  needed[main] = largest(lines, (line) => lengthOf(line, main, layout.spacing));
  needed[cross] = sum(lines, (line) => largest(line, (item) => outerSize(item, cross)));
  needed[cross] += layout.spacing * Math.max(lines.length - 1, 0);
  return needed;
}

export function arrangeFlex(layout: Layout, items: readonly Item[], room: Pair): void {
  const [main, cross] = axesOf(layout);
  const lines = linesOf(layout, items, room[main]);
  const spareAcross = room[cross] - measureFlex(layout, items, room)[cross];
  let across = 0;
  for (const line of lines) {
    share(line, main, room[main] - lengthOf(line, main, layout.spacing));
    const [lead, gap] = spread(
      layout.justify,
      room[main] - lengthOf(line, main, layout.spacing),
      line.length,
    );
    const thickness = largest(line, (item) => outerSize(item, cross)) + spareAcross / lines.length;
    let along = lead;
    for (const item of line) {
      const { align_self } = item.box;
      alignItem(item, main, 'start', along, 0);
      alignItem(item, cross, align_self === 'auto' ? layout.align : align_self, across, thickness);
      along += outerSize(item, main) + layout.spacing + gap;
    }
    across += thickness + layout.spacing;
  }
}

/** Hands spare room out by `grow`, or takes missing room by `shrink` and size. */
function share(line: readonly Item[], axis: Axis, spare: number): void {
  const weight = ({ box, size }: Item): number => (spare > 0 ? box.grow : box.shrink * size[axis]);
  const total = sum(line, weight);
  if (total > 0)
    for (const item of line) resize(item, axis, item.size[axis] + (spare * weight(item)) / total);
}

/** The room before the first item, and the extra between two. */
function spread(justify: Layout['justify'], spare: number, count: number): Pair {
  switch (justify) {
    case 'start':
      return [0, 0];
    case 'end':
      return [spare, 0];
    case 'center':
      return [spare / 2, 0];
    case 'space_between':
      return [0, count > 1 ? Math.max(spare, 0) / (count - 1) : 0];
    case 'space_around':
      return [spare / count / 2, spare / count];
    case 'space_evenly':
      return [spare / (count + 1), spare / (count + 1)];
  }
}
