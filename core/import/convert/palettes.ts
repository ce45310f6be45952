import type { Vec2 } from '../../math';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, SIXTH_TURN, turnedBySixths } from '../../sheet';
import type { TilePatch } from '../art/art';
import type { Texture } from '../art/shelf';
import {
  FLIPPED_DIAGONALLY,
  FLIPPED_X,
  FLIPPED_Y,
  TURNED_120,
  type PixelRect,
  type Tile,
  type TileLayer,
} from '../tiled/model';
import { tileName, type Conversion } from './conversion';
import { fitted, framesOf } from './tile-sprite';

/** The tiles that one tilemap can show: those of one image, drawn at one size. */
export interface Palette {
  readonly name: string;
  readonly texture: Texture;
  /** In pixels from the cell's bottom left corner, +Y down. */
  readonly art: PixelRect;
  /** Every tile that can be painted with it, used or not. */
  readonly tiles: readonly Tile[];
  /** The frame for a tile and what is left of its flips. Undefined if this palette cannot show it. */
  entry(tile: Tile, flips: number): { readonly frame: string; readonly flips: number } | undefined;
}

/** A tile number's flags, as `kiln.tilemap` counts them. */
export function flipsOf(gid: number, { map }: Conversion): number {
  const mirrors = (gid & FLIPPED_X ? FLIP_X : 0) | (gid & FLIPPED_Y ? FLIP_Y : 0);
  if (map.orientation !== 'hexagonal') return mirrors | (gid & FLIPPED_DIAGONALLY ? FLIP_DIAGONAL : 0);
  return turnedBySixths(mirrors, (gid & FLIPPED_DIAGONALLY ? 1 : 0) + (gid & TURNED_120 ? 2 : 0));
}

export function artBox(tile: Tile, { map }: Conversion, flips = 0): PixelRect {
  const [, , ownWidth, ownHeight] = tile.rect;
  const box: Vec2 = tile.tileset.fitsCell ? map.tileSize : [ownWidth, ownHeight];
  const [width, height] = fitted(tile, box);
  const left = (box[0] - width) / 2 + (tile.tileset.offset[0] * width) / ownWidth;
  const bottom = (height - box[1]) / 2 + (tile.tileset.offset[1] * height) / ownHeight;
  return flips & FLIP_DIAGONAL
    ? [left, bottom - width, height, width]
    : [left, bottom - height, width, height];
}

/**
 * The palette for each tile of a layer. A tilemap has one image, so a layer that mixes tilesets is split.
 * Where that would change which tile is in front, or leave a tilemap for each image of a collection, its
 * tiles are packed into a new image instead.
 */
export function palettesOf(
  layer: TileLayer,
  used: ReadonlyMap<number, Tile>,
  conversion: Conversion,
): Map<Tile, Palette> {
  const tiles = [...new Set(used.values())];
  const shown = [
    ...new Set(tiles.flatMap((tile) => [tile, ...framesOf(tile, conversion).map((frame) => frame.tile)])),
  ];
  const groups = groupByArt(shown, conversion);
  const overlaps = [...used].some(([gid, tile]) =>
    leavesCell(artBox(tile, conversion, flipsOf(gid, conversion)), conversion),
  );
  const { map, notes } = conversion;
  if (overlaps && map.orientation === 'orthogonal' && map.renderOrder !== 'right-down')
    notes.add(`Tiles that overlap are drawn right-down, not ${map.renderOrder}.`, map.at);

  const scattered = groups.length > new Set(shown.map(({ tileset }) => tileset)).size;
  if (groups.length > 1 && (overlaps || scattered)) {
    const palette = packed(layer, shown, used, conversion);
    if (palette) return new Map(tiles.map((tile) => [tile, palette]));
    if (overlaps)
      notes.add(
        `The layer "${layer.name}" is split by image, so its tiles may overlap in another order.`,
        layer.at,
      );
  }
  return new Map(
    groups.flatMap((group) => {
      const palette = unpacked(group[0], conversion);
      return group.map((tile) => [tile, palette] as const);
    }),
  );
}

function leavesCell([x, y, width, height]: PixelRect, { map: { tileSize } }: Conversion): boolean {
  return x < 0 || x + width > tileSize[0] || y < -tileSize[1] || y + height > 0;
}

