import RAPIER from '@dimforge/rapier2d-compat';
import {
  collider,
  colliderPieces,
  oneWay,
  polygonCollider,
  tilemapCollider,
  type ColliderPiece,
  type ComponentValue,
  type rigidBody,
} from '../../components';
import {
  pieceOutline,
  polygonColliderShape,
  sizePiece,
  type SizedPiece,
} from '../../components/collider-shapes';
import { cellOutline } from '../../grid';
import { convexParts, polygonFault } from '../../math/polygon';
import type { Vec2, Vec3 } from '../../math/transform';
import type { Sheet } from '../../sheet';
import type { Entity } from '../../world';
import { partsOf } from '../roster';
import { withMatchingEdges } from './seams';
import { blockOutlines, cellsOf, tileSolids, type PlacedShape, type TileSolids } from './solid-tiles';

export type BodySettings = ComponentValue<typeof rigidBody>;
export type Layers = ColliderPiece['layers'];
/** The side from which a one-way collider holds. */
export type Side = ComponentValue<typeof oneWay>;
type Surface = Pick<ColliderPiece, 'friction' | 'restitution' | 'layers'> & { readonly sensor?: boolean };

/** A Rapier collider to be, placed in its entity's own position and angle. */
export interface ColliderPlan {
  readonly descriptor: RAPIER.ColliderDesc;
  readonly offset: Vec2;
  readonly rotation: number;
  readonly layers: Layers;
  /** No part of it lies further from its own origin. */
  readonly reach: number;
  readonly side?: Side;
}

type Form = Pick<ColliderPlan, 'descriptor' | 'reach'> & Partial<ColliderPlan>;

const ALL = 0xffffffff;
const GROUND: Surface = { friction: 1, restitution: 0, layers: { memberships: ALL, filter: ALL } };
/** A body sinks a little into a one-way tile, and would then catch on the side of a solid one beside it. */
const LEDGE_LIFT = 0.015;
/** Wide enough for a one-way slope. */
const FROM_ABOVE: Side = { normal: [0, 1], angle: Math.PI / 3 };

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

export function planColliders(entity: Entity, scale: Vec3, sheet: Sheet | undefined): ColliderPlan[] {
  const { components } = entity;
  const own = oneWay.of(components);
  const side = own && {
    ...own,
    normal: [own.normal[0] * Math.sign(scale[0]), own.normal[1] * Math.sign(scale[1])] as const,
  };

  const pieces = partsOf(entity, collider.type)
    .flatMap(([, payload]) => colliderPieces(payload))
    .map((piece) => {
      const sized = sizePiece(piece, scale);
      const reach = reachOf(pieceOutline({ ...sized, offset: [0, 0] }));
      return finish({ ...sized, descriptor: describeShape(sized.shape), reach, side }, piece);
    });
  const polygons = partsOf(entity, polygonCollider.type).flatMap(([, payload]) => {
    const shape = polygonColliderShape(payload, components);
    if (!shape.open && polygonFault(shape.points)) return [];
    return formsOf([{ ...shape, oneWay: false }], scale, side).map((form) =>
      finish(form, polygonCollider.read(payload)),
    );
  });
  const solids = tileSolids(components, sheet);
  const surface = tilemapCollider.of(components) ?? GROUND;
  const tiles = solids ? tileForms(solids, scale, side).map((form) => finish(form, surface)) : [];
  return [...pieces, ...polygons, ...tiles];
}

function finish(
  { descriptor, offset = [0, 0], rotation = 0, reach, side }: Form,
  surface: Surface,
): ColliderPlan {
  const { layers, sensor = false } = surface;
  descriptor.setSensor(sensor).setFriction(surface.friction).setRestitution(surface.restitution);
  // A slippery or bouncy piece should be so against anything, which an average would halve.
  descriptor.setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min);
  descriptor.setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max);
  // Rapier's own groups have 16 bits, and the format's masks 32.
  if (side || layers.memberships !== ALL || layers.filter !== ALL) {
    descriptor.setActiveHooks(
      RAPIER.ActiveHooks.FILTER_CONTACT_PAIRS | RAPIER.ActiveHooks.FILTER_INTERSECTION_PAIRS,
    );
  }
  return { descriptor, offset, rotation, layers, reach, side: sensor ? undefined : side };
}

