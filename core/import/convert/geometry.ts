import { cellCentre, type GridLayout } from '../../grid';
import { quatFromAngle, roundTransform, type Transform3D, type Vec2 } from '../../math';
import type { TiledMap } from '../tiled/model';

/** From a map's pixels, as Tiled shows them, to world units. One unit is the height of a cell. */
export class Geometry {
  /** The cells as a tilemap lays them out, in pixels with +Y up. */
  readonly layout: GridLayout;

  constructor(
    private readonly map: TiledMap,
    readonly pixelsPerUnit = map.tileSize[1],
  ) {
    this.layout = layoutOf(map);
  }

  units(pixels: number): number {
    return tidy(pixels / this.pixelsPerUnit);
  }

  size([width, height]: Vec2): Vec2 {
    return [this.units(width), this.units(height)];
  }

  point([x, y]: Vec2): Vec2 {
    return [this.units(x), this.units(-y)];
  }

  transform(
    position: Vec2,
    { z = 0, degrees = 0, size }: { z?: number; degrees?: number; size?: Vec2 } = {},
  ): Transform3D {
    return roundTransform({
      position: [...this.point(position), z],
      rotation: quatFromAngle(0 - (degrees * Math.PI) / 180),
      scale: size ? [...this.size(size), 1] : [1, 1, 1],
    });
  }

  /** Where an object's coordinates are shown. On an isometric or oblique map they run along the grid's axes. */
  project([x, y]: Vec2): Vec2 {
    const { orientation, tileSize, size, skew } = this.map;
    if (orientation === 'isometric') return isometricPoint([x, y], tileSize, size[1]);
    return [x + (y * skew[0]) / tileSize[1], y + (x * skew[1]) / tileSize[0]];
  }

  cellCentre(cell: Vec2): Vec2 {
    const [x, y] = cellCentre(this.layout, cell);
    if (this.map.orientation !== 'isometric') return [x, -y];
    return [x + this.project([0, 0])[0], this.map.tileSize[1] / 2 - y];
  }

  /** Where a tilemap must stand for its first cell to be this one. */
  tilemapOrigin(first: Vec2): Vec2 {
    const [x, y] = this.cellCentre(first);
    const [ownX, ownY] = cellCentre(this.layout, [0, 0]);
    return [x - ownX, y + ownY];
  }

  get centre(): Vec2 {
    return this.cellCentre([(this.map.size[0] - 1) / 2, (this.map.size[1] - 1) / 2]);
  }
}

function layoutOf({ orientation, size: [columns, rows], tileSize, stagger, skew }: TiledMap): GridLayout {
  if (orientation === 'oblique')
    return {
      kind: orientation,
      columns,
      rows,
      cellSize: tileSize,
      skew: [skew[0] / tileSize[0], skew[1] / tileSize[1]],
    };
  if (orientation === 'orthogonal' || orientation === 'isometric')
    return { kind: orientation, columns, rows, cellSize: tileSize };
  // Current Tiled keeps staggered cells on whole pixels, by rounding their size and their step down.
  const [width, height] = tileSize.map((length) => Math.max(2, length - (length % 2)));
  const along = stagger.axis === 'x' ? width : height;
  const step = Math.trunc((along - stagger.side) / 2) + stagger.side;
  return {
    kind: 'staggered',
    columns,
    rows,
    cellSize: [width, height],
    stagger: { ...stagger, side: 2 * step - along },
  };
}

/** Without the digits that only division made. */
export function tidy(value: number): number {
  return Number(value.toPrecision(8)) + 0;
}

/** Clockwise, as Tiled turns things. */
export function turned([x, y]: Vec2, degrees: number): Vec2 {
  const radians = (degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)].map((value) => Math.round(value * 1e12) / 1e12);
  return [x * cos - y * sin, x * sin + y * cos];
}

export function plus(a: Vec2, b: Vec2): Vec2 {
  return [a[0] + b[0], a[1] + b[1]];
}

export const CURVE_POINTS = 32;

export function cornersOf(kind: string, [width, height]: Vec2): Vec2[] {
  if (kind === 'rect')
    return [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
  const radii = kind === 'ellipse' ? [width / 2, height / 2] : [0, 0].fill(Math.min(width, height) / 2);
  return Array.from({ length: CURVE_POINTS }, (_, index) => {
    const [x, y] = turned([1, 0], ((index + 0.5) * 360) / CURVE_POINTS);
    return [
      (x > 0 ? width - radii[0] : radii[0]) + x * radii[0],
      (y > 0 ? height - radii[1] : radii[1]) + y * radii[1],
    ];
  });
}

/** Where a point along the axes of an isometric grid with this many rows is shown. */
export function isometricPoint([x, y]: Vec2, [width, height]: Vec2, rows: number): Vec2 {
  return [((x - y) / height + rows) * (width / 2), (x + y) / 2];
}