function groupByArt(tiles: readonly Tile[], conversion: Conversion): Tile[][] {
  const numbers = new Map<object, number>();
  const numberOf = (thing: object): number => numbers.get(thing) ?? numbers.set(thing, numbers.size).size - 1;
  const groups = new Map<string, Tile[]>();
  for (const tile of tiles) {
    const key = [numberOf(tile.tileset), numberOf(tile.image), artBox(tile, conversion)].join();
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(tile);
  }
  return [...groups.values()];
}

function unpacked(first: Tile, conversion: Conversion): Palette {
  const { tileset, image } = first;
  const texture = conversion.art.textureOf(first);
  return {
    name: tileset.grid ? tileset.name : tileName(first),
    texture,
    art: artBox(first, conversion),
    tiles: [...texture.frames.keys()].map((id) => tileset.tiles.get(Number(id))!),
    entry: (tile, flips) =>
      tile.tileset === tileset && tile.image === image
        ? { frame: texture.frames.get(String(tile.id))!, flips }
        : undefined,
  };
}

/** Tiles of unlike sizes share a cell that holds them all, and their flips are painted into the image. */
function packed(
  layer: TileLayer,
  shown: readonly Tile[],
  used: ReadonlyMap<number, Tile>,
  conversion: Conversion,
): Palette | undefined {
  const boxOf = (tile: Tile, flips = 0): number[] => artBox(tile, conversion, flips).map(Math.round);
  const alike = shown.every((tile) => boxOf(tile).join() === boxOf(shown[0]).join());
  // A turn is about the middle of the art, which a shared cell would move.
  if (!alike && [...used.keys()].some((gid) => flipsOf(gid, conversion) >= SIXTH_TURN)) return undefined;
  const variants = new Map<Tile, Set<number>>(shown.map((tile) => [tile, new Set([0])]));
  for (const [gid, tile] of alike ? [] : used)
    for (const each of [tile, ...framesOf(tile, conversion).map((frame) => frame.tile)])
      variants.get(each)!.add(flipsOf(gid, conversion));

  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [tile, flips] of variants) {
    for (const [x, y, width, height] of [...flips].map((each) => boxOf(tile, each)))
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x + width),
        Math.max(bottom, y + height),
      ];
  }
  const cell: Vec2 = [Math.max(1, right - left), Math.max(1, bottom - top)];
  const tilesets = [...new Set(shown.map(({ tileset }) => tileset))];
  const fits = ([x, y, width, height]: number[]): boolean =>
    x >= left && y >= top && x + width <= right && y + height <= bottom;
  const all = tilesets.flatMap(({ tiles }) => [...tiles.values()]).filter((tile) => fits(boxOf(tile)));
  conversion.spend('jsonValues', all.length);

  // The tiles that the layer does not use yet come along, if there is room.
  for (const tiles of [all, shown]) {
    const names = new Map<Tile, string>();
    const taken = new Set<string>();
    for (const tile of tiles) {
      const plain = tileName(tile).replace(/[#~@]/g, '-');
      names.set(tile, taken.has(plain) || /^(empty \d+)?$/.test(plain) ? `${plain}~${names.size}` : plain);
      taken.add(plain);
    }
    const frameOf = (tile: Tile, flips: number): string => names.get(tile) + (flips > 0 ? `@${flips}` : '');
    const patches = tiles.flatMap((tile) =>
      [...(variants.get(tile) ?? [0])].map((flips): TilePatch => {
        const [x, y, width, height] = boxOf(tile, flips);
        return { name: frameOf(tile, flips), tile, flips, to: [x - left, y - top, width, height] };
      }),
    );
    const name = tilesets.length === 1 ? tilesets[0].name : layer.name;
    const texture = conversion.art.pack(`${name}-packed`, patches, cell, layer.at);
    if (!texture) continue;
    const entry: Palette['entry'] = (tile, flips) => {
      const frame = texture.frames.get(frameOf(tile, alike ? 0 : flips));
      return frame === undefined ? undefined : { frame, flips: alike ? flips : 0 };
    };
    return { name, texture, art: [left, top, ...cell], tiles, entry };
  }
  return undefined;
}
