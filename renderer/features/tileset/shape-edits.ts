// The edits of a collision shape. Points are fractions of the frame.
import type { Vec2 } from '../../../core/math';
import { shapeOutline, type TileShape } from '../../../core/sheet';

const polygon = (...at: number[]): TileShape => ({
  shape: 'polygon',
  points: at.flatMap((x, index): Vec2[] => (index % 2 === 0 ? [[x, at[index + 1]]] : [])),
});

export const PRESETS: readonly { readonly label: string; readonly shapes: readonly TileShape[] }[] = [
  { label: 'No collision', shapes: [] },
  { label: 'Full cell', shapes: [{ shape: 'full' }] },
  { label: 'Lower half', shapes: [{ shape: 'box', rect: [0, 0.5, 1, 0.5] }] },
  { label: 'Upper half', shapes: [{ shape: 'box', rect: [0, 0, 1, 0.5] }] },
  { label: 'One-way ledge', shapes: [{ shape: 'box', rect: [0, 0, 1, 0.25], one_way: true }] },
  { label: 'Slope up', shapes: [polygon(1, 0, 1, 1, 0, 1)] },
  { label: 'Slope down', shapes: [polygon(0, 0, 1, 1, 0, 1)] },
  { label: 'Gentle slope up, foot', shapes: [polygon(1, 0.5, 1, 1, 0, 1)] },
  { label: 'Gentle slope up, top', shapes: [polygon(0, 0.5, 1, 0, 1, 1, 0, 1)] },
  { label: 'Gentle slope down, top', shapes: [polygon(0, 0, 1, 0.5, 1, 1, 0, 1)] },
  { label: 'Gentle slope down, foot', shapes: [polygon(0, 0.5, 1, 1, 0, 1)] },
  { label: 'Ceiling slope up', shapes: [polygon(0, 0, 1, 0, 0, 1)] },
  { label: 'Ceiling slope down', shapes: [polygon(0, 0, 1, 0, 1, 1)] },
];

/** Undefined if it would have no area. */
export function rectBetween(a: Vec2, b: Vec2): readonly [number, number, number, number] | undefined {
  const [width, height] = [Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])];
  return width * height > 0 ? [Math.min(a[0], b[0]), Math.min(a[1], b[1]), width, height] : undefined;
}

/** The points by which a shape is reshaped. */
export function handlesOf(shape: TileShape): readonly Vec2[] {
  return shapeOutline('rect' in shape ? { shape: 'box', rect: shape.rect } : shape);
}

export function withHandle(shape: TileShape, index: number, to: Vec2): TileShape {
  if ('points' in shape) return { ...shape, points: shape.points.with(index, to) };
  const rect = rectBetween(handlesOf(shape)[(index + 2) % 4], to);
  return rect ? { ...shape, shape: shape.shape === 'full' ? 'box' : shape.shape, rect } : shape;
}

export function shifted(shape: TileShape, [right, down]: Vec2): TileShape {
  if ('points' in shape) return { ...shape, points: shape.points.map(([x, y]) => [x + right, y + down]) };
  return 'rect' in shape
    ? { ...shape, rect: [shape.rect[0] + right, shape.rect[1] + down, shape.rect[2], shape.rect[3]] }
    : shape;
}
