/**
 * The sheet is the tileset. What a tile is, beyond its pixels, is saved by its frame's name under `editor.tiles`, and
 * holds for every map. A member that cannot be read counts as absent, is reported by `sheetProblems`, and stays in
 * the file: `withTiles` writes only the members that it is given.
 */
import { z } from 'zod';
import { plainJson, getKey, isEmptyObject, objectAt, type Json, type JsonObject } from '../json/value';
import { polygonFault } from '../math/polygon';
import { withEditorKey } from './editor-section';
import type { Sheet } from './types';

const point = z.tuple([z.number(), z.number()]).readonly();
const rect = z.tuple([z.number(), z.number(), z.number().positive(), z.number().positive()]).readonly();
const data = z.custom<JsonObject>((value) => objectAt(value as Json) === value, 'expected an object');
const common = { one_way: z.boolean().optional(), data: data.optional() };

const shape = z.discriminatedUnion('shape', [
  z.object({ shape: z.literal('full'), ...common }),
  z.object({ shape: z.enum(['box', 'ellipse']), rect, ...common }),
  z.object({ shape: z.literal('polygon'), points: z.array(point).min(3).max(256).readonly(), ...common }),
  z.object({ shape: z.literal('line'), points: z.array(point).min(2).max(256).readonly(), ...common }),
]);

export const TILE_MEMBERS: Record<keyof TileProperties, z.ZodType> = {
  collision: z.array(shape).readonly(),
  animation: z.array(z.object({ frame: z.string(), seconds: z.number().nonnegative() })).readonly(),
  weight: z.number().nonnegative(),
  tags: z.array(z.string()).readonly(),
  data,
};

/**
 * In fractions of the frame, from its top left, +Y down. `full` is the map's cell, whatever the size of the art. A
 * slope is a polygon, and a `line` is open. A `one_way` shape stops only what comes from above.
 */
export type TileShape = z.infer<typeof shape>;

export interface TileProperties {
  readonly collision: readonly TileShape[];
  /** The frames that it shows in turn. A step of 0 seconds holds for good. */
  readonly animation: readonly { readonly frame: string; readonly seconds: number }[];
  /** How often a terrain or the random brush picks it. At 0, only if nothing else fits. */
  readonly weight: number;
  readonly tags: readonly string[];
  readonly data: JsonObject;
}

export const PLAIN_TILE: TileProperties = { collision: [], animation: [], weight: 1, tags: [], data: {} };
const FULL: readonly TileShape[] = [{ shape: 'full' }];

export const DATA_TYPES = ['bool', 'int', 'float', 'text', 'color', 'file'] as const;
export type DataType = (typeof DATA_TYPES)[number];

const tilesBySheet = new WeakMap<Sheet, ReadonlyMap<string, TileProperties>>();

/** The tiles that have any property, by name, as they are written: a self-crossing polygon is among them. */
export function sheetTiles(sheet: Sheet): ReadonlyMap<string, TileProperties> {
  let tiles = tilesBySheet.get(sheet);
  if (!tiles) {
    const read = (saved: Json): TileProperties => {
      const members = Object.entries(TILE_MEMBERS).flatMap(([key, schema]) => {
        const { data } = schema.safeParse(objectAt(saved)[key]);
        return data === undefined ? [] : [[key, data] as const];
      });
      return { ...PLAIN_TILE, ...Object.fromEntries(members) };
    };
    const saved = Object.entries(objectAt(plainJson(sheet.editor?.tiles)));
    tilesBySheet.set(sheet, (tiles = new Map(saved.map(([name, tile]) => [name, read(tile)]))));
  }
  return tiles;
}

/** The part of a map's `kiln.tilemap` that speaks of tiles. */
export interface MapTileOptions {
  readonly solid?: readonly string[];
  readonly animations?: Readonly<Record<string, TileProperties['animation']>>;
}

/** What a tile is on one map: what the sheet says, unless the map says otherwise. Unsound shapes are left out. */
export function tileProperties(
  sheet: Sheet | undefined,
  frame: string,
  map?: MapTileOptions,
): TileProperties {
  const tile = (sheet && sheetTiles(sheet).get(frame)) ?? PLAIN_TILE;
  const collision = map?.solid?.includes(frame)
    ? FULL
    : tile.collision.filter((each) => each.shape !== 'polygon' || !polygonFault(each.points));
  return { ...tile, collision, animation: getKey(map?.animations ?? {}, frame) ?? tile.animation };
}

/** Sets the members that `change` answers, on each of `frames`. One that has its default is not saved. */
export function withTiles(
  sheet: Sheet,
  frames: Iterable<string>,
  change: (tile: TileProperties, frame: string) => Partial<TileProperties>,
): Sheet {
  const saved = new Map(Object.entries(objectAt(sheet.editor?.tiles)));
  for (const frame of frames) {
    const members = new Map(Object.entries(objectAt(saved.get(frame))));
    for (const [key, value] of Object.entries(change(sheetTiles(sheet).get(frame) ?? PLAIN_TILE, frame))) {
      if (typeof value === 'number' ? value === 1 : isEmptyObject(value)) members.delete(key);
      else members.set(key, plainJson(value as Json)!);
    }
    if (members.size > 0) saved.set(frame, Object.fromEntries(members));
    else saved.delete(frame);
  }
  return withEditorKey(sheet, 'tiles', Object.fromEntries(saved));
}

/** The type of each name in the tiles' `data`: as `editor.data_types` declares it, or else as its values suggest. */
export function dataTypesOf(sheet: Sheet): Map<string, DataType> {
  const types = new Map<string, DataType>();
  for (const [name, type] of Object.entries(objectAt(sheet.editor?.data_types))) {
    const known = DATA_TYPES.find((other) => other === type);
    if (known) types.set(name, known);
  }
  for (const tile of sheetTiles(sheet).values()) {
    for (const [name, value] of Object.entries(tile.data)) {
      if (types.has(name) || typeof value === 'object') continue;
      types.set(name, typeof value === 'boolean' ? 'bool' : typeof value === 'number' ? 'float' : 'text');
    }
  }
  return types;
}

export function withDataTypes(sheet: Sheet, types: Iterable<readonly [string, DataType]>): Sheet {
  return withEditorKey(sheet, 'data_types', Object.fromEntries(types));
}
