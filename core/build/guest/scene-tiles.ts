import { cellAt, cellCentre } from '../../grid/cell-places';
import type { Vec2, Vec3 } from '../../math/transform';
import type { SceneTiles } from './scene-types';
import { CHUNK, FIRST_LETTER, type Chunk, type PlacedGrid } from './scene-wire';

const { floor } = Math;

interface TileSource {
  chunk(left: number, top: number): Chunk;
  read(aspect: string): unknown;
}

/** The cells of one entity. `finish` says which rectangle of them the run has looked at. */
export function sceneTiles(
  { layout, frame }: PlacedGrid,
  source: TileSource,
): { tiles: SceneTiles; finish(): void } {
  const { columns, rows } = layout;
  const [[originX, originY], [xx, xy], [yx, yy]] = frame;
  const [width, height] = layout.cellSize;
  const area = xx * yy - xy * yx;
  const isSquare = layout.kind === 'orthogonal';
  const chunks: Record<number, Chunk> = Object.create(null);
  let [left, top, right, bottom] = [columns, rows, -1, -1];

  function get(column: number, row: number): string | null {
    if (!(column >= 0 && column < columns && row >= 0 && row < rows)) return null;
    column |= 0;
    row |= 0;
    if (column < left) left = column;
    if (column > right) right = column;
    if (row < top) top = row;
    if (row > bottom) bottom = row;
    const across = column % CHUNK;
    const down = row % CHUNK;
    const key = (row - down) * columns + column - across;
    const chunk = (chunks[key] ??= source.chunk(column - across, row - down));
    return chunk.names[chunk.cells.charCodeAt(down * CHUNK + across) - FIRST_LETTER];
  }

  function cellOf(point: Vec2 | Vec3): Vec2 {
    const dx = point[0] - originX;
    const dy = point[1] - originY;
    const x = (dx * yy - dy * yx) / area;
    const y = (dy * xx - dx * xy) / area;
    // The general way costs several times as much in the interpreter.
    return isSquare ? [floor(x / width) + 0, floor(-y / height) + 0] : cellAt(layout, [x, y]);
  }

  const tiles: SceneTiles = {
    columns,
    rows,
    get,
    cellAt: cellOf,
    at(point) {
      const cell = cellOf(point);
      return get(cell[0], cell[1]);
    },
    centre(column, row) {
      const [x, y] = cellCentre(layout, [column, row]);
      return [originX + xx * x + yx * y, originY + xy * x + yy * y];
    },
    hasTag: (name, tag) => name != null && (source.read(`tileTags=${name}`) as string[]).includes(tag),
    data: (name) => (name == null ? {} : (source.read(`tileData=${name}`) as Record<string, unknown>)),
  };
  const finish = (): void => {
    if (right >= 0) source.read(`cells=${left},${top},${right},${bottom}`);
  };
  return { tiles: Object.freeze(tiles), finish };
}
