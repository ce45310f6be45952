/** A scene's layers are its tilemaps, value grids and rule layers, in the order in which they are drawn. */
import { isRuleLayer, paintedBy, ruleLayerOf } from '../build/rule-layers/layer';
import { kilnBuilder } from '../components';
import { gridOf, type CellBounds } from '../fields';
import type { Transaction } from '../history';
import { getPath, numberOf, type JsonPath } from '../json/value';
import { subtract } from '../math';
import { closest, type Entity, type Handle, type World } from '../world';
import { TileEditor, TileReader } from './tile-editor';

export function isLayer(world: World, entity: Entity): boolean {
  return isRuleLayer(entity) || (gridOf(entity.components) !== undefined && !ruleLayerOf(world, entity));
}

/** Where a layer keeps its draw layer. */
export function drawLayerField(entity: Entity): { key: string; path: JsonPath; layer: number } {
  const grid = gridOf(entity.components);
  const [key, ...path] = grid ? [grid.codec.key, 'layer'] : [kilnBuilder.type, 'params', 'layer'];
  return { key, path, layer: numberOf(getPath(entity.components, [key, ...path])) ?? 0 };
}

/** Moves a grid's edges, and with `together` those of the unlocked layers that lie exactly over it. */
export function resizeLayer(tx: Transaction, handle: Handle, edges: CellBounds, together: boolean): void {
  const { world } = tx;
  const lead = new TileReader(world, handle);
  const corners = (map: TileReader): number[] =>
    [map.centreOf([0, 0]), map.centreOf([map.layout.columns, map.layout.rows])].flatMap((point) =>
      subtract(point, [0, 0, point[2]]),
    );
  const own = corners(lead);
  const follows = (entity: Entity): boolean => {
    if (!isLayer(world, entity) || paintedBy(world, entity) !== entity) return false;
    const map = new TileReader(world, entity.handle);
    const locked = closest(world, entity.handle, ({ editor }) => editor.locked === true);
    return (
      !locked &&
      map.layout.columns === lead.layout.columns &&
      corners(map).every((at, index) => Math.abs(at - own[index]) < 1e-4)
    );
  };
  const handles = together
    ? world
        .entities()
        .filter(follows)
        .map((entity) => entity.handle)
    : [];
  for (const other of new Set([handle, ...handles])) {
    const map = new TileEditor(tx, other);
    const [right, down] = [map.grid.left - lead.grid.left, map.grid.top - lead.grid.top];
    map.resize({
      left: edges.left + right,
      top: edges.top + down,
      right: edges.right + right,
      bottom: edges.bottom + down,
    });
  }
}
