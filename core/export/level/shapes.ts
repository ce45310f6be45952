import { collider, colliderPieces, componentType, kilnOutline, valueGrid } from '../../components';
import { polygonCollider, readValue, type ComponentRegistry, type FieldShape } from '../../components';
import { fieldPointToWorld } from '../../components/field-shapes';
import { pieceOutline, sizePiece } from '../../components/collider-shapes';
import { readValueGrid } from '../../fields';
import { getKey, objectAt, type Json } from '../../json/value';
import { angle2d, position2d, turn, type Vec2 } from '../../math';
import { shapeOutline } from '../../sheet';
import { placed } from './cells';
import type { LevelEntity, PixelRect, Shape, Value, ValueCells } from './model';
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
      kind: KINDS[shape.shape],
      centre: inWorld(sized.offset),
      rotation: angle + sized.rotation,
      size: [width, height],
    };
  });
}

const KINDS = { box: 'rect', circle: 'ellipse', capsule: 'capsule' } as const;

function polygonColliderOf(entity: LevelEntity, payload: Json): Shape[] {
  const { points, open } = polygonCollider.read(payload);
  const fields = new Map(membersIn(typedValue(payload, polygonCollider.schema)));
  for (const key of ['points', 'open']) fields.delete(key);
  const outline = getKey(entity.source.components, kilnOutline.type);
  if (points.length === 0 && outline === undefined) return [];
  const shape = outlineOf(
    entity,
    points.length > 0 ? { shape: open ? 'path' : 'polygon', points } : outline!,
  );
  return [{ ...shape, role: 'collider', fields }];
}

/** The fields of the project's components that are places. */
function placesOf(entity: LevelEntity, registry: ComponentRegistry): Shape[] {
  const { pose, source } = entity;
  const inWorld = (point: Vec2): Vec2 => position2d({ ...pose, position: fieldPointToWorld(pose, point) });
  const place = (shape: FieldShape, value: unknown): Pick<Shape, 'kind' | 'centre' | 'size' | 'points'> => {
    if (shape === 'point') return { kind: shape, centre: inWorld(value as Vec2), size: [0, 0], points: [] };
    if (shape === 'path' || shape === 'polygon')
      return { kind: shape, centre: inWorld([0, 0]), size: [0, 0], points: (value as Vec2[]).map(inWorld) };
    const rect =
      typeof value === 'number' ? ([-value, -value, 2 * value, 2 * value] as const) : (value as PixelRect);
    const [x, y, width, height] = rect;
    const points = shapeOutline({ shape: shape === 'radius' ? 'ellipse' : 'box', rect }).map(inWorld);
    const kind = shape === 'radius' ? 'ellipse' : 'rect';
    return { kind, centre: inWorld([x + width / 2, y + height / 2]), size: [width, height], points };
  };
  return Object.entries(source.components).flatMap(([key, payload]) => {
    const schema = registry.schemaOf(key);
    return Object.entries(schema.kind === 'object' ? schema.fields : {}).flatMap(([name, field]): Shape[] => {
      const value = field.shape && readValue(field, getKey(objectAt(payload), name));
      if (!field.shape || value == null) return [];
      const named = {
        entity,
        role: 'field',
        field: `${key}.${name}`,
        fields: new Map<string, Value>(),
      } as const;
      return [{ ...named, rotation: angle2d(pose), ...place(field.shape, value) }];
    });
  });
}

export function shapesOf(entity: LevelEntity, registry: ComponentRegistry): Shape[] {
  const payloads = (type: string): Json[] =>
    Object.entries(entity.source.components).flatMap(([key, payload]) =>
      componentType(key) === type ? [payload] : [],
    );
  return [
    ...payloads(kilnOutline.type).map((payload) => outlineOf(entity, payload)),
    ...payloads(collider.type).flatMap((payload) => collidersOf(entity, payload)),
    ...payloads(polygonCollider.type).flatMap((payload) => polygonColliderOf(entity, payload)),
    ...placesOf(entity, registry),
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
