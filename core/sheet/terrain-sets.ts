/**
 * Terrain sets. A set names some terrains, and says of each of its tiles which terrain lies at each side and corner.
 * Kiln saves them under `editor.terrain_sets`. The sheet's own `terrains` are sets too, of one terrain each: those of
 * the engine, and the released `edge16` and `blob47`. A set that the engine could paint is also written there.
 */
import { z } from 'zod';
import {
  plainJson,
  getKey,
  isJsonArray,
  jsonEqual,
  objectAt,
  type Json,
  type JsonObject,
} from '../json/value';
import type { Vec2 } from '../math/transform';
import { withEditorKey } from './editor-section';
import { sheetFrames } from './frames';
import { readTerrain, slotTerrainOf } from './terrain-slots';
import { PLAIN_TILE, sheetTiles } from './tiles';
import type { Sheet } from './types';

/** A cell's corners in fractions of its box, clockwise. Side 0 runs from the first to the second. */
// prettier-ignore
export const CELL_SHAPES = {
  square: [[0, 0], [1, 0], [1, 1], [0, 1]],
  diamond: [[0.5, 0], [1, 0.5], [0.5, 1], [0, 0.5]],
  'pointy hexagon': [[0.5, 0], [1, 0.25], [1, 0.75], [0.5, 1], [0, 0.75], [0, 0.25]],
  'flat hexagon': [[0.75, 0], [1, 0.5], [0.75, 1], [0.25, 1], [0, 0.5], [0.25, 0]],
} as const satisfies Record<string, readonly Vec2[]>;
export type CellShape = keyof typeof CELL_SHAPES;

const terrainNumber = z.int().min(0).max(255);
const pattern = z.array(terrainNumber).readonly();

const settings = z.object({
  /** Which places count: corners, sides or both. */
  kind: z.enum(['corner', 'edge', 'mixed']),
  shape: z.enum(Object.keys(CELL_SHAPES) as CellShape[]).default('square'),
  /** A pattern names one by its number here, from 1. 0 is none. */
  terrains: z
    .array(z.object({ name: z.string(), color: z.string(), weight: z.number().nonnegative().optional() }))
    .max(255)
    .readonly(),
  /** What lies off the map: more of whatever is at its edge, or a terrain's number. */
  outside: z.union([z.literal('joined'), terrainNumber]).default('joined'),
  /** How a tile may be used besides as it is drawn. */
  transforms: z
    .array(z.enum(['flip_x', 'flip_y', 'turn']))
    .readonly()
    .default([]),
  /** Flips and turns only for the patterns that no tile has as it is drawn. */
  prefer_plain: z.boolean().default(true),
});

export const terrainSetSchema = settings.extend({
  name: z.string(),
  tiles: z
    .array(
      z.object({
        frame: z.string(),
        /** Side 0, the corner after it, side 1 and so on, and last the centre. A set with centres paints whole cells. */
        pattern,
        /** The tile's own, if it is not 1. */
        weight: z.number().nonnegative().optional(),
      }),
    )
    .readonly(),
});

export const savedTerrainSet = settings.extend({
  tiles: z.record(z.string(), z.union([pattern, z.array(pattern)])),
});

export type TerrainSet = z.infer<typeof terrainSetSchema>;
export type TerrainTile = TerrainSet['tiles'][number];

/** The sides and corners of a set's cells. It is also where a pattern has its centre. */
export function placeCount({ shape }: Pick<TerrainSet, 'shape'>): number {
  return CELL_SHAPES[shape].length * 2;
}

export function usesPlace({ kind }: Pick<TerrainSet, 'kind'>, place: number): boolean {
  return kind === 'mixed' || (kind === 'corner') === (place % 2 === 1);
}

/** Every set as it is written, with the tiles that the sheet lacks. For editing. */
export function savedTerrainSets(sheet: Sheet): TerrainSet[] {
  const own = objectAt(plainJson(sheet.editor?.terrain_sets));
  const sets = Object.entries(own).flatMap(([name, saved]): TerrainSet[] => {
    const { data } = savedTerrainSet.safeParse(saved);
    if (!data) return [];
    const tiles = Object.entries(objectAt(saved, ['tiles'])).flatMap(([frame, one]) => {
      const patterns = (isJsonArray(one) && isJsonArray(one[0]) ? one : [one]) as number[][];
      return patterns.map((places) => ({
        frame,
        pattern: Array.from({ length: placeCount(data) + 1 }, (_, place) => places[place] ?? 0),
      }));
    });
    return [{ ...data, name, tiles }];
  });
  const slotted = Object.entries(sheet.terrains ?? {}).filter(([name]) => !Object.hasOwn(own, name));
  return [...sets, ...slotted.flatMap(([name, terrain]) => readTerrain(terrain, name) ?? [])];
}

const setsBySheet = new WeakMap<Sheet, readonly TerrainSet[]>();

/** Every set, ready to paint with: its tiles exist, and have their weights. */
export function terrainSetsOf(sheet: Sheet): readonly TerrainSet[] {
  let sets = setsBySheet.get(sheet);
  if (!sets) {
    const weighed = (tile: TerrainTile): TerrainTile => {
      const { weight } = sheetTiles(sheet).get(tile.frame) ?? PLAIN_TILE;
      return weight === 1 ? tile : { ...tile, weight };
    };
    sets = savedTerrainSets(sheet).map((set) => ({
      ...set,
      tiles: set.tiles.filter(({ frame }) => sheetFrames(sheet).has(frame)).map(weighed),
    }));
    setsBySheet.set(sheet, sets);
  }
  return sets;
}

/** Replaces every set that can be read. Under `terrains` it leaves only what the engine accepts of them. */
export function withTerrainSets(sheet: Sheet, sets: readonly TerrainSet[]): Sheet {
  const replaced = new Set(savedTerrainSets(sheet).map(({ name }) => name));
  const others = <T>(record: Readonly<Record<string, T>> = {}): Map<string, T> =>
    new Map(Object.entries(record).filter(([name]) => !replaced.has(name)));
  const before = objectAt(sheet.editor?.terrain_sets);
  const [own, slotted] = [others(before), others(sheet.terrains)];
  for (const set of sets) {
    const slots = slotTerrainOf(set, sheetFrames(sheet));
    if (slots) slotted.set(set.name, slots);
    const same = slots && readTerrain(slots, set.name);
    if (!same || !jsonEqual(savedForm(same), savedForm(set)))
      own.set(set.name, { ...objectAt(getKey(before, set.name)), ...savedForm(set) });
  }
  const terrains = slotted.size > 0 ? Object.fromEntries(slotted) : undefined;
  return withEditorKey({ ...sheet, terrains }, 'terrain_sets', Object.fromEntries(own));
}

function savedForm(set: TerrainSet): JsonObject {
  const patterns = new Map<string, Json[]>();
  for (const { frame, pattern } of set.tiles) {
    const places = pattern[placeCount(set)] ? pattern : pattern.slice(0, placeCount(set));
    patterns.set(frame, [...(patterns.get(frame) ?? []), places]);
  }
  const tiles = [...patterns].map(([frame, all]) => [frame, all.length === 1 ? all[0] : all] as const);
  return { ...objectAt(plainJson(settings.parse(set) as Json)), tiles: Object.fromEntries(tiles) };
}
