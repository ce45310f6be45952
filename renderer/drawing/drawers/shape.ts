import { shape, type ComponentValue } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import type { Vec3 } from '../../../core/math/transform';
import { WHOLE_IMAGE } from '../../../core/sheet';
import { ADDITIVE, type Quad, type ShapeStyle } from '../model/parts';
import type { DrawContext } from './context';
import { UNIT_BOX } from './quads';

export function drawShape(payload: Json, context: DrawContext): void {
  const value = shape.read(payload);
  context.add({ kind: 'quads', layer: value.layer, quads: [shapeQuad(value, context.pose.scale)] });
}

export function shapeQuad(value: ComponentValue<typeof shape>, scale: Vec3): Quad & { shape: ShapeStyle } {
  return {
    box: UNIT_BOX,
    rect: WHOLE_IMAGE,
    color: value.fill,
    flags: value.blend === 'add' ? ADDITIVE : 0,
    shape: {
      kind: value.kind,
      count: value.count,
      stroke: value.stroke,
      strokeWidth: value.stroke_width,
      cornerRadius: value.corner_radius,
      blur: 0,
      dashes: value.dashes,
      dashDuty: value.dash_duty,
      sweepStart: value.sweep_start,
      sweepTurns: value.sweep_turns,
      aspect: Math.abs(scale[0] / scale[1]) || 1,
    },
  };
}
