import type { Vec3 } from '../../../core/math';
import { fileKindOf, stemOf } from '../../../core/project';
import type { DocumentId } from '../../../core/protocol/features/documents';
import { sheetFrames, WHOLE_IMAGE } from '../../../core/sheet';
import type { Handle } from '../../../core/world';
import { request, useDocuments, useViewport, type DraggedAsset } from '../app';
import { loadImage, loadSheetOf } from './previews';

export function isPlaceable(path: string): boolean {
  return ['prefab', 'image'].includes(fileKindOf(path));
}

/** Adds a prefab's instance or an image's sprite, and answers with its id. A sliced image gives its first frame. */
export async function placeAsset(
  document: DocumentId,
  { path, frame }: DraggedAsset,
  position: Vec3,
  parent?: string,
): Promise<string> {
  if (fileKindOf(path) === 'prefab')
    return (await request('prefabs.place', { document, path, position, parent })).id;
  const [image, sheet] = await Promise.all([loadImage(path), loadSheetOf(path)]);
  const frames = sheet && sheetFrames(sheet);
  const [shown] = frame === undefined ? (frames?.keys() ?? []) : [frame];
  const [, , width, height] = frames?.get(shown) ?? WHOLE_IMAGE;
  const pixels = [Math.round(width * image.width), Math.round(height * image.height)] as const;
  const name = frame === undefined ? stemOf(path) : undefined;
  return request('edit.addSprite', { document, path, frame: shown, name, pixels, position, parent });
}

/** Places an asset on its parent or else in the middle of the view, and selects it. */
export async function addAsset(
  asset: DraggedAsset,
  parent?: Handle,
  { id, world, selection } = useDocuments().active!,
): Promise<void> {
  const position: Vec3 =
    parent === undefined ? [...useViewport().roundCentre, 0] : world.worldTransform(parent).position;
  selection.select([
    await placeAsset(id, asset, position, parent === undefined ? undefined : world.get(parent).id),
  ]);
}
