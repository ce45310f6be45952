import { PNG } from 'pngjs';
import type { Vec2, Vec3 } from '../../core/math/transform';
import type { View2D } from '../../renderer/drawing';
import type { Files, Rgb } from './easel';

export const RED: Rgb = [255, 0, 0];
export const GREEN: Rgb = [0, 255, 0];
export const BLUE: Rgb = [0, 0, 255];
export const YELLOW: Rgb = [255, 255, 0];
export const WHITE: Rgb = [255, 255, 255];
export const BLACK: Rgb = [0, 0, 0];
export const PLACEHOLDER: Rgb = [0xe0, 0x40, 0xc8];

/** Ten units across, twenty pixels to a unit, with the origin in the middle. */
export const VIEW: View2D = { centre: [0, 0], pixelsPerUnit: 20, width: 200, height: 200 };

export function pixelOf(x: number, y: number): Vec2 {
  return [100 + x * 20, 100 - y * 20];
}

export const is =
  (wanted: Rgb) =>
  (color: Rgb): boolean =>
    color.every((value, channel) => Math.abs(value - wanted[channel]) <= 2);
export const isDrawn = (color: Rgb): boolean => !is(BLACK)(color);

export function png(rows: readonly (readonly Rgb[])[]): Buffer {
  const image = new PNG({ width: rows[0].length, height: rows.length });
  image.data.set(rows.flat().flatMap((color) => [...color, 255]));
  return PNG.sync.write(image);
}

const cube = (sprite: string): object => ({
  faces: { top: { sprite, size: [1, 1] }, south: { sprite, size: [1, 1] } },
});

export const FILES: Files = {
  'four.png': png([
    [RED, GREEN],
    [BLUE, YELLOW],
  ]),
  'four.sheet': {
    format_version: 1,
    grid: { columns: 2, rows: 2, names: ['red', 'green', 'blue', 'yellow'] },
  },
  'white.png': png([[WHITE]]),
  'blocks.tileset': {
    format_version: 1,
    tiles: { red: cube('four.png#red'), green: cube('four.png#green') },
  },
};

interface Pose {
  readonly at?: Vec3;
  readonly scale?: Vec3;
  readonly rotation?: readonly number[];
}

/** An entity as a file has it. Component types get the `sindri.` prefix unless they begin with `kiln.`. */
export function entity(
  id: string,
  components: Record<string, object>,
  { at, scale, rotation, ...rest }: Pose & Record<string, unknown> = {},
): object {
  const named = Object.entries(components).map(([type, payload]) => [
    type.startsWith('kiln.') ? type : `sindri.${type}`,
    payload,
  ]);
  return {
    id,
    transform_3d: { position: at, scale, rotation },
    components: Object.fromEntries(named),
    ...rest,
  };
}

export function tilemap(columns: number, tiles: readonly (number | null)[], rest: object = {}): object {
  return {
    texture: 'four.png',
    palette: ['red', 'green', 'blue', 'yellow'],
    columns,
    rows: tiles.length / columns,
    tiles,
    ...rest,
  };
}
