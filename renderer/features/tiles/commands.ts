import { kilnTilemap } from '../../../core/components';
import type { Reorientation } from '../../../core/grid';
import { reorientStamp, type Terrain } from '../../../core/tiles';
import { writeSheet } from '../../../core/sheet';
import { attempt, request, useDocuments } from '../../shell/app';
import type { TileSheet } from './store';
import { useTiles } from './store';

/** The frames that the brush would paint. */
export function brushFrames(): string[] {
  const { brush, source } = useTiles();
  if (!brush) return [];
  const frames =
    'stamp' in brush
      ? brush.stamp.tiles.map((tile) => tile?.frame)
      : source?.terrains.get(brush.terrain)?.sprites;
  return [...new Set(frames)].filter((frame): frame is string => !!frame);
}

export function brushIsSolid(): boolean {
  const solid = new Set(useTiles().solid);
  const frames = brushFrames();
  return frames.length > 0 && frames.every((frame) => solid.has(frame));
}

export async function toggleSolid(): Promise<void> {
  const { target, solid } = useTiles();
  const frames = new Set(brushFrames());
  const others = solid.filter((frame) => !frames.has(frame));
  await attempt('edit.setField', {
    document: useDocuments().activeId!,
    entities: [target!.id!],
    component: kilnTilemap.type,
    label: brushIsSolid() ? 'Make tiles passable' : 'Make tiles solid',
    path: ['solid'],
    value: brushIsSolid() ? others : [...others, ...frames].sort(),
  });
}

export function changeStamp(how: Reorientation): void {
  const tiles = useTiles();
  if (tiles.brush && 'stamp' in tiles.brush)
    tiles.brush = { stamp: reorientStamp(tiles.layout!, how, tiles.brush.stamp) };
}

/** Terrains live in the sheet, so every map of that image has them. No `next` removes one. */
export function saveTerrain(
  { sheet, sheetPath }: TileSheet,
  previousName: string | undefined,
  next?: readonly [name: string, terrain: Terrain],
): Promise<void> {
  const kept = Object.entries(sheet.terrains ?? {}).filter(([name]) => name !== previousName);
  const terrains = Object.fromEntries(next ? [...kept, next] : kept);
  return request('files.write', { path: sheetPath, text: writeSheet({ ...sheet, terrains }) });
}
