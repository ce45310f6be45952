/** The fields of an entity that are places, as outlines and as handles. */
import {
  fieldPointFromWorld,
  fieldPointToWorld,
  labelOf,
  type ComponentRegistry,
  type Field,
} from '../../../core/components';
import { getKey, type Json, type JsonObject, type JsonPath } from '../../../core/json/value';
import { distance2d, type Transform3D, type Vec2, type Vec3 } from '../../../core/math';
import { turn } from '../../../core/math/vector';
import type { Entity } from '../../../core/world';
import { fieldWriter, tidy, type DragHandle, type GizmoProvider, type Outline } from '../../shell/app';
import { useComponents } from '../../shell/fields';
import { pointHandles } from '../../shell/app/point-handles';

export interface Place {
  readonly component: string;
  readonly path: JsonPath;
  readonly label: string;
  readonly field: Field;
  /** As `read` gives it. */
  readonly value: unknown;
  readonly closed: boolean;
  readonly colour: number;
}

const PLAIN_COLOUR = 0x7fd4ff;
const CIRCLE_POINTS = 48;

export function packColour(rgba: readonly number[] | undefined): number {
  const channel = (value: number): number => Math.round(Math.max(0, Math.min(1, value)) * 255);
  return rgba?.slice(0, 3).reduce((packed, value) => packed * 256 + channel(value), 0) ?? PLAIN_COLOUR;
}

/** Those inside lists, maps and objects too. */
export function placesOf(registry: ComponentRegistry, { components }: Entity): Place[] {
  const places: Place[] = [];
  for (const component of Object.keys(components)) {
    const definition = registry.get(component);
    if (definition?.category !== 'Project') continue;
    const colour = packColour(definition.color);
    const visit = (field: Field, value: unknown, path: JsonPath, label: string, loops = false): void => {
      if (value === null || value === undefined) return;
      const closed = field.shape === 'path' ? loops : field.shape !== 'point';
      if (field.shape) places.push({ component, path, label, field, value, closed, colour });
      else if (field.kind === 'list')
        (value as unknown[]).forEach((item, index) =>
          visit(field.item, item, [...path, index], `${label} ${index + 1}`),
        );
      else if (field.kind === 'object' || field.kind === 'map') {
        for (const [key, member] of Object.entries(value)) {
          const inner = field.kind === 'map' ? field.value : field.fields[key];
          const toggle = inner.closedBy && getKey(value as JsonObject, inner.closedBy);
          visit(inner, member, [...path, key], labelOf(key, inner), toggle === true);
        }
      }
    };
    visit(definition.schema, definition.read(components[component]), [], definition.label);
  }
  return places;
}

function cornersOf([x, y, width, height]: readonly number[]): Vec2[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

/** A point shows as a line to it. */
export function outlineOf({ field: { shape }, value, closed, colour }: Place, pose: Transform3D): Outline {
  let points = value as readonly Vec2[];
  if (shape === 'point') points = [[0, 0], value as Vec2];
  else if (shape === 'rectangle') points = cornersOf(value as number[]);
  else if (shape === 'radius')
    points = Array.from({ length: CIRCLE_POINTS }, (_, step) =>
      turn([value as number, 0], (step / CIRCLE_POINTS) * 2 * Math.PI),
    );
  return {
    points: points.map((point) => fieldPointToWorld(pose, point)),
    closed,
    colour,
  };
}

function handlesOf(
  { field, value, label, closed, colour }: Place,
  pose: Transform3D,
  write: (value: Json) => Promise<unknown>,
): DragHandle[] {
  const toWorld = (point: Vec2): Vec3 => fieldPointToWorld(pose, point);
  const fromWorld = (point: Vec3): Vec2 => fieldPointFromWorld(pose, point);
  const handle = (at: Vec2, valueFor: (to: Vec2) => Json, name = label): DragHandle => ({
    label: name,
    colour,
    shape: field.shape === 'rectangle' ? 'square' : 'circle',
    position: toWorld(at),
    drag: (to) => write(valueFor(fromWorld(to))),
  });
  if (field.shape === 'point') return [handle(value as Vec2, (to) => to.map(tidy))];
  if (field.kind === 'number') {
    const { min = 0, max = Infinity } = field;
    // On the diagonal, clear of the move gizmo's arrows.
    return [
      handle(turn([value as number, 0], -Math.PI / 4), (to) =>
        Math.min(max, Math.max(min, tidy(distance2d(to, [0, 0])))),
      ),
    ];
  }
  if (field.shape !== 'rectangle')
    return pointHandles({
      points: value as Vec2[],
      closed,
      colour,
      name: label,
      toWorld,
      fromWorld,
      write,
    });
  return cornersOf(value as number[]).map((corner, index, corners) => {
    const [x, y] = corners[(index + 2) % 4];
    const resized = ([toX, toY]: Vec2): Json =>
      [Math.min(x, toX), Math.min(y, toY), Math.abs(toX - x), Math.abs(toY - y)].map(tidy);
    return handle(corner, resized, `${label}: corner ${index + 1}`);
  });
}

export const fieldGizmo: GizmoProvider = {
  type: '*',
  revision: () => useComponents().registry,
  describe({ document, entity, pose }) {
    const places = placesOf(useComponents().registry, entity);
    return {
      outlines: places.map((place) => outlineOf(place, pose)),
      handles: places.flatMap((place) => {
        const write = fieldWriter(document, entity, place.component, `Edit ${place.label.toLowerCase()}`);
        return handlesOf(place, pose, (value) => write(place.path, value));
      }),
    };
  },
};
