import { isJsonArray, isJsonObject, objectAt, type Json } from '../json/value';
import { withEditorKey } from './editor-section';
import type { Sheet } from './types';

/** Makes tile properties, animations and terrain sets follow their frames. One renamed to undefined leaves them. */
export function withTilesRenamed(sheet: Sheet, renamed: (frame: string) => string | undefined): Sheet {
  const byNewName = (record: Json | undefined, change = (value: Json): Json => value): Json | undefined =>
    isJsonObject(record)
      ? Object.fromEntries(
          Object.entries(record).flatMap(([frame, value]) => {
            const name = renamed(frame);
            return name === undefined ? [] : [[name, change(value)] as const];
          }),
        )
      : record;
  const step = (saved: Json): Json[] => {
    if (!isJsonObject(saved) || typeof saved.frame !== 'string') return [saved];
    const frame = renamed(saved.frame);
    return frame === undefined ? [] : [{ ...saved, frame }];
  };
  const tiles = byNewName(sheet.editor?.tiles, (tile) =>
    isJsonObject(tile) && isJsonArray(tile.animation)
      ? { ...tile, animation: tile.animation.flatMap(step) }
      : tile,
  );
  const sets = Object.entries(objectAt(sheet.editor?.terrain_sets)).map(
    ([name, set]) =>
      [name, isJsonObject(set) && set.tiles ? { ...set, tiles: byNewName(set.tiles)! } : set] as const,
  );
  const result = withEditorKey(sheet, 'tiles', tiles);
  return sets.length > 0 ? withEditorKey(result, 'terrain_sets', Object.fromEntries(sets)) : result;
}
