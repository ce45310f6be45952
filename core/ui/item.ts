import type { ComponentValue, uiBox } from '../components';

export type Axis = 0 | 1;
export type Pair = [number, number];

/** A child as its parent's layout sees it. Layouts measure from the top left, with y downwards. */
export interface Item {
  readonly box: ComponentValue<typeof uiBox>;
  readonly size: Pair;
  readonly start: Pair;
}

/** The lengths before and after along an axis, from a list of top, right, bottom and left. */
export function edgesOn([top, right, bottom, left]: readonly number[], axis: Axis): Pair {
  return axis === 0 ? [left, right] : [top, bottom];
}

export function outerSize({ box, size }: Item, axis: Axis): number {
  const [before, after] = edgesOn(box.margin, axis);
  return before + size[axis] + after;
}

export function resize({ box, size }: Item, axis: Axis, length: number): void {
  size[axis] = Math.max(Math.min(length, box.max_size[axis] || Infinity), box.min_size[axis], 0);
}

/** Places an item, with its margins, in the `room` that begins at `from`. */
export function alignItem(item: Item, axis: Axis, align: string, from: number, room: number): void {
  const [before, after] = edgesOn(item.box.margin, axis);
  if (align === 'stretch') resize(item, axis, room - before - after);
  const spare = room - outerSize(item, axis);
  item.start[axis] = from + before + (align === 'center' ? spare / 2 : align === 'end' ? spare : 0);
}

export function sum<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

export function largest<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((most, item) => Math.max(most, measure(item)), 0);
}
