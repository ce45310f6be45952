import { kilnTilemap, valueGrid } from '../../../core/components';
import type { Reorientation } from '../../../core/grid';
import { reorientStamp, terrainFrames, withStamp, writeStamp, type Stamp } from '../../../core/tiles';
import { tileProperties } from '../../../core/sheet';
import { attempt, request, runAction, useDocuments } from '../../shell/app';
import { saveSheet } from '../../shell/assets/save-sheet';
import { useTiles } from './store';

/** The frames that the brush would paint. */
export function brushFrames(): string[] {
  const { brush, source } = useTiles();
  if (!brush) return [];
  if ('terrain' in brush) {
    const set = source?.terrains.get(brush.terrain);
    return set && brush.number !== 0 ? terrainFrames(set, brush.number ?? 1) : [];
  }
  const frames = brush.stamp.tiles.map((tile) => tile?.frame);
  return [...new Set(frames)].filter((frame): frame is string => !!frame);
}

export function brushIsSolid(): boolean {
  const solid = new Set(useTiles().solid);
  const frames = brushFrames();
  return frames.length > 0 && frames.every((frame) => solid.has(frame));
}

export async function toggleSolid(): Promise<void> {
  const { target, source, imagePath } = useTiles();
  const solid = kilnTilemap.of(target!.components)?.solid ?? [];
  // What the sheet makes solid keeps the shape that it has there.
  const frames = new Set(
    brushFrames().filter(
      (frame) => solid.includes(frame) || tileProperties(source?.sheet, frame).collision.length === 0,
    ),
  );
  if (frames.size === 0) return runAction('tileset.open', imagePath);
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

/** No stamp deletes the one of that name. */
export async function saveStamp(name: string, stamp?: Stamp): Promise<void> {
  const { imagePath, source, target, values } = useTiles();
  if (!values) return void (await saveSheet(imagePath!, withStamp(source!.sheet, name, stamp)));
  await request('edit.setField', {
    document: useDocuments().activeId!,
    entities: [target!.id!],
    component: valueGrid.type,
    label: stamp ? 'Save stamp' : 'Delete stamp',
    path: ['stamps', name],
    value: stamp && writeStamp(stamp),
  });
}
