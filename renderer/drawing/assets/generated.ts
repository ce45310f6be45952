import type { Sheet } from '../../../core/sheet';
import { BLOCK_TEXTURE } from '../../../core/voxel/builtin-blocks';
import { BLOCK_ART } from './block-art';
import { Picture } from './picture';

export interface Texture {
  readonly picture: Picture;
  readonly sheet?: Sheet;
}

function checker(cells: number, light: string, dark: string): Picture {
  return Picture.paint(cells * 8, cells * 8, (context) => {
    for (let index = 0; index < cells * cells; index++) {
      const [column, row] = [index % cells, Math.floor(index / cells)];
      context.fillStyle = (column + row) % 2 === 0 ? light : dark;
      context.fillRect(column * 8, row * 8, 8, 8);
    }
  });
}

function badge(context: OffscreenCanvasRenderingContext2D): void {
  for (const [radius, color] of [
    [31, '#2c3550'],
    [27, '#f4f1e8'],
    [12, '#f08a3c'],
  ] as const) {
    context.fillStyle = color;
    context.beginPath();
    context.arc(32, 32, radius, 0, Math.PI * 2);
    context.fill();
  }
}

/** Stands in for an image that cannot be shown. */
export const PLACEHOLDER = checker(4, '#e040c8', '#35203a');

/** The textures that name no file. */
export const GENERATED: ReadonlyMap<string, Texture> = new Map<string, Texture>([
  ['procedural:checkerboard', { picture: checker(4, '#e8e8ec', '#8b8f9c') }],
  ['procedural:white', { picture: checker(1, '#ffffff', '#ffffff') }],
  ['procedural:badge', { picture: Picture.paint(64, 64, badge, true) }],
  [BLOCK_TEXTURE, BLOCK_ART],
]);
