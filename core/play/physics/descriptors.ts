import RAPIER from '@dimforge/rapier2d-compat';
import {
  collider,
  colliderPieces,
  type ColliderPiece,
  type ComponentValue,
  type rigidBody,
} from '../../components';
import { tilemapLayout } from '../../grid';
import type { Vec2, Vec3 } from '../../math/transform';
import type { Entity } from '../../world';
import { partsOf } from '../roster';
import { sizePiece, type SizedPiece } from '../../components/collider-shapes';
import { cellsOf, solidBlocks, solidTileOutlines, type Block } from './solid-tiles';

export type BodySettings = ComponentValue<typeof rigidBody>;
export type Layers = ColliderPiece['layers'];

/** A Rapier collider to be, placed in its entity's own position and angle. */
export interface ColliderPlan {
  readonly descriptor: RAPIER.ColliderDesc;
  readonly offset: Vec2;
  readonly rotation: number;
  readonly layers: Layers;
}

const ALL = 0xffffffff;
const EVERY_LAYER: Layers = { memberships: ALL, filter: ALL };

export function describeBody(settings: BodySettings): RAPIER.RigidBodyDesc {
  const type = {
    static: RAPIER.RigidBodyType.Fixed,
    dynamic: RAPIER.RigidBodyType.Dynamic,
    kinematic_position: RAPIER.RigidBodyType.KinematicPositionBased,
    kinematic_velocity: RAPIER.RigidBodyType.KinematicVelocityBased,
  }[settings.kind];
  const descriptor = new RAPIER.RigidBodyDesc(type)
    .setLinvel(settings.linear_velocity[0], settings.linear_velocity[1])
    .setAngvel(settings.lock_rotation ? 0 : settings.angular_velocity)
    .setGravityScale(settings.gravity_scale)
    .setLinearDamping(settings.linear_damping)
    .setAngularDamping(settings.angular_damping)
    .setCcdEnabled(settings.continuous_collision);
  return settings.lock_rotation ? descriptor.lockRotations() : descriptor;
}

export function planColliders(entity: Entity, scale: Vec3): ColliderPlan[] {
  const pieces = partsOf(entity, collider.type).flatMap(([, payload]) => colliderPieces(payload));
  const plans = pieces.map((piece) => planPiece(piece, scale));
  const tiles = planTiles(entity, scale);
  return tiles ? [...plans, tiles] : plans;
}

function planPiece(piece: ColliderPiece, scale: Vec3): ColliderPlan {
  const { shape, offset, rotation } = sizePiece(piece, scale);
  const { layers } = piece;
  const descriptor = describeShape(shape)
    .setSensor(piece.sensor)
    .setFriction(piece.friction)
    .setRestitution(piece.restitution);
  // A slippery or bouncy piece should be so against anything, which an average would halve.
  descriptor.setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min);
  descriptor.setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max);
  // Rapier's own groups have 16 bits, and the format's masks 32.
  if (layers.memberships !== ALL || layers.filter !== ALL) {
    descriptor.setActiveHooks(
      RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS | RAPIER.ActiveHooks.FILTER_INTERSECTION_PAIRS,
    );
  }
  return { descriptor, offset, rotation, layers };
}

function describeShape(shape: SizedPiece['shape']): RAPIER.ColliderDesc {
  if (shape.shape === 'box') return RAPIER.ColliderDesc.cuboid(shape.half_extents[0], shape.half_extents[1]);
  if (shape.shape === 'circle') return RAPIER.ColliderDesc.ball(shape.radius);
  return RAPIER.ColliderDesc.capsule(shape.half_height, shape.radius);
}

/** One collider for the whole map. */
function planTiles({ components }: Entity, [sx, sy]: Vec3): ColliderPlan | undefined {
  const layout = tilemapLayout(components);
  if (!layout || Math.abs(sx * sy * layout.cellSize[0] * layout.cellSize[1]) < 1e-8) return undefined;
  const blocks = solidBlocks(components);
  if (blocks.length === 0) return undefined;
  const descriptor =
    layout.kind === 'orthogonal'
      ? describeSquares(blocks, [layout.cellSize[0] * sx, -layout.cellSize[1] * sy])
      : describePolygons(solidTileOutlines(components), [sx, sy]);
  return { descriptor: descriptor.setFriction(1), offset: [0, 0], rotation: 0, layers: EVERY_LAYER };
}

/** Rapier's voxels know which edges lie inside, where a body would catch on the seam between two boxes. */
function describeSquares(blocks: readonly Block[], [width, height]: Vec2): RAPIER.ColliderDesc {
  const cells: number[] = [];
  for (const block of blocks) {
    for (const [column, row] of cellsOf(block))
      cells.push(width > 0 ? column : -1 - column, height > 0 ? row : -1 - row);
  }
  return RAPIER.ColliderDesc.voxels(new Int32Array(cells), { x: Math.abs(width), y: Math.abs(height) });
}

function describePolygons(outlines: readonly Vec2[][], [sx, sy]: Vec2): RAPIER.ColliderDesc {
  const shapes = outlines.map(
    (outline) =>
      new RAPIER.ConvexPolygon(new Float32Array(outline.flatMap(([x, y]) => [x * sx, y * sy])), false),
  );
  const origins = shapes.map(() => ({ x: 0, y: 0 }));
  return RAPIER.ColliderDesc.compound(
    shapes,
    origins,
    shapes.map(() => 0),
    RAPIER.CompoundFlags.FIX_INTERNAL_EDGES,
  );
}
