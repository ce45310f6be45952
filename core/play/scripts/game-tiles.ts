import type { Untyped } from '../../build/project-types';
import { kilnTilemap, tilemap, tilemapCollider, valueGrid } from '../../components';
import { gridOf, readCellValue } from '../../fields';
import { cellAt, cellCentre } from '../../grid';
import { getKey, type JsonObject } from '../../json/value';
import { inverseTransformPoint, transformPoint, type Transform3D, type Vec2 } from '../../math';
import { tileProperties, type Sheet } from '../../sheet';
import { copyJson, finite, point, type Point } from './values';

/** What a cell holds. */
export interface GameTile {
  /** The tile's frame, or the name of a value grid's value. */
  readonly name: string;
  readonly column: number;
  readonly row: number;
  /** Whether any of it collides. */
  readonly solid: boolean;
  /** As the tileset editor set them. */
  readonly tags: readonly string[];
  readonly data: Record<string, Untyped>;
}

/** The cells of a tilemap or a value grid. Columns and rows count from its top left. */
export interface GameTiles {
  readonly columns: number;
  readonly rows: number;
  /** Undefined for an empty cell, and off the grid. */
  get(column: number, row: number): GameTile | undefined;
  /** The same for a point of the world. */
  at(point: Point): GameTile | undefined;
  /** In the world. */
  centre(column: number, row: number): Vec2;
}

/** @internal */
export function gameTiles(
  components: JsonObject,
  pose: Transform3D,
  sheetOf: (texture: string) => Sheet | undefined,
): GameTiles | undefined {
  const grid = gridOf(components);
  if (!grid) return undefined;
  const layout = grid.codec.layout(components);
  const map = tilemap.of(components);

  function get(...cell: [number, number]): GameTile | undefined {
    const [column, row] = [Math.floor(finite(cell[0], 'column')), Math.floor(finite(cell[1], 'row'))];
    const name = readCellValue(grid!.at(grid!.left + column, grid!.top + row) ?? '')?.name;
    if (name === undefined) return undefined;
    const { collision, tags, data } = tileProperties(
      map && sheetOf(map.texture),
      name,
      kilnTilemap.of(components),
    );
    const passable = tilemapCollider.of(components)?.passable;
    const solid = map
      ? passable
        ? !passable.includes(name)
        : collision.length > 0
      : (getKey(valueGrid.of(components)!.values, name)?.solid ?? false);
    return { name, column, row, solid, tags: [...tags], data: copyJson(data) };
  }
  return {
    columns: layout.columns,
    rows: layout.rows,
    get,
    at(given) {
      const [x, y] = inverseTransformPoint(pose, point(given, 'point'));
      return get(...cellAt(layout, [x, y]));
    },
    centre(column, row) {
      const [x, y] = transformPoint(pose, [...cellCentre(layout, [column, row]), 0]);
      return [x, y];
    },
  };
}
