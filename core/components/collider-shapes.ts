import type { Json, JsonObject } from '../json/value';
import type { ColliderPiece } from './definitions/collider';
import { kilnOutline, polygonCollider } from './definitions';
import type { Vec2, Vec3 } from '../math/transform';
import { turn } from '../math/vector';

/** A piece in its entity's world position and angle, with the entity's world scale folded in. */
export interface SizedPiece {
  readonly offset: Vec2;
  readonly rotation: number;
  readonly shape: ColliderPiece['shape'];
}

/** Rapier cannot take a shape without an area. */
const LEAST_SIZE = 1e-4;

/** Shapes keep their kind: a circle takes the larger scale, and a capsule's radius the one across it. */
export function sizePiece({ shape, offset, rotation }: ColliderPiece, [sx, sy]: Vec3): SizedPiece {
  const [cos, sin] = turn([1, 0], rotation);
  const across = Math.hypot(cos * sx, sin * sy);
  const along = Math.hypot(sin * sx, cos * sy);
  const size = (length: number): number => Math.max(LEAST_SIZE, Math.abs(length));
  const placed = {
    offset: [offset[0] * sx, offset[1] * sy],
    rotation: Math.atan2(sin * sy, cos * sx),
  } as const;
  switch (shape.shape) {
    case 'box': {
      const [halfWidth, halfHeight] = shape.half_extents;
      return {
        ...placed,
        shape: { ...shape, half_extents: [size(halfWidth * across), size(halfHeight * along)] },
      };
    }
    case 'circle':
      return {
        ...placed,
        shape: { ...shape, radius: size(shape.radius * Math.max(Math.abs(sx), Math.abs(sy))) },
      };
    case 'capsule':
      return {
        ...placed,
        shape: {
          ...shape,
          radius: size(shape.radius * across),
          half_height: size(shape.half_height * along),
        },
      };
  }
}

const HALF_CIRCLE_STEPS = 16;

/** The outline of a sized piece, in the same space as its offset. */
export function pieceOutline({ shape, offset, rotation }: SizedPiece): Vec2[] {
  let points: Vec2[];
  if (shape.shape === 'box') {
    const [x, y] = shape.half_extents;
    points = [
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ];
  } else {
    const halfHeight = shape.shape === 'capsule' ? shape.half_height : 0;
    const top = Array.from({ length: HALF_CIRCLE_STEPS + 1 }, (_, step): Vec2 => {
      const [x, y] = turn([shape.radius, 0], (step / HALF_CIRCLE_STEPS) * Math.PI);
      return [x, y + halfHeight];
    });
    points = [...top, ...top.map(([x, y]): Vec2 => [-x, -y])];
  }
  return points.map((point) => turn(point, rotation)).map(([x, y]) => [x + offset[0], y + offset[1]]);
}

/** The points of a polygon collider, in its entity's space: its own, or else those of the outline beside it. */
export function polygonColliderShape(
  payload: Json | undefined,
  components: JsonObject,
): { readonly points: readonly Vec2[]; readonly open: boolean } {
  const { points, open } = polygonCollider.read(payload);
  const outline = kilnOutline.of(components);
  if (points.length > 0 || !outline || outline.shape === 'point') return { points, open };
  if (outline.shape === 'polygon' || outline.shape === 'path')
    return { points: outline.points, open: open || outline.shape === 'path' };
  const shape: ColliderPiece['shape'] =
    outline.shape === 'rect' ? { shape: 'box', half_extents: [0.5, 0.5] } : { shape: 'circle', radius: 0.5 };
  return { points: pieceOutline({ shape, offset: [0, 0], rotation: 0 }), open };
}
