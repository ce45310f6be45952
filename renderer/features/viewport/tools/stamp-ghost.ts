import { kilnSprite, sprite } from '../../../../core/components';
import { readDocument } from '../../../../core/document';
import { pixelsPerUnit } from '../../../../core/edit';
import type { Vec2, Vec3 } from '../../../../core/math';
import { fileKindOf } from '../../../../core/project';
import { sheetAnchor, sheetFrames, WHOLE_IMAGE } from '../../../../core/sheet';
import { useProject, type DraggedAsset } from '../../../shell/app';
import { bytesOf, loadImage, loadSheetOf } from '../../../shell/assets/previews';
import type { Pen } from '../../../shell/tools/pen';
import type { ToolContext } from '../../../shell/tools/tool';

/** The picture under the stamp tool's pointer. */
export interface Ghost {
  readonly image: ImageBitmap;
  /** In the image's pixels. */
  readonly rect: readonly [x: number, y: number, width: number, height: number];
  readonly anchor: Vec2;
  /** In world units, unless it follows from the pixels. */
  readonly size?: Vec2;
}

/** An image's frame, or the sprite on a prefab's root. */
export async function loadGhost({ path, frame }: DraggedAsset): Promise<Ghost | undefined> {
  if (fileKindOf(path) === 'prefab') return ghostOfPrefab(path);
  const [image, sheet] = await Promise.all([loadImage(path), loadSheetOf(path)]);
  const frames = sheet && sheetFrames(sheet);
  const [name] = frame === undefined ? (frames?.keys() ?? []) : [frame];
  const [x, y, across, down] = frames?.get(name) ?? WHOLE_IMAGE;
  const { width, height } = image;
  return {
    image,
    rect: [x * width, y * height, across * width, down * height],
    anchor: sheetAnchor(sheet ?? {}),
  };
}

async function ghostOfPrefab(file: string): Promise<Ghost | undefined> {
  const { entities } = readDocument(await bytesOf(file), { file }).document;
  const root = entities.find(({ parent }) => parent === undefined);
  const texture = root && sprite.of(root.components)?.texture;
  const asset = texture ? useProject().index.resolveTexture(texture, file) : undefined;
  const ghost = asset && fileKindOf(asset.path) === 'image' ? await loadGhost(asset) : undefined;
  if (!root || !ghost) return undefined;
  const [width, height] = root.transform?.scale ?? [1, 1];
  return { ...ghost, size: [width, height], anchor: kilnSprite.of(root.components)?.pivot ?? ghost.anchor };
}

export function drawGhost(
  { world, projection }: ToolContext,
  { canvas }: Pen,
  ghost: Ghost,
  position: Vec3,
): void {
  const { image, rect, anchor, size } = ghost;
  const point = projection.toScreen(position);
  if (!point) return;
  const perUnit = pixelsPerUnit(world.header.metadata);
  const [width, height] = size ?? [rect[2] / perUnit, rect[3] / perUnit];
  const zoom = projection.pixelsPerUnitAt(position);
  canvas.save();
  Object.assign(canvas, { globalAlpha: 0.65, imageSmoothingEnabled: false });
  canvas.transform(width * zoom, 0, 0, height * zoom, ...point);
  canvas.drawImage(image, ...rect, -anchor[0], -anchor[1], 1, 1);
  canvas.restore();
}
