/** Where the objects of a map lie. Tiled turns a tile object about its bottom left, and any other about its top left. */
import { angle2d, DEGREES, turn, type Vec2 } from '../../math';
import { anchorDirection } from '../../ui';
import { placed } from '../level/cells';
import type { Corners, Shape, Text } from '../level/model';
import { flippedGid, hexColor, rounded, type Geometry } from './format';
import type { MapFrame } from './frame';

const FONTS: Readonly<Record<string, string>> = { 'builtin:serif': 'serif', 'builtin:mono': 'monospace' };
const NO_SIZE = { width: 0, height: 0, rotation: 0 };

export function pointGeometry(frame: MapFrame, point: Vec2, radians: number): Geometry {
  return {
    ...frame.objectPoint(frame.pixel(point)),
    ...NO_SIZE,
    rotation: rounded(-radians * DEGREES),
    point: true,
  };
}

/** A mirrored picture is flipped on whichever axis leaves it least turned. */
export function tileGeometry(frame: MapFrame, corners: Corners, gid: number): Geometry {
  const [origin, right, below] = corners.map((corner) => frame.pixel(corner));
  const [across, down] = [right, below].map(([x, y]): Vec2 => [x - origin[0], y - origin[1]]);
  const mirrored = across[0] * down[1] - across[1] * down[0] < 0;
  const flipX = mirrored && across[0] < 0;
  const flipY = mirrored && !flipX;
  const [x, y] = [0, 1].map((axis) => origin[axis] + (flipX ? across[axis] : 0) + (flipY ? 0 : down[axis]));
  const sign = flipX ? -1 : 1;
  return {
    ...frame.objectPoint([x, y]),
    width: rounded(Math.hypot(...across)),
    height: rounded(Math.hypot(...down)),
    rotation: rounded(Math.atan2(sign * across[1], sign * across[0]) * DEGREES),
    gid: flippedGid(gid, Number(flipX) + 2 * Number(flipY)),
  };
}

function boxGeometry(frame: MapFrame, centre: Vec2, [width, height]: Vec2, radians: number): Geometry {
  const [x, y] = turn([-width / 2, height / 2], radians);
  return {
    ...frame.objectPoint(frame.pixel([centre[0] + x, centre[1] + y])),
    width: rounded(width * frame.density),
    height: rounded(height * frame.density),
    rotation: rounded(-radians * DEGREES),
  };
}

export function shapeGeometry(frame: MapFrame, { kind, centre, size, rotation, points }: Shape): Geometry {
  if (kind === 'point' || points.length === 0) return pointGeometry(frame, centre, rotation);
  // An isometric map would shear a box.
  if ((kind === 'rect' || kind === 'ellipse') && frame.grid.orientation !== 'isometric')
    return { ...boxGeometry(frame, centre, size, rotation), ...(kind === 'ellipse' && { ellipse: true }) };
  const origin = frame.objectPoint(frame.pixel(centre));
  const relative = points
    .map((point) => frame.objectPoint(frame.pixel(point)))
    .map(({ x, y }) => ({ x: rounded(x - origin.x), y: rounded(y - origin.y) }));
  return { ...origin, ...NO_SIZE, ...(kind === 'path' ? { polyline: relative } : { polygon: relative }) };
}

/** Without its font a text's size is unknown, so it gets a roomy box and is aligned in that as it is anchored. */
export function textGeometry(frame: MapFrame, { entity, style }: Text): Geometry {
  const values = [...style.values];
  const written = style.text.replaceAll('{}', (mark) => String(values.shift() ?? mark));
  const text = { as_written: written, upper: written.toUpperCase(), lower: written.toLowerCase() }[
    style.case
  ];
  const lines = text.split('\n');
  const scale = Math.abs(entity.pose.scale[1]);
  const wrap = style.wrap !== 'none' && style.bounds[0] > 0;
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 1) * style.font_size;
  const width = wrap ? style.bounds[0] : longest;
  const height = lines.length * Math.ceil(longest / width) * style.font_size * 1.5;
  const [x, y] = anchorDirection(style.anchor);
  const centre = placed(entity, [(-x * width) / 2, (-y * height) / 2]);
  return {
    ...boxGeometry(frame, centre, [width * scale, height * scale], angle2d(entity.pose)),
    text: {
      ...{ text, wrap, bold: style.bold, italic: style.italic, color: hexColor(style.color) },
      fontfamily: FONTS[style.font] ?? 'sans-serif',
      pixelsize: Math.max(Math.round(style.font_size * scale * frame.density), 1),
      halign: ['left', 'center', 'right'][x + 1],
      valign: ['bottom', 'center', 'top'][y + 1],
    },
  };
}