function reachOf(points: readonly Vec2[]): number {
  return points.reduce((most, [x, y]) => Math.max(most, Math.hypot(x, y)), 0);
}

function describeShape(shape: SizedPiece['shape']): RAPIER.ColliderDesc {
  if (shape.shape === 'box') return RAPIER.ColliderDesc.cuboid(shape.half_extents[0], shape.half_extents[1]);
  if (shape.shape === 'circle') return RAPIER.ColliderDesc.ball(shape.radius);
  return RAPIER.ColliderDesc.capsule(shape.half_height, shape.radius);
}

function tileForms(solids: TileSolids, scale: Vec3, side: Side | undefined): Form[] {
  const { layout, blocks, shapes, isFull } = solids;
  const size: Vec2 = [layout.cellSize[0] * scale[0], -layout.cellSize[1] * scale[1]];
  if (Math.abs(size[0] * size[1]) < 1e-8) return [];
  const solid = (points: Vec2[]): PlacedShape => ({ points, open: false, oneWay: false });
  if (side || layout.kind !== 'orthogonal')
    return formsOf([...blockOutlines(solids).map(solid), ...shapes], scale, side);

  // Rapier hides a seam only inside one collider, so the full cells on the surface go with any slopes and boxes.
  const mixed = shapes.some(({ open, oneWay }) => !open && !oneWay);
  const isBuried = ([column, row]: Vec2): boolean =>
    [-1, 0, 1].every((dx) => [-1, 0, 1].every((dy) => isFull(column + dx, row + dy)));
  const squares: number[] = [];
  const surface: PlacedShape[] = [];
  for (const block of blocks) {
    for (const cell of cellsOf(block)) {
      if (mixed && !isBuried(cell)) surface.push(solid(cellOutline(layout, cell)));
      else squares.push(size[0] > 0 ? cell[0] : -1 - cell[0], size[1] > 0 ? cell[1] : -1 - cell[1]);
    }
  }
  const forms = formsOf(withMatchingEdges([...surface, ...shapes], layout.cellSize), scale, undefined);
  if (squares.length === 0) return forms;
  const descriptor = RAPIER.ColliderDesc.voxels(new Int32Array(squares), {
    x: Math.abs(size[0]),
    y: Math.abs(size[1]),
  });
  return [...forms, { descriptor, reach: Math.hypot(layout.columns * size[0], layout.rows * size[1]) }];
}

/** Closed shapes become one collider without seams. Each one-way part is its own, since a body may be above one and inside another. */
function formsOf(shapes: readonly PlacedShape[], [sx, sy]: Vec3, ownSide: Side | undefined): Form[] {
  const forms: Form[] = [];
  const joined: Vec2[][] = [];
  const polygon = (points: readonly Vec2[]): RAPIER.Shape =>
    new RAPIER.ConvexPolygon(new Float32Array(points.flat()), true);
  for (const shape of shapes) {
    const lift = shape.oneWay ? LEDGE_LIFT : 0;
    const points = shape.points.map(([x, y]): Vec2 => [x * sx, y * sy + lift]);
    const side = ownSide ?? (shape.oneWay ? FROM_ABOVE : undefined);
    const add = (part: RAPIER.Shape): unknown =>
      forms.push({ descriptor: new RAPIER.ColliderDesc(part), reach: reachOf(points), side });
    if (shape.open) {
      points.slice(1).forEach(([x, y], index) => {
        const [fromX, fromY] = points[index];
        if (x !== fromX || y !== fromY) add(new RAPIER.Segment({ x: fromX, y: fromY }, { x, y }));
      });
    } else if (side) convexParts(points).map(polygon).forEach(add);
    else joined.push(...convexParts(points));
  }
  if (joined.length === 0) return forms;
  const descriptor = RAPIER.ColliderDesc.compound(
    joined.map(polygon),
    joined.map(() => ({ x: 0, y: 0 })),
    joined.map(() => 0),
    RAPIER.CompoundFlags.FIX_INTERNAL_EDGES,
  );
  return [...forms, { descriptor, reach: reachOf(joined.flat()) }];
}
