/**
 * A Tiled map has one grid, and measures in pixels from its top left. The frame takes its grid from the level's
 * largest tilemap, and says where everything else lies on it.
 */
import { limitError, LIMITS } from '../../base/limits';
import { KilnError } from '../../base/problem';
import { cellAt, cellCentre, gridBox, isShifted, type GridLayout } from '../../grid';
import { isUnturned, type Vec2 } from '../../math';
import { rectAround, rectSize, type Rect } from '../../rooms';
import { cornersOf, filledCount, placed, rectOfCorners } from '../level/cells';
import type { Level, Tiles } from '../level/model';
import { rounded, type MapGrid, type Point } from './format';

type Cells = Pick<Tiles, 'entity' | 'layout' | 'cells'>;

/** Where a tilemap's first cell is on the map, and the pixels by which it is off that cell. */
export interface Fit {
  readonly cell: Vec2;
  readonly offset: Vec2;
}

/** The side, in cells, of the squares by which an infinite map grows in Tiled. */
const CHUNK = 16;
const NEAR = 0.02;
export const isNear = (a: number, b: number): boolean => Math.abs(a - b) < NEAR;

/** A grid's cells in whole pixels. Undefined if it is turned or mirrored, or its cells are not whole. */
function pixelLayout({ entity: { pose }, layout }: Cells, density: number): GridLayout | undefined {
  // Few loaders read Tiled's oblique maps.
  if (layout.kind === 'oblique') return undefined;
  const exact = layout.cellSize.map((side, axis) => side * pose.scale[axis] * density);
  const [width, height] = exact.map(Math.round);
  if (
    !isUnturned(pose.rotation) ||
    width < 1 ||
    height < 1 ||
    !isNear(width, exact[0]) ||
    !isNear(height, exact[1])
  )
    return undefined;
  if (layout.kind !== 'staggered') return { ...layout, cellSize: [width, height] };
  const side = Math.round(layout.stagger.side * pose.scale[layout.stagger.axis === 'x' ? 0 : 1] * density);
  // Tiled rounds staggered cells down to even sizes.
  if (width % 2 || height % 2) return undefined;
  return { ...layout, cellSize: [width, height], stagger: { ...layout.stagger, side } };
}

const shapeOf = (layout?: GridLayout): string | undefined =>
  layout &&
  [layout.kind, layout.cellSize, 'stagger' in layout && [layout.stagger.axis, layout.stagger.side]].join();

export class MapFrame {
  /** In pixels, +Y up. */
  private layout: GridLayout;
  /** Where the layout's own origin is in the world, in pixels with +Y up. */
  private origin: Vec2 = [0, 0];
  /** A layer that came from Tiled with an offset goes back with it, where another would make the map grow. */
  private keepsSize = false;

  constructor(
    level: Level,
    readonly density: number,
  ) {
    const tiles = level.drawn.filter((drawn) => drawn.kind === 'tiles');
    const largestFirst = (list: readonly Cells[]): Cells[] =>
      list
        .map((each) => [each, filledCount(each)] as const)
        .sort((a, b) => b[1] - a[1])
        .map(([each]) => each);
    const all = [...largestFirst(tiles), ...largestFirst(level.grids)];
    const main = all.find((each) => pixelLayout(each, density));
    const side = Math.max(Math.round(density), 1);
    this.layout = (main && pixelLayout(main, density)) ?? {
      kind: 'orthogonal',
      columns: 1,
      rows: 1,
      cellSize: [side, side],
    };
    const fitting = all.filter((each) => this.fit(each));
    if (main) this.origin = this.scaled(placed(main.entity, [0, 0]));
    const inChunks = main && level.fromTiled === 'infinite' && level.boundedBy !== 'room';
    if (this.layout.kind === 'orthogonal' && !inChunks) this.coverArea(level, fitting);
    else this.coverCells(fitting, inChunks ? CHUNK : 1);

    const cells = this.layout.columns * this.layout.rows;
    if (cells > LIMITS.tiles) {
      const advice = 'A Tiled map covers all that shows: give the scene bounds, or move what lies far out.';
      throw new KilnError('limit', `${limitError('tiles', cells).message} ${advice}`, { file: level.file });
    }
  }

  get grid(): MapGrid {
    const { layout } = this;
    const [tilewidth, tileheight] = layout.cellSize;
    const size = { width: layout.columns, height: layout.rows, tilewidth, tileheight };
    if (layout.kind !== 'staggered')
      return { orientation: layout.kind === 'isometric' ? 'isometric' : 'orthogonal', ...size };
    const { axis, index, side } = layout.stagger;
    const stagger = { ...size, staggeraxis: axis, staggerindex: index };
    return side > 0
      ? { orientation: 'hexagonal', ...stagger, hexsidelength: side }
      : { orientation: 'staggered', ...stagger };
  }

  get pixelSize(): Vec2 {
    const [left, top, right, bottom] = gridBox(this.layout);
    return [right - left, top - bottom];
  }

