/** The shape of an entity, for a builder: its outline, or else its collider, its picture, or its children's shapes. */
import {
  collider,
  colliderPieces,
  componentType,
  kilnOutline,
  shape,
  sprite,
  spriteBox,
} from '../../components';
import { pieceOutline, sizePiece } from '../../components/collider-shapes';
import { polygonCollider } from '../../components/definitions/kiln-polygon-collider';
import { gridOf } from '../../fields';
import { gridBox } from '../../grid';
import type { Json } from '../../json/value';
import type { Transform3D, Vec2 } from '../../math';
import { turn } from '../../math/vector';
import { sheetAnchor } from '../../sheet';
import type { Entity } from '../../world';
import type { ShapePiece } from '../guest/scene-wire';
import type { SceneView } from './view';

const ORIGIN: ShapePiece = { points: [[0, 0]], closed: false, radius: 0 };
const CIRCLE_POINTS = 64;
/** Rounded, since the last bit of a sine differs between Node and Electron. */
const CIRCLE = Array.from({ length: CIRCLE_POINTS }, (_, step): Vec2 => {
  const [x, y] = turn([0.5, 0], (step / CIRCLE_POINTS) * 2 * Math.PI);
  return [Math.round(x * 2 ** 24) / 2 ** 24, Math.round(y * 2 ** 24) / 2 ** 24];
});

function box(left: number, top: number, right: number, bottom: number): ShapePiece {
  return polygon([
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ]);
}

function polygon(points: readonly Vec2[]): ShapePiece {
  return { points, closed: true, radius: 0 };
}

export function shapeOf(view: SceneView, entity: Entity): ShapePiece[] {
  const pieces: ShapePiece[] = [];
  const pending = [entity];
  for (const next of pending) {
    const own = ownShape(view, next);
    for (const piece of own) pieces.push(piece);
    if (own.length === 0) for (const child of view.childrenOf(next)) if (!child.disabled) pending.push(child);
  }
  if (pieces.length > 0) return pieces;
  const { pose, carry } = view.placeOf(entity);
  return [{ ...ORIGIN, points: [carry(pose, [0, 0])] }];
}

function ownShape(view: SceneView, entity: Entity): ShapePiece[] {
  const { pose, carry } = view.placeOf(entity);
  const placed = (from: Transform3D, { points, closed, radius }: ShapePiece): ShapePiece => ({
    points: points.map((point) => carry(from, point)),
    closed,
    radius,
  });
  const outline = outlineOf(entity);
  if (outline) return [placed(pose, outline)];

  // A collider is sized by the scale in a way of its own.
  const unscaled: Transform3D = { ...pose, scale: [1, 1, 1] };
  const payloads = (type: string): Json[] =>
    Object.keys(entity.components)
      .filter((key) => componentType(key) === type)
      .sort()
      .map((key) => entity.components[key]);
  const pieces = payloads(collider.type)
    .flatMap((payload) => colliderPieces(payload))
    .map((piece) => {
      const sized = sizePiece(piece, pose.scale);
      const { shape: form, offset } = sized;
      if (form.shape !== 'circle') return placed(unscaled, polygon(pieceOutline(sized)));
      const [centre, rim] = [carry(unscaled, offset), carry(unscaled, [offset[0] + form.radius, offset[1]])];
      const [dx, dy] = [rim[0] - centre[0], rim[1] - centre[1]];
      return { points: [centre], closed: false, radius: Math.fround(Math.sqrt(dx * dx + dy * dy)) };
    });
  for (const { points, open } of payloads(polygonCollider.type).map(polygonCollider.read))
    if (points.length > 0) pieces.push(placed(pose, { points, closed: !open, radius: 0 }));
  const picture = pieces.length === 0 ? pictureOf(view, entity) : undefined;
  return picture ? [placed(pose, picture)] : pieces;
}

function outlineOf({ components }: Entity): ShapePiece | undefined {
  const outline = kilnOutline.of(components);
  if (!outline) return undefined;
  if (outline.shape === 'rect') return box(-0.5, 0.5, 0.5, -0.5);
  if (outline.shape === 'ellipse') return polygon(CIRCLE);
  if (outline.shape === 'point' || outline.points.length === 0) return ORIGIN;
  return { points: outline.points, closed: outline.shape === 'polygon', radius: 0 };
}

function pictureOf({ state }: SceneView, { components }: Entity): ShapePiece | undefined {
  const image = sprite.of(components);
  if (image) return box(...spriteBox(image, components, sheetAnchor(state.sources.sheetOf?.(image.texture))));
  const drawn = shape.of(components);
  if (drawn) return drawn.kind === 'ellipse' ? polygon(CIRCLE) : box(-0.5, 0.5, 0.5, -0.5);
  const grid = gridOf(components);
  return grid && box(...gridBox(grid.codec.layout(components)));
}
