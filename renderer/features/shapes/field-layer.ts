/** What the project's own components look like while nothing is selected: a badge, their places, and arrows for references. */
import {
  labelOf,
  listReferences,
  parseRoomReference,
  type ComponentDefinition,
  type ComponentRegistry,
} from '../../../core/components';
import { getKey } from '../../../core/json/value';
import { distance2d, type Vec2 } from '../../../core/math';
import { resolveEntityReference } from '../../../core/prefab';
import { stemOf } from '../../../core/project';
import { ROOM_ID } from '../../../core/rooms';
import { closest, type ChangeTracker, type Entity, type Handle, type World } from '../../../core/world';
import type { ViewportLayer } from '../../shell/app';
import { useComponents } from '../../shell/fields';
import { cssColour, type Pen } from '../../shell/tools/pen';
import { settings } from '../../shell/tools/settings';
import type { ToolContext } from '../../shell/tools/tool';
import { drawBadges, type Badge } from './badges';
import { useFarTargets } from './far-targets';
import { outlineOf, packColour, placesOf } from './field-places';
import { iconsLoaded } from './icon-pictures';

/** Past these, marks would hide the level and slow each frame. */
const MAX_MARKED = 2000;
const MAX_SELECTED = 20;
/** Zoomed out further than this many pixels a unit, a badge drops its text. */
const LEAST_TEXT_ZOOM = 14;
/** A badge may show although its entity is this many pixels off the screen. */
const BADGE_REACH = 100;

/** A badge hangs under what its entity shows, clear of the handles there, but not far from its place. */
const [CLEARANCE, MAX_DROP] = [9, 80];

const indices = new WeakMap<
  World,
  { registry: ComponentRegistry; tracker: ChangeTracker; handles: Set<Handle> }
>();

function declaredOn(
  registry: ComponentRegistry,
  { components }: Entity,
): [key: string, definition: ComponentDefinition][] {
  return Object.keys(components).flatMap((key) =>
    registry.get(key)?.category === 'Project' ? [[key, registry.get(key)!]] : [],
  );
}

/** The entities that have a declared component, kept up from the World's changes. */
function markedIn(world: World, registry: ComponentRegistry): ReadonlySet<Handle> {
  const known = indices.get(world);
  const index =
    known?.registry === registry
      ? known
      : { registry, tracker: known?.tracker ?? world.track(), handles: new Set<Handle>() };
  indices.set(world, index);
  const changed = index.tracker.take().map(({ handle }) => handle);
  if (registry.declared.length === 0) return index.handles;
  for (const handle of index === known ? changed : world.entities().map((entity) => entity.handle)) {
    const entity = world.tryGet(handle);
    if (entity && declaredOn(registry, entity).length > 0) index.handles.add(handle);
    else index.handles.delete(handle);
  }
  return index.handles;
}

function badgeOf(
  entity: Entity,
  key: string,
  definition: ComponentDefinition,
): { icons: string[]; words: string[] } {
  const marked = definition.icon ?? definition.color;
  const [icons, words] = [definition.icon ? [definition.icon] : [], marked ? [definition.label] : []];
  const values = definition.read(entity.components[key]) as Record<string, unknown>;
  for (const [name, field] of Object.entries(
    definition.schema.kind === 'object' ? definition.schema.fields : {},
  )) {
    const value = values[name];
    const icon = field.kind === 'choice' ? getKey(field.looks ?? {}, String(value))?.icon : undefined;
    if (icon) icons.push(icon);
    const far = field.kind === 'entity' && typeof value === 'string' ? parseRoomReference(value) : undefined;
    if (far) words.push(`→ ${stemOf(far.scene)}`);
    else if (field.show && value !== '' && value !== null) {
      const text = typeof value === 'string' ? value : `${labelOf(name, field)}: ${JSON.stringify(value)}`;
      words.push(text.slice(0, 40));
    }
  }
  return { icons, words };
}

/** Draws its places and arrows, and answers with its badges. */
function drawEntity(context: ToolContext, pen: Pen, registry: ComponentRegistry, entity: Entity): Badge[] {
  const { world, scene, projection, selection } = context;
  const poseOf = (handle: Handle): ReturnType<World['worldTransform']> =>
    scene.poseOf(handle) ?? world.worldTransform(handle);
  const pose = poseOf(entity.handle);
  const at = projection.toScreen(pose.position);
  if (!at) return [];
  const selected = selection.idSet.has(entity.id!);

  for (const place of placesOf(registry, entity)) {
    const { points, closed } = outlineOf(place, pose);
    const line = points.map((point) => projection.toScreen(point)).filter((point) => point !== undefined);
    const isRoute = !closed || place.field.shape === 'path';
    pen.line(line, cssColour(place.colour), { closed, halo: true, alpha: 0.85, fill: isRoute ? 0 : 0.1 });
    if (isRoute)
      for (const point of line.slice(place.field.shape === 'point' ? 1 : 0))
        pen.knob(point, 'add', cssColour(place.colour));
  }
  for (const { kind, asset, value, component } of listReferences(registry, entity.components)) {
    const definition = registry.get(component);
    if ((kind !== 'entity' && asset !== 'scene') || (!selected && definition?.category !== 'Project'))
      continue;
    const far = kind === 'entity' ? undefined : useFarTargets().placeOf(value);
    const target = kind === 'entity' ? resolveEntityReference(world, entity.handle, value) : undefined;
    const end = target === undefined ? far && ([...far, 0] as const) : poseOf(target).position;
    const to = end && projection.toScreen(end);
    const length = to ? distance2d(at, to) : 0;
    if (!to || length < 30) continue;
    const along = (pixels: number): Vec2 => [
      at[0] + ((to[0] - at[0]) * pixels) / length,
      at[1] + ((to[1] - at[1]) * pixels) / length,
    ];
    pen.arrow(along(8), along(length - 16), cssColour(packColour(definition?.color)));
  }

  const zoom = projection.pixelsPerUnitAt(pose.position);
  const sides = [projection.width, projection.height];
  if (sides.some((side, axis) => at[axis] < -BADGE_REACH || at[axis] > side + BADGE_REACH)) return [];
  const below = Math.max(0, ...scene.outlineOf(entity.handle).map(([, y]) => y - at[1]));
  const drop = CLEARANCE + Math.min(MAX_DROP, below);
  return declaredOn(registry, entity).flatMap(([key, definition]) => {
    const { icons, words } = badgeOf(entity, key, definition);
    const text = zoom >= LEAST_TEXT_ZOOM || selected ? words.join('  ') : '';
    const colour = cssColour(packColour(definition.color));
    return icons.length + words.length === 0 ? [] : { at, drop, colour, icons, text };
  });
}

export const fieldLayer: ViewportLayer = {
  revision: () => [useComponents().registry, iconsLoaded.value, useFarTargets().revision],
  draw(context, pen) {
    const { world, selection } = context;
    const { registry } = useComponents();
    const marked = markedIn(world, registry);
    const selected = selection.ids.slice(-MAX_SELECTED).flatMap((id) => world.find(id) ?? []);
    const shown = new Set([...selected, ...(settings.fields && marked.size <= MAX_MARKED ? marked : [])]);
    const badges = [...shown].flatMap((handle) => {
      const entity = world.get(handle);
      const hidden = closest(world, handle, ({ editor }) => editor.hidden === true) !== undefined;
      return hidden || entity.id === ROOM_ID ? [] : drawEntity(context, pen, registry, entity);
    });
    drawBadges(pen, badges);
  },
};
