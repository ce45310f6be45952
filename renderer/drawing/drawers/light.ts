import { light } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import { normaliseQuat, rotateVector } from '../../../core/math';
import type { DrawContext } from './context';

export function drawLight(payload: Json, context: DrawContext): void {
  const { kind, color, intensity, range, inner_angle, outer_angle } = light.read(payload);
  const { position, rotation } = context.pose;
  context.addLight({
    kind,
    position,
    direction: rotateVector(normaliseQuat(rotation), [0, 0, -1]),
    color: [color[0] * intensity, color[1] * intensity, color[2] * intensity],
    range,
    innerAngle: inner_angle,
    outerAngle: outer_angle,
  });
}
