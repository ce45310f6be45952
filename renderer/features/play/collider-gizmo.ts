import { ref } from 'vue';
import {
  collider,
  colliderPieces,
  fieldPointToWorld,
  oneWay,
  polygonCollider,
  tilemap,
  valueGrid,
  type ColliderPiece,
} from '../../../core/components';
import { isJsonObject, type Json, type JsonPath } from '../../../core/json/value';
import {
  angle2d,
  inverseTransformPoint,
  transformPoint,
  type Transform3D,
  type Vec2,
  type Vec3,
} from '../../../core/math';
import { pieceOutline, polygonColliderShape, sizePiece } from '../../../core/components/collider-shapes';
import { blockOutlines, tileSolids } from '../../../core/play/physics/solid-tiles';
import { turn } from '../../../core/math/vector';
import { partsOf } from '../../../core/play/roster';
import { polygonFault } from '../../../core/math/polygon';
import type { Sheet } from '../../../core/sheet';
import type { Entity } from '../../../core/world';
import { loadSheetOf } from '../../shell/assets/previews';
import { resolveAsset } from '../../shell/assets/side-files';
import { pointHandles } from '../../shell/app/point-handles';
import {
  fieldWriter,
  tidy,
  useDocuments,
  useProject,
  type DragHandle,
  type GizmoProvider,
  type Outline,
} from '../../shell/app';

const SOLID = 0x8affc4;
const SENSOR = 0xffc857;
const ONE_WAY = 0x6cc7ff;
const BROKEN = 0xff5c5c;
const LEAST = 0.01;
/** Past this, outlines would hide the map and slow the viewport. */
const MAX_TILE_OUTLINES = 5000;

type Write = (path: JsonPath, value: Json) => Promise<unknown>;

const solidColour = ({ components }: Entity): number => (oneWay.of(components) ? ONE_WAY : SOLID);

/** One piece where physics will put it, with handles that size it. */
function describePiece(
  piece: ColliderPiece,
  pose: Transform3D,
  solid: number,
  write: Write,
): { outline: Outline; handles: DragHandle[] } {
  const sized = sizePiece(piece, pose.scale);
  const angle = angle2d(pose);
  const [x, y, z] = pose.position;
  const colour = piece.sensor ? SENSOR : solid;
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
            describePiece(piece, pose, solidColour(entity), (path, value) =>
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
      type: polygonCollider.type,
      get always() {
        return showAll();
      },
      describe({ document, entity, pose }) {
        const toWorld = ([x, y]: Vec2): Vec3 => transformPoint(pose, [x, y, 0]);
        const parts = partsOf(entity, polygonCollider.type).map(([key, payload]) => {
          const own = polygonCollider.read(payload);
          const { points, open } = polygonColliderShape(payload, entity.components);
          const broken = !open && polygonFault(points) !== undefined;
          const colour = broken ? BROKEN : own.sensor ? SENSOR : solidColour(entity);
          const write = fieldWriter(document, entity, key, 'Edit collider');
          // One that follows an outline is shaped by that outline's handles.
          const handles =
            points !== own.points
              ? []
              : pointHandles({
                  points,
                  closed: !open,
                  colour,
                  toWorld,
                  fromWorld: (point) => inverseTransformPoint(pose, point),
                  write: (next) => write(['points'], next),
                });
          return { outline: { points: points.map(toWorld), closed: !open, colour }, handles };
        });
        return {
          outlines: parts.map(({ outline }) => outline),
          handles: parts.flatMap(({ handles }) => handles),
        };
      },
    },
    {
      type: oneWay.type,
      get always() {
        return showAll();
      },
      describe({ entity, pose }) {
        const [x, y] = oneWay.of(entity.components)!.normal;
        const arrow: Vec2[] = [
          [0, 0],
          [0.7, 0],
          [0.5, 0.15],
          [0.7, 0],
          [0.5, -0.15],
        ];
        const points = arrow.map((point) => fieldPointToWorld(pose, turn(point, Math.atan2(y, x))));
        return { outlines: [{ points, colour: ONE_WAY }] };
      },
    },
    ...[tilemap.type, valueGrid.type].map((type): GizmoProvider => ({
      type,
      get always() {
        return showAll();
      },
      revision: () => sheetsLoaded.value,
      describe({ entity, pose }) {
        // Merging reads the whole map, which every brush stroke should not have to pay for.
        const solids = showAll() ? tileSolids(entity.components, sheetOf(entity)) : undefined;
        const blocks = solids
          ? blockOutlines(solids).map((points) => ({ points, open: false, oneWay: false }))
          : [];
        return {
          outlines: [...blocks, ...(solids?.shapes ?? [])].slice(0, MAX_TILE_OUTLINES).map((shape) => ({
            points: shape.points.map(([x, y]) => transformPoint(pose, [x, y, 0])),
            closed: !shape.open,
            colour: shape.oneWay ? ONE_WAY : SOLID,
          })),
        };
      },
    })),
  ];
}

const sheetsLoaded = ref(0);
const sheets = new Map<string, { readonly version: unknown; sheet?: Sheet }>();

/** The last that was loaded, until the one in the project's files now has been. */
function sheetOf({ components }: Entity): Sheet | undefined {
  const image = resolveAsset(useDocuments().active, tilemap.of(components)?.texture ?? '')?.path;
  if (image === undefined) return undefined;
  const { version } = useProject();
  if (sheets.get(image)?.version !== version) {
    const entry = { version, sheet: sheets.get(image)?.sheet };
    sheets.set(image, entry);
    void loadSheetOf(image)
      .catch(() => undefined)
      .then((sheet) => {
        entry.sheet = sheet;
        sheetsLoaded.value++;
      });
  }
  return sheets.get(image)?.sheet;
}
