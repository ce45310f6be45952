/** The transform as the inspector shows it: three vectors, with the rotation in degrees. */
import { f } from '../../../core/components';
import { formatFloat32 } from '../../../core/json/number';
import { isJsonArray, numberOf, type Json, type JsonObject, type JsonPath } from '../../../core/json/value';
import {
  DEGREES,
  angle2d,
  eulerFromQuat,
  IDENTITY,
  quatFromEuler,
  tidyRotation,
  type Transform3D,
  type Vec3,
} from '../../../core/math';
import type { Entity } from '../../../core/world';
import { applyChange, type Change } from '../../shell/fields';

export const TRANSFORM_FIELDS = f.object({
  parent: f.entity({ required: true, doc: 'Choosing another keeps the entity where it is.' }),
  position: f.vector(3, { doc: 'Measured from the parent.' }),
  rotation: f.vector(3, { step: 1, doc: 'In degrees. A 2D entity turns about Z.' }),
  scale: f.vector(3, { default: [1, 1, 1] }),
  zLocked: f.boolean({ label: 'Lock Z', doc: 'Keeps the entity on its plane: no edit may change its Z.' }),
});

const shortest = (value: number): number => (Number.isInteger(value) ? value : Number(formatFloat32(value)));

function degreesOf(transform: Transform3D): number[] {
  const [x, y] = transform.rotation;
  const radians = x === 0 && y === 0 ? [0, 0, angle2d(transform)] : eulerFromQuat(transform.rotation);
  return radians.map((angle) => Math.round(angle * DEGREES * 1000) / 1000 + 0);
}

export function showTransform(transform: Transform3D = IDENTITY): JsonObject {
  const { position, scale, zLocked = false } = transform;
  return {
    position: position.map(shortest),
    rotation: degreesOf(transform),
    scale: scale.map(shortest),
    zLocked,
  };
}

/** The first entity, and for each shown value the first that differs from it: enough to tell which are mixed. */
export function representatives(entities: readonly Entity[]): Entity[] {
  const valuesOf = ({ transform = IDENTITY, parent }: Entity): unknown[] => {
    const { position, scale, zLocked = false } = transform;
    return [parent, zLocked, ...position, ...scale, ...degreesOf(transform)];
  };
  const first = entities.slice(0, 1).flatMap(valuesOf);
  let alike = [...first.keys()];
  return entities.filter((entity, index) => {
    if (index === 0) return true;
    const values = valuesOf(entity);
    if (alike.every((at) => values[at] === first[at])) return false;
    alike = alike.filter((at) => values[at] === first[at]);
    return true;
  });
}

/** The transform after a change to one shown value. The other parts keep their exact numbers. */
export function editTransform(transform: Transform3D, [part, axis]: JsonPath, change: Change): Transform3D {
  if (part === 'zLocked') return { ...transform, zLocked: change === true };
  const shown = showTransform(transform)[part] as readonly Json[];
  const next =
    typeof axis === 'number'
      ? shown.with(axis, applyChange(change, shown[axis]) ?? 0)
      : applyChange(change, shown);
  const numbers = (isJsonArray(next) ? next : (showTransform()[part] as readonly Json[])).map(
    (n) => numberOf(n) ?? 0,
  );
  const vector: Vec3 = [numbers[0], numbers[1], numbers[2]];
  if (part !== 'rotation') return { ...transform, [part]: vector };
  return {
    ...transform,
    rotation: tidyRotation(quatFromEuler([vector[0] / DEGREES, vector[1] / DEGREES, vector[2] / DEGREES])),
  };
}
