import { kilnTilemap, tilemap } from '../../components';
import { isEmptyObject, setKey, type Json, type JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import { TILE_BITS, type Tile, type TileLayer } from '../tiled/model';
import { lookFields, tileName, type Conversion, type Look } from './conversion';
import { plus, tidy } from './geometry';
import { flipsOf, palettesOf, type Palette } from './palettes';
import { framesOf } from './tile-sprite';

/** A part of a layer: all of it, or what needs an entity of its own. */
export interface Piece {
  readonly name: string;
  /** In pixels from the layer's origin. */
  readonly position: Vec2;
  readonly pose?: { readonly size?: Vec2 };
  readonly components: JsonObject;
}

/** The cells of one tilemap. `right` and `bottom` are just past them. */
interface Area {
  readonly palette: Palette;
  readonly indices: Map<number, number>;
  left: number;
  top: number;
  right: number;
  bottom: number;
  tiles: (number | null)[];
}

/** An infinite layer whose chunks lie far apart is cut into squares of this side, and the empty ones left out. */
const ISLAND = 256;

export function tileLayerPieces(layer: TileLayer, look: Look, conversion: Conversion): Piece[] {
  const { map, notes } = conversion;
  const used = new Map<number, Tile>();
  eachCell(layer, (gid) => {
    if (used.has(gid)) return;
    const tile = map.tileOf(gid);
    if (!tile) notes.add(`No tileset has tile ${gid & TILE_BITS}, so its cell is left empty.`, layer.at);
    else used.set(gid, tile);
  });

  // An empty layer gets a tileset too, so that it can be painted.
  const spare = map.tilesets.find(({ grid, tiles }) => grid && tiles.size > 0)?.tiles.get(0);
  const palettes = palettesOf(layer, used.size === 0 && spare ? new Map([[0, spare]]) : used, conversion);
  const areas = areasOf(
    layer,
    new Map([...used].map(([gid, tile]) => [gid, palettes.get(tile)!])),
    conversion,
  );
  if (areas.length === 0 && spare)
    areas.push(fillArea(newArea(palettes.get(spare)!, [0, 0]), layer, conversion));
  return areas.map((area) => tilemapOf(area, look, conversion));
}

function eachCell({ chunks }: TileLayer, visit: (gid: number, x: number, y: number) => void): void {
  for (const { x, y, width, gids } of chunks)
    for (let index = 0; index < gids.length; index++)
      if ((gids[index] & TILE_BITS) !== 0)
        visit(gids[index], x + (index % width), y + Math.floor(index / width));
}

function newArea(palette: Palette, [x, y]: Vec2): Area {
  return { palette, indices: new Map(), left: x, top: y, right: x + 1, bottom: y + 1, tiles: [] };
}

function include(area: Area, x: number, y: number): void {
  if (x < area.left) area.left = x;
  if (y < area.top) area.top = y;
  if (x >= area.right) area.right = x + 1;
  if (y >= area.bottom) area.bottom = y + 1;
}

function areasOf(layer: TileLayer, palettes: ReadonlyMap<number, Palette>, conversion: Conversion): Area[] {
  const sparse = isSparse(layer);
  const byPalette = new Map<Palette, Map<string, Area>>(
    [...palettes.values()].map((palette) => [palette, new Map()]),
  );
  const areaAt = (gid: number, x: number, y: number): Area | undefined => {
    const palette = palettes.get(gid);
    if (!palette) return undefined;
    const islands = byPalette.get(palette)!;
    const key = sparse ? `${Math.floor(x / ISLAND)},${Math.floor(y / ISLAND)}` : '';
    if (!islands.has(key)) islands.set(key, newArea(palette, [x, y]));
    return islands.get(key);
  };
  eachCell(layer, (gid, x, y) => {
    const area = areaAt(gid, x, y);
    if (area) include(area, x, y);
  });
  const areas = [...byPalette.values()].flatMap((islands) => [...islands.values()]);
  for (const area of areas) fillArea(area, areas.length === 1 ? layer : undefined, conversion);
  eachCell(layer, (gid, x, y) => {
    const area = areaAt(gid, x, y);
    if (!area) return;
    if (!area.indices.has(gid)) area.indices.set(gid, area.indices.size);
    area.tiles[(y - area.top) * (area.right - area.left) + x - area.left] = area.indices.get(gid)!;
  });
  return areas;
}

function isSparse({ chunks }: TileLayer): boolean {
  let [left, top, right, bottom, cells] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (const { x, y, width, gids } of chunks) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + gids.length / (width || 1))];
    cells += gids.length;
  }
  return (right - left) * (bottom - top) > Math.max(4 * cells, 4 * ISLAND * ISLAND);
}

