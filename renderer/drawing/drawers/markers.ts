import { burst, camera, light } from '../../../core/components';
import { WHOLE_IMAGE } from '../../../core/sheet';
import type { Entity } from '../../../core/world';
import { PLACEHOLDER } from '../assets/generated';
import { Picture } from '../assets/picture';
import { PIXEL_SIZED, WHITE, type Part } from '../model/parts';
import { UNIT_BOX } from './quads';

/** Above every layer that a scene can name. */
const MARKER_LAYER = Number.MAX_VALUE;
/** How far the largest marker reaches from its entity, in pixels. */
export const MARKER_REACH = 11;

const CELL = 64;
/** SVG paths in a square of 24. */
const ICONS = [
  { color: '#c9cfdd', radius: 5, path: 'M12 6l6 6-6 6-6-6z' },
  { color: '#8fc7ff', radius: MARKER_REACH, path: 'M5.5 8.5h8.5v7h-8.5zM14 12l4.5-3v6z' },
  {
    color: '#ffd66b',
    radius: MARKER_REACH,
    path: 'M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M12 5v1.5M12 17.5v1.5M5 12h1.5M17.5 12h1.5M7 7l1 1M16 16l1 1M7 17l1-1M16 8l1-1',
  },
  { color: '#ff9fb8', radius: 8, path: 'M12 5l1.8 5.2L19 12l-5.2 1.8L12 19l-1.8-5.2L5 12l5.2-1.8z' },
];

const ART = Picture.paint(
  CELL * ICONS.length,
  CELL,
  (context) => {
    context.scale(CELL / 24, CELL / 24);
    context.lineJoin = context.lineCap = 'round';
    for (const { color, radius, path } of ICONS) {
      context.fillStyle = '#161922cc';
      context.fill(new Path2D('M.5 12a11.5 11.5 0 1 0 23 0a11.5 11.5 0 1 0-23 0'));
      context.strokeStyle = color;
      context.lineWidth = 17 / radius;
      context.stroke(new Path2D(path));
      context.translate(24, 0);
    }
  },
  true,
);

const [PLAIN, CAMERA, LIGHT, BURST] = ICONS.map(({ radius }, index): Part => ({
  kind: 'quads',
  layer: MARKER_LAYER,
  quads: [
    {
      box: [-radius, radius, radius, -radius],
      rect: [index / ICONS.length, 0, 1 / ICONS.length, 1],
      color: WHITE,
      flags: PIXEL_SIZED,
      picture: ART,
    },
  ],
}));

/** A group can be clicked at its origin, but its children are all that shows of it. */
export const GROUP_MARKER: Part = {
  kind: 'quads',
  layer: MARKER_LAYER,
  quads: [{ box: [-5, 5, 5, -5], rect: WHOLE_IMAGE, color: WHITE, flags: PIXEL_SIZED }],
};

export const MISSING_PREFAB: Part = {
  kind: 'quads',
  layer: 0,
  quads: [{ box: UNIT_BOX, rect: WHOLE_IMAGE, color: WHITE, flags: 0, picture: PLACEHOLDER }],
};

/** What stands for an entity that shows nothing. One with no place of its own has no marker. */
export function markerFor({ components, transform }: Entity, hasChildren: boolean): Part | undefined {
  if (Object.hasOwn(components, camera.type)) return CAMERA;
  if (Object.hasOwn(components, light.type)) return LIGHT;
  if (Object.hasOwn(components, burst.type)) return BURST;
  return transform && (hasChildren ? GROUP_MARKER : PLAIN);
}
