import { burst, shape } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import type { Box } from '../model/parts';
import type { DrawContext } from './context';
import { shapeQuad } from './shape';

const RING = shape.read({ kind: 'ellipse', dashes: 24, stroke_width: 0.008 });
const SAMPLES = 12;

/** When highlighted, a ring shows how far the fastest particles fly. In play they are sprites of their own. */
export function drawBurst(payload: Json, context: DrawContext): void {
  if (!context.isHighlighted) return;
  const { texture, count, speed, spread, lifetime, size, tint, drag, layer } = burst.read(payload);
  // Speed falls as drag to the power of the time, so the distance is its integral.
  const seconds = drag > 0 && drag !== 1 ? (drag ** lifetime - 1) / Math.log(drag) : drag * lifetime;
  const reach = Math.abs(speed) * (1 + spread) * seconds;
  const [scaleX, scaleY] = context.pose.scale.map((factor) => Math.abs(factor) || 1);
  const square = (x: number, y: number, half: number): Box => [
    (x - half) / scaleX,
    (y + half) / scaleY,
    (x + half) / scaleX,
    (y - half) / scaleY,
  ];
  const ring = shapeQuad({ ...RING, stroke: [tint[0], tint[1], tint[2], 0.45] }, [1, 1, 1]);
  const { picture, rect } = context.frame(texture);
  const shown = Math.min(count, SAMPLES);
  const particles = Array.from({ length: shown }, (_, index) => {
    const [angle, distance] = [
      (index / shown) * Math.PI * 2,
      (reach * (index % 2 === 0 ? 0.8 : 0.55)) / (1 + spread),
    ];
    const box = square(Math.cos(angle) * distance, Math.sin(angle) * distance, size / 2);
    return { box, rect, picture, flags: 0, color: [tint[0], tint[1], tint[2], tint[3] * 0.5] as const };
  });
  context.add({
    kind: 'quads',
    layer,
    guide: true,
    quads: [{ ...ring, box: square(0, 0, reach) }, ...particles],
  });
}