/** Makes the area's cells. One that is all of a finite layer takes the layer's size. */
function fillArea(area: Area, whole: TileLayer | undefined, conversion: Conversion): Area {
  const [chunk] = whole && !conversion.map.infinite && whole.chunks.length === 1 ? whole.chunks : [];
  if (chunk?.gids.length) {
    include(area, chunk.x, chunk.y);
    include(area, chunk.x + chunk.width - 1, chunk.y + chunk.gids.length / chunk.width - 1);
  }
  // Starting on an even line keeps the same lines staggered.
  if (conversion.geometry.layout.kind === 'staggered')
    include(area, Math.floor(area.left / 2) * 2, Math.floor(area.top / 2) * 2);
  const count = (area.right - area.left) * (area.bottom - area.top);
  conversion.spend('tiles', count);
  area.tiles = new Array<number | null>(count).fill(null);
  return area;
}

function tilemapOf(
  { palette, indices, left, top, right, bottom, tiles }: Area,
  look: Look,
  conversion: Conversion,
): Piece {
  const { geometry, map } = conversion;
  const { layout } = geometry;
  const cells = [...indices.keys()].map((gid) => ({
    tile: map.tileOf(gid)!,
    flips: flipsOf(gid, conversion),
  }));
  const entries = cells.map(({ tile, flips }) => palette.entry(tile, flips)!);
  // Art stands on its cell's bottom left corner, which a skew moves.
  const [artLeft, artTop] = plus([palette.art[0], palette.art[1]], [map.skew[0] / 2, -map.skew[1] / 2]);
  const artSize: Vec2 = [palette.art[2], palette.art[3]];
  const { solid, animations, data } = behaviourOf(palette, cells, conversion);
  const options: JsonObject = {
    ...(entries.some(({ flips }) => flips > 0) && { flips: entries.map(({ flips }) => flips) }),
    ...(layout.kind === 'staggered' && {
      stagger: { ...layout.stagger, side: geometry.units(layout.stagger.side) },
    }),
    ...(layout.kind === 'oblique' && { skew: layout.skew.map(tidy) }),
    ...(artSize.join() !== layout.cellSize.join() && { art_size: geometry.size(artSize) }),
    ...((artLeft !== 0 || artTop + artSize[1] !== 0) && {
      art_offset: geometry.point([artLeft, artTop + artSize[1]]),
    }),
    ...(solid.length > 0 && { solid }),
    ...(!isEmptyObject(animations) && { animations }),
  };
  return {
    name: palette.name,
    position: geometry.tilemapOrigin([left, top]),
    components: {
      [tilemap.type]: {
        texture: palette.texture.reference,
        palette: entries.map(({ frame }) => frame),
        columns: right - left,
        rows: bottom - top,
        tiles,
        tile_size: geometry.size(layout.cellSize),
        ...(layout.kind === 'isometric' && { projection: 'isometric' }),
        ...lookFields(look),
      },
      ...(!isEmptyObject(options) && { [kilnTilemap.type]: options }),
      ...(!isEmptyObject(data) && { 'tiled.tiles': data }),
    },
  };
}

/** By frame: the properties, and what collides or animates if the sheet does not say. Unpainted tiles count too. */
function behaviourOf(
  palette: Palette,
  cells: readonly { tile: Tile; flips: number }[],
  conversion: Conversion,
): { solid: string[]; animations: JsonObject; data: JsonObject } {
  const { lacksDetails } = palette.texture;
  const solid = new Set<string>();
  const animations: Record<string, Json> = {};
  const data: Record<string, Json> = {};
  conversion.spend('jsonValues', palette.tiles.length / 4);
  for (const { tile, flips } of [...palette.tiles.map((tile) => ({ tile, flips: 0 })), ...cells]) {
    const { frame } = palette.entry(tile, flips)!;
    conversion.spend('jsonValues', tile.animation.length * 8 + tile.collision.length);
    conversion.spendOn(tile.className);
    if (lacksDetails && tile.collision.length > 0) solid.add(frame);
    if (tile.className !== '' || tile.properties.size > 0)
      setKey(data, frame, {
        ...(tile.className !== '' && { class: tile.className }),
        properties: conversion.details.dataOf(tile),
      });
    const steps = framesOf(tile, conversion).map((step) => ({
      frame: palette.entry(step.tile, flips)?.frame ?? '',
      seconds: step.milliseconds / 1000,
    }));
    if (steps.some((step) => step.frame === ''))
      conversion.notes.add(
        `"${tileName(tile)}" is not animated in tile layers, since its frames are in other images.`,
        tile.at,
      );
    else if (lacksDetails && steps.length > 0) setKey(animations, frame, steps);
  }
  return { solid: [...solid], animations, data };
}
