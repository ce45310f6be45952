import { collider, colliderPieces, kilnTilemap, type ColliderPiece } from '../../../core/components';
import { isJsonObject, type Json, type JsonPath } from '../../../core/json/value';
import { angle2d, transformPoint, type Transform3D, type Vec2, type Vec3 } from '../../../core/math';
import { pieceOutline, sizePiece } from '../../../core/components/collider-shapes';
import { solidTileOutlines } from '../../../core/play/physics/solid-tiles';
import { turn } from '../../../core/math/vector';
import { partsOf } from '../../../core/play/roster';
import { fieldWriter, tidy, type DragHandle, type GizmoProvider, type Outline } from '../../shell/app';

const SOLID = 0x5fe08a;
const SENSOR = 0xffc857;
const LEAST = 0.01;
/** Past this, outlines would hide the map and slow the viewport. */
const MAX_TILE_OUTLINES = 5000;

type Write = (path: JsonPath, value: Json) => Promise<unknown>;

/** One piece where physics will put it, with handles that size it. */
function describePiece(
  piece: ColliderPiece,
  pose: Transform3D,
  write: Write,
): { outline: Outline; handles: DragHandle[] } {
  const sized = sizePiece(piece, pose.scale);
  const angle = angle2d(pose);
  const [x, y, z] = pose.position;
  const colour = piece.sensor ? SENSOR : SOLID;
  const toWorld = (point: Vec2): Vec3 => {
    const [dx, dy] = turn(point, angle);
    return [x + dx, y + dy, z];
  };
  const centre = toWorld(sized.offset);
  const pointAlong = (axis: Vec2, reach: number): Vec3 => {
    const [dx, dy] = turn(axis, angle + sized.rotation);
    return [centre[0] + dx * reach, centre[1] + dy * reach, z];
  };

  /** A handle `reach` from the centre along one of the piece's own axes. `resize` gets the new reach. */
  const handle = (
    label: string,
    axis: Vec2,
    reach: number,
    resize: (reach: number) => Promise<unknown>,
  ): DragHandle => {
    const [dx, dy] = turn(axis, angle + sized.rotation);
    const position = pointAlong(axis, reach);
    return {
      label,
      colour,
      position,
      drag: (to) => resize((to[0] - centre[0]) * dx + (to[1] - centre[1]) * dy),
    };
  };
  const shift = (axis: Vec2, distance: number): Promise<unknown> => {
    const moved = turn(axis, sized.rotation);
    return write(
      ['offset'],
      [0, 1].map((i) => tidy(piece.offset[i] + (moved[i] * distance) / (pose.scale[i] || 1))),
    );
  };

  const handles: DragHandle[] = [];
  const [own, shown] = [piece.shape, sized.shape];
  if (own.shape === 'box' && shown.shape === 'box') {
    const sides = { right: [1, 0], top: [0, 1], left: [-1, 0], bottom: [0, -1] } as const;
    for (const [side, axis] of Object.entries(sides)) {
      const i = axis[0] === 0 ? 1 : 0;
      const half = shown.half_extents[i];
      handles.push(
        handle(`Collider ${side} edge`, axis, half, async (reach) => {
          // The opposite edge stays where it is.
          const next = Math.max(LEAST, (reach + half) / 2);
          await write(['shape', 'half_extents', i], tidy((own.half_extents[i] * next) / half));
          await shift(axis, next - half);
        }),
      );
    }
  } else if (own.shape !== 'box' && shown.shape !== 'box') {
    const { radius } = shown;
    const halfHeight = shown.shape === 'capsule' ? shown.half_height : 0;
    // At the centre, it would lie under the move gizmo.
    const bottom = pointAlong([0, -1], radius + halfHeight);
    handles.push(
      handle('Collider radius', [1, 0], radius, (reach) =>
        write(['shape', 'radius'], tidy((own.radius * Math.max(LEAST, reach)) / radius)),
      ),
      {
        label: 'Collider offset',
        shape: 'circle',
        colour,
        position: bottom,
        drag: (to) => shift(turn([to[0] - bottom[0], to[1] - bottom[1]], -angle - sized.rotation), 1),
      },
    );
    if (own.shape === 'capsule') {
      const along = sizePiece({ ...piece, shape: { ...own, half_height: 1 } }, pose.scale)
        .shape as typeof own;
      handles.push(
        handle('Collider height', [0, 1], radius + halfHeight, (reach) =>
          write(['shape', 'half_height'], tidy(Math.max(0, reach - radius) / along.half_height)),
        ),
      );
    }
  }
  return { outline: { points: pieceOutline(sized).map(toWorld), closed: true, colour }, handles };
}

/** `showAll` says whether entities that are not selected show theirs too. */
export function colliderGizmos(showAll: () => boolean): GizmoProvider[] {
  return [
    {
      type: collider.type,
      get always() {
        return showAll();
      },
      describe({ document, entity, pose }) {
        const pieces = partsOf(entity, collider.type).flatMap(([key, payload]) => {
          const write = fieldWriter(document, entity, key, 'Resize collider');
          const listed = isJsonObject(payload) && 'pieces' in payload;
          return colliderPieces(payload).map((piece, index) =>
            describePiece(piece, pose, (path, value) =>
              write(listed ? ['pieces', index, ...path] : path, value),
            ),
          );
        });
        return {
          outlines: pieces.map(({ outline }) => outline),
          handles: pieces.flatMap(({ handles }) => handles),
        };
      },
    },
    {
      type: kilnTilemap.type,
      get always() {
        return showAll();
      },
      describe({ entity, pose }) {
        // Merging reads the whole map, which every brush stroke should not have to pay for.
        const quads = showAll() ? solidTileOutlines(entity.components).slice(0, MAX_TILE_OUTLINES) : [];
        return {
          outlines: quads.map((quad) => ({
            points: quad.map(([x, y]) => transformPoint(pose, [x, y, 0])),
            closed: true,
            colour: SOLID,
          })),
        };
      },
    },
  ];
}