  /** A point of the world in the map's picture. */
  pixel(point: Vec2): Vec2 {
    const [x, y] = this.scaled(point);
    const { kind, rows, cellSize } = this.layout;
    const [left, top] = kind === 'isometric' ? [(-rows * cellSize[0]) / 2, cellSize[1] / 2] : [0, 0];
    return [x - this.origin[0] - left, top - (y - this.origin[1])];
  }

  /** A pixel of the picture as an object states it. On an isometric map that runs along the grid's axes. */
  objectPoint([x, y]: Vec2): Point {
    const { kind, rows, cellSize } = this.layout;
    if (kind !== 'isometric') return { x: rounded(x), y: rounded(y) };
    const across = (x / cellSize[0] - rows / 2) * cellSize[1];
    return { x: rounded(y + across), y: rounded(y - across) };
  }

  /** Undefined if its cells are not those of the map. */
  fit(cells: Cells): Fit | undefined {
    const { layout } = this;
    if (shapeOf(pixelLayout(cells, this.density)) !== shapeOf(layout)) return undefined;
    const [x, y] = this.scaled(placed(cells.entity, cellCentre(cells.layout, [0, 0])));
    const centre: Vec2 = [x - this.origin[0], y - this.origin[1]];
    let cell = cellAt(layout, centre);
    if (layout.kind === 'staggered' && isShifted(layout, cell) !== isShifted(cells.layout, [0, 0]))
      cell = layout.stagger.axis === 'x' ? [cell[0] + 1, cell[1]] : [cell[0], cell[1] + 1];
    if (this.keepsSize && cells.layout.columns === layout.columns && cells.layout.rows === layout.rows)
      cell = [0, 0];
    const [onX, onY] = cellCentre(layout, cell);
    const snapped = (pixels: number): number =>
      isNear(pixels, Math.round(pixels)) ? Math.round(pixels) + 0 : rounded(pixels);
    return { cell, offset: [snapped(centre[0] - onX), snapped(onY - centre[1])] };
  }

  private scaled([x, y]: Vec2): Vec2 {
    return [x * this.density, y * this.density];
  }

  private coverArea({ bounds, boundedBy }: Level, fitting: readonly Cells[]): void {
    const covered = (each: Cells): Rect => rectOfCorners(cornersOf(each.entity, gridBox(each.layout)));
    this.keepsSize = boundedBy === 'tiled';
    const isMapSized = (rect: Rect): boolean =>
      rectSize(rect).every((side, axis) => isNear(side, rectSize(bounds)[axis]));
    const maps = fitting.map(covered).filter((rect) => !(this.keepsSize && isMapSized(rect)));
    const area = boundedBy === 'room' ? bounds : rectAround([bounds, ...maps])!;
    const [[left, top], [right, bottom]] = [
      this.scaled([area.left, area.top]),
      this.scaled([area.right, area.bottom]),
    ];
    const [width, height] = this.layout.cellSize;
    // Stated bounds keep their corner. Others grow to whole cells of the main tilemap.
    if (boundedBy !== 'content') this.origin = this.scaled([bounds.left, bounds.top]);
    const count = (pixels: number, side: number): number => Math.ceil((pixels - NEAR) / side);
    const [x, y] = this.origin;
    this.origin = [x - count(x - left, width) * width, y + count(top - y, height) * height];
    const [columns, rows] = [count(right - this.origin[0], width), count(this.origin[1] - bottom, height)];
    this.layout = { ...this.layout, columns: Math.max(columns, 1), rows: Math.max(rows, 1) };
  }

  private coverCells(fitting: readonly Cells[], grain: number): void {
    const spans = fitting.map((each) => ({ ...each.layout, first: this.fit(each)!.cell }));
    const [x, y] = cellCentre(this.layout, [0, 0]);
    const zero = cellAt(this.layout, [x - this.origin[0], y - this.origin[1]]);
    const [left, top] = zero.map((at, axis) => {
      const least = Math.min(...spans.map(({ first }) => first[axis]));
      return this.layout.kind === 'isometric' ? least : at + Math.floor((least - at) / grain) * grain;
    });
    const count = (ends: number[], start: number): number =>
      Math.ceil(Math.max(1, Math.max(...ends) - start) / grain) * grain;
    const columns = count(
      spans.map(({ first, columns }) => first[0] + columns),
      left,
    );
    const rows = count(
      spans.map(({ first, rows }) => first[1] + rows),
      top,
    );
    const before = this.layout;
    this.layout = { ...before, columns, rows };
    if (this.layout.kind === 'staggered')
      this.layout = {
        ...this.layout,
        stagger: { ...this.layout.stagger, index: isShifted(before, [left, top]) ? 'even' : 'odd' },
      };
    const [from, to] = [cellCentre(before, [left, top]), cellCentre(this.layout, [0, 0])];
    this.origin = [this.origin[0] + from[0] - to[0], this.origin[1] + from[1] - to[1]];
  }
}
