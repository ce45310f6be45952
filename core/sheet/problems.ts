import type { z } from 'zod';
import { plainJson, getPath, isJsonObject, objectAt, type Json, type JsonPath } from '../json/value';
import { polygonFault } from '../math/polygon';
import { sheetFrames } from './frames';
import { placeCount, savedTerrainSet, savedTerrainSets } from './terrain-sets';
import { ENGINE_KINDS, isSlotKind, readTerrain, slotMasks } from './terrain-slots';
import { dataTypesOf, sheetTiles, TILE_MEMBERS, type DataType } from './tiles';
import type { Sheet } from './types';

export interface SheetProblem {
  readonly message: string;
  /** In the file. */
  readonly path: JsonPath;
  readonly frame?: string;
  readonly terrainSet?: string;
}

const HOLDS: Record<DataType, (value: Json) => boolean> = {
  bool: (value) => typeof value === 'boolean',
  int: Number.isInteger,
  float: (value) => typeof value === 'number',
  text: (value) => typeof value === 'string',
  color: (value) => typeof value === 'string',
  file: (value) => typeof value === 'string',
};

/** What is wrong with the tiles and terrains of a sheet that opens. Each such part is left out of use, and kept. */
export function sheetProblems(sheet: Sheet): SheetProblem[] {
  const editor = objectAt(plainJson(sheet.editor));
  const misshapen = ['tiles', 'terrain_sets']
    .filter((key) => editor[key] !== undefined && !isJsonObject(editor[key]))
    .map((key) => ({ message: `"editor.${key}" must be an object, by name.`, path: ['editor', key] }));
  return [
    ...misshapen,
    ...tileProblems(sheet, objectAt(editor.tiles)),
    ...terrainProblems(sheet, objectAt(editor.terrain_sets)),
  ];
}

function faultOf(schema: z.ZodType, value: Json): string | undefined {
  const issue = schema.safeParse(value).error?.issues[0];
  return issue && [issue.path.join('.'), issue.message].filter(Boolean).join(': ');
}

function* tileProblems(sheet: Sheet, saved: Json): Generator<SheetProblem> {
  const frames = sheetFrames(sheet);
  const types = dataTypesOf(sheet);
  for (const [frame, tile] of sheetTiles(sheet)) {
    const at = (message: string, ...path: JsonPath): SheetProblem => ({
      message,
      frame,
      path: ['editor', 'tiles', frame, ...path],
    });
    if (!frames.has(frame)) yield at(`The sheet has properties for a tile "${frame}", but no such frame.`);
    if (!isJsonObject(getPath(saved, [frame])))
      yield at(`The properties of the tile "${frame}" must be an object.`);
    for (const [key, schema] of Object.entries(TILE_MEMBERS)) {
      const value = getPath(saved, [frame, key]);
      const fault = value === undefined ? undefined : faultOf(schema, value);
      if (fault) yield at(`The "${key}" of the tile "${frame}" is ignored (${fault}).`, key);
    }
    for (const [index, shape] of tile.collision.entries()) {
      const fault = shape.shape === 'polygon' && polygonFault(shape.points);
      if (fault)
        yield at(`A polygon of the tile "${frame}" ${fault}, so it does not collide.`, 'collision', index);
    }
    for (const [index, step] of tile.animation.entries())
      if (!frames.has(step.frame))
        yield at(
          `The animation of the tile "${frame}" names the missing frame "${step.frame}".`,
          'animation',
          index,
        );
    for (const [name, value] of Object.entries(tile.data)) {
      const type = types.get(name);
      if (type && !HOLDS[type](value))
        yield at(`The "${name}" of the tile "${frame}" is not of the type ${type}.`, 'data', name);
    }
  }
}

function* terrainProblems(sheet: Sheet, saved: Json): Generator<SheetProblem> {
  for (const [name, set] of Object.entries(objectAt(saved))) {
    const fault = faultOf(savedTerrainSet, set);
    if (fault)
      yield {
        message: `The terrain set "${name}" is ignored (${fault}).`,
        path: ['editor', 'terrain_sets', name],
      };
  }
  for (const [name, terrain] of Object.entries(sheet.terrains ?? {})) {
    const { kind, sprites } = terrain;
    const path = ['terrains', name];
    if (!isSlotKind(kind)) yield { message: `The terrain "${name}" is of the unknown kind "${kind}".`, path };
    else if (!readTerrain(terrain))
      yield { message: `The sprites of the terrain "${name}" must be a list of names.`, path };
    else if (
      ENGINE_KINDS.includes(kind) &&
      (sprites as string[]).filter(Boolean).length !== slotMasks(kind).length
    )
      yield {
        message: `The terrain "${name}" needs ${slotMasks(kind).length} sprites, or the engine refuses the sheet.`,
        path,
        terrainSet: name,
      };
  }
  for (const set of savedTerrainSets(sheet)) {
    const { name, tiles, terrains } = set;
    const isOwn = getPath(saved, [name]) !== undefined;
    const at = (message: string, frame: string): SheetProblem => ({
      message,
      terrainSet: name,
      path: isOwn ? ['editor', 'terrain_sets', name, 'tiles', frame] : ['terrains', name, 'sprites'],
    });
    for (const frame of new Set(tiles.map((tile) => tile.frame)))
      if (!sheetFrames(sheet).has(frame))
        yield at(`The terrain set "${name}" names the missing tile "${frame}".`, frame);
    for (const { frame, pattern } of tiles) {
      const unknown = pattern.slice(0, placeCount(set) + 1).find((terrain) => terrain > terrains.length);
      if (unknown)
        yield at(
          `The tile "${frame}" shows terrain ${unknown}, but the set "${name}" has ${terrains.length}.`,
          frame,
        );
    }
  }
}
