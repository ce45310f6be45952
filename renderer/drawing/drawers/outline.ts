import { kilnOutline, type ComponentValue, type Rgba } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import { distance2d, type Vec2 } from '../../../core/math';
import { WHOLE_IMAGE } from '../../../core/sheet';
import { CLEAR, type Corners, type Quad, type ShapeStyle } from '../model/parts';
import type { DrawContext } from './context';
import { boxAround, fillPolygon, regularPolygon } from './polygons';

type Stroke = readonly [from: Vec2, to: Vec2, thickness: number];

const FILL_ALPHA = 0.196;
const SQUARE: Vec2[] = [
  [-0.5, 0.5],
  [0.5, 0.5],
  [0.5, -0.5],
  [-0.5, -0.5],
];
const CIRCLE = regularPolygon(48, [0, 0], 0.5);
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
  if (context.mode !== 'edit' && !value.in_play) return;
  const { line_width: width, color, shape } = value;
  // Lines are worked out with the scale applied, so that they keep their width.
  const [scaleX, scaleY] = context.pose.scale.map((factor) => factor || 1);
  const scale: Vec2 = shape === 'point' ? [width, width] : [scaleX, scaleY];
  const points = pointsOf(value).map(([x, y]): Vec2 => [x * scale[0], y * scale[1]]);
  if (points.length === 0) return;

  const along = shape === 'path' ? points : [...points, points[0]];
  const strokes = along.slice(1).map((to, index): Stroke => [along[index], to, width]);
  const dot: Vec2 = shape === 'point' ? [0, 10 * width] : points[0];
  if (shape !== 'rect' && shape !== 'ellipse') strokes.push([dot, dot, 4 * width]);

  const own = (corners: Corners, shift = 0): Corners =>
    corners.map(([x, y]) => [(x + shift) / scaleX, (y - shift) / scaleY]);
  const line = (paint: Rgba, shift = 0): Quad[] =>
    (width > 0 ? strokes : []).map(([from, to, thickness]) => {
      // A rounded shape smooths its own edge, in a quad that leaves half a thickness of room for that.
      const aspect = distance2d(from, to) / thickness + 1;
      return {
        ...quadOf(own(boxAround(from, to, thickness), shift), paint),
        rect: [-0.5 / aspect, -0.5, 1 + 1 / aspect, 2],
        shape: { ...FLAT, cornerRadius: 0.5, aspect },
      };
    });
  const [red, green, blue, alpha] = color;
  const inside = shape === 'path' ? [] : fillPolygon(points);
  const quads = [
    ...line([0, 0, 0, alpha], width / 2),
    ...inside.map((piece) => quadOf(own(piece), [red, green, blue, alpha * FILL_ALPHA])),
    ...line(color),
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
