import { kilnOutline, type ComponentValue, type Rgba } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import type { Vec2 } from '../../../core/math/transform';
import { WHOLE_IMAGE } from '../../../core/sheet';
import { CLEAR, type Corners, type Quad, type ShapeStyle } from '../model/parts';
import type { DrawContext } from './context';
import { fillPolygon, regularPolygon, strokeLine } from './polygons';

const FILL_ALPHA = 0.196;
const SQUARE: Vec2[] = [
  [-0.5, 0.5],
  [0.5, 0.5],
  [0.5, -0.5],
  [-0.5, -0.5],
];
const CIRCLE = regularPolygon(64, [0, 0], 0.5);
/** A map pin whose tip is on the entity, in line widths. */
const PIN: Vec2[] = [[0, 0], ...regularPolygon(24, [0, 10], 5).filter(([, y]) => y > 7)];

const FLAT: ShapeStyle = {
  kind: 'rect',
  count: 0,
  stroke: CLEAR,
  strokeWidth: 0,
  cornerRadius: 0,
  blur: 0,
  dashes: 0,
  dashDuty: 1,
  sweepStart: 0,
  sweepTurns: 1,
  aspect: 1,
};

/** A faint fill, and a line over its own shadow so that it shows on any art. */
export function drawOutline(payload: Json, context: DrawContext): void {
  const value = kilnOutline.read(payload);
  if (context.mode === 'play' && !value.in_play) return;
  const { line_width: width, color, shape } = value;
  // Lines are worked out with the scale applied, so that they keep their width.
  const [scaleX, scaleY] = context.pose.scale.map((factor) => factor || 1);
  const scale: Vec2 = shape === 'point' ? [width, width] : [scaleX, scaleY];
  const points = pointsOf(value).map(([x, y]): Vec2 => [x * scale[0], y * scale[1]]);
  if (points.length === 0) return;

  const line = strokeLine(shape === 'path' ? points : [...points, points[0]], width);
  const dot = (centre: Vec2, radius: number): Corners[] =>
    fillPolygon(regularPolygon(12, centre, radius * width));
  const marks =
    shape === 'point'
      ? [...line, ...dot([0, 10 * width], 2)]
      : shape === 'polygon' || shape === 'path'
        ? [...line, ...dot(points[0], 2)]
        : line;
  const paint = (pieces: readonly Corners[], fill: Rgba, shift = 0): Quad[] =>
    pieces.map((piece) =>
      quadOf(
        piece.map(([x, y]): Vec2 => [(x + shift) / scaleX, (y - shift) / scaleY]),
        fill,
      ),
    );
  const [red, green, blue, alpha] = color;
  const quads = [
    ...paint(marks, [0, 0, 0, alpha], width / 2),
    ...paint(shape === 'path' ? [] : fillPolygon(points), [red, green, blue, alpha * FILL_ALPHA]),
    ...paint(marks, color),
  ];
  context.add({ kind: 'quads', layer: value.layer, quads });
}

function pointsOf({ shape, points }: ComponentValue<typeof kilnOutline>): readonly Vec2[] {
  return { rect: SQUARE, ellipse: CIRCLE, point: PIN, polygon: points, path: points }[shape];
}

function quadOf(corners: Corners, color: Rgba): Quad {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const box = [Math.min(...xs), Math.max(...ys), Math.max(...xs), Math.min(...ys)] as const;
  return { box, corners, rect: WHOLE_IMAGE, color, flags: 0, shape: FLAT };
}
