import { collider, colliderPieces, componentType, kilnOutline, valueGrid } from '../../components';
import { pieceOutline, sizePiece } from '../../components/collider-shapes';
import { readValueGrid } from '../../fields';
import type { Json } from '../../json/value';
import { angle2d, turn, type Vec2 } from '../../math';
import { shapeOutline } from '../../sheet';
import { placed } from './cells';
import type { LevelEntity, Shape, ValueCells } from './model';
import { membersIn, typedValue } from './values';

function outlineOf(entity: LevelEntity, payload: Json): Shape {
  const { shape: kind, points, color, layer } = kilnOutline.read(payload);
  const boxed = kind === 'rect' || kind === 'ellipse';
  const round = boxed
    ? shapeOutline({ shape: kind === 'rect' ? 'box' : kind, rect: [-0.5, -0.5, 1, 1] })
    : [];
  const { scale } = entity.pose;
  return {
    ...{ entity, role: 'outline', kind, color, layer, fields: new Map() },
    centre: placed(entity, [0, 0]),
    rotation: angle2d(entity.pose),
    size: boxed ? [Math.abs(scale[0]), Math.abs(scale[1])] : [0, 0],
    points: (boxed || kind === 'point' ? round : points).map((point) => placed(entity, point)),
  };
}

function collidersOf(entity: LevelEntity, payload: Json): Shape[] {
  const [origin, angle] = [placed(entity, [0, 0]), angle2d(entity.pose)];
  const inWorld = (point: Vec2): Vec2 => {
    const [x, y] = turn(point, angle);
    return [origin[0] + x, origin[1] + y];
  };
  return colliderPieces(payload).map((piece): Shape => {
    const sized = sizePiece(piece, entity.pose.scale);
    const { shape } = sized;
    const points = pieceOutline(sized).map(inWorld);
    const upright = pieceOutline({ ...sized, offset: [0, 0], rotation: 0 });
    const [width, height] = [0, 1].map((axis) => 2 * Math.max(...upright.map((point) => point[axis])));
    const { shape: _shape, offset: _offset, rotation: _rotation, friction, restitution, ...rest } = piece;
    const fields = new Map(membersIn(typedValue(rest)));
    fields.set('friction', { type: 'float', value: friction });
    fields.set('restitution', { type: 'float', value: restitution });
    return {
      ...{ entity, role: 'collider', points, fields },
      kind: KINDS[shape.shape] ?? 'polygon',
      centre: inWorld(sized.offset),
      rotation: angle + sized.rotation,
      size: [width, height],
    };
  });
}

const KINDS: Partial<Record<string, Shape['kind']>> = { box: 'rect', circle: 'ellipse', capsule: 'capsule' };

export function shapesOf(entity: LevelEntity): Shape[] {
  const payloads = (type: string): Json[] =>
    Object.entries(entity.source.components).flatMap(([key, payload]) =>
      componentType(key) === type ? [payload] : [],
    );
  return [
    ...payloads(kilnOutline.type).map((payload) => outlineOf(entity, payload)),
    ...payloads(collider.type).flatMap((payload) => collidersOf(entity, payload)),
  ];
}

export function valueCellsOf(entity: LevelEntity): ValueCells[] {
  const { components } = entity.source;
  const grid = readValueGrid(components);
  if (!grid) return [];
  const layout = grid.codec.layout(components);
  const values = Object.entries(valueGrid.of(components)!.values).map(([name, value]) => ({
    name,
    ...value,
  }));
  const indices = new Map(
    Object.entries(grid.legend).map(([symbol, name]) => [
      symbol,
      values.findIndex((value) => value.name === name),
    ]),
  );
  const cells = new Int32Array(layout.columns * layout.rows).map(
    (_, at) => indices.get(grid.rows[Math.floor(at / layout.columns)][at % layout.columns]) ?? -1,
  );
  return [{ entity, layout, values, cells }];
}
