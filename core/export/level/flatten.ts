import * as known from '../../components';
import { componentType, parseRoomReference } from '../../components';
import { TILED_PROPERTIES, TILED_REFERENCES, tiledSchemaOf } from '../../components/tiled-references';
import { sortedChildren } from '../../edit/order';
import { drawsByHierarchy, namedLayers, pixelsPerUnit } from '../../edit/settings';
import { placedPosition } from '../../grid';
import { isJsonArray, numberOf } from '../../json/value';
import { add, subtract, type Vec3 } from '../../math';
import { resolveEntityReference } from '../../prefab';
import { stemOf } from '../../project';
import { boundsOf, rectAround, rectSize, roomOf } from '../../rooms';
import { isUiElement } from '../../ui';
import type { Entity, World } from '../../world';
import { MADE_FOLDER, pixelsOf, type ExportFiles } from './assets';
import { filledCount, rectOfDrawn } from './cells';
import { drawEntity } from './draw';
import type { Drawn, Level, LevelEntity, Losses, Value } from './model';
import { inDrawOrder } from './order';
import { shapesOf, valueCellsOf } from './shapes';
import { typedValue, type Lookup } from './values';

const typesOf = (...definitions: readonly { type: string }[]): string[] =>
  definitions.map(({ type }) => type);

/** Said by the level's own lists, or of use to the editor alone. */
const NOT_FIELDS = new Set([
  ...typesOf(
    known.sprite,
    known.kilnSprite,
    known.tilemap,
    known.kilnTilemap,
    known.valueGrid,
    known.worldText,
  ),
  ...typesOf(
    known.kilnOutline,
    known.collider,
    known.tags,
    known.kilnParallax,
    known.kilnSortY,
    known.kilnRoom,
  ),
  ...typesOf(known.polygonCollider, known.kilnBuilder, known.tileVolume, known.voxelWorld),
  ...[TILED_REFERENCES, 'tiled.tilesets'],
]);
const SOLIDS = new Set(typesOf(known.tileVolume, known.voxelWorld, known.mesh, known.model));

/** The level that a scene is. Whatever it names has been checked. */
export function flatten(file: string, files: ExportFiles, losses: Losses): Level {
  const world = files.project.scenes.load(file);
  const { metadata } = world.header;
  const entities = entitiesOf(world);
  const parts = new Map<LevelEntity, Drawn[]>();
  for (const entity of entities) {
    const lose = (what: string): void => losses.add(file, what, entity);
    const { components } = entity.source;
    const lookup = lookupFor(entity.source, world, file, files);
    for (const key of Object.keys(components).sort()) {
      const type = componentType(key);
      if (SOLIDS.has(type)) lose('Meshes, models and voxels are not drawn');
      if (type === known.light.type) lose('Lights do not light the art; they are exported as fields');
      if (NOT_FIELDS.has(type)) continue;
      const schema =
        key === TILED_PROPERTIES ? tiledSchemaOf(components) : files.project.registry.schemaOf(key);
      entity.fields.set(key, typedValue(components[key], schema, lookup));
    }
    if (isUiElement(components)) lose('Screen UI is not drawn; it is exported as fields');
    parts.set(entity, isUiElement(components) ? [] : drawEntity({ file, entity, files, lose }));
  }
  const drawn = inDrawOrder(parts, drawsByHierarchy(metadata));
  const color = roomOf(world)?.color;
  return {
    ...{ file, entities, drawn, ...extentOf(world, drawn) },
    name: metadata.name ?? stemOf(file),
    pixelsPerUnit: artDensity(drawn, pixelsPerUnit(metadata), 'pixelsPerUnit' in metadata.editor),
    background: color && color[3] > 0 ? color : undefined,
    layerNames: new Map(namedLayers(metadata)),
    shapes: entities.flatMap((entity) => shapesOf(entity, files.project.registry)),
    grids: entities.flatMap(valueCellsOf),
  };
}

/** The rooms of a world have one scale: that of the room with the most in it. */
export function commonDensity(levels: readonly Level[]): number {
  return levels.toSorted((a, b) => b.drawn.length - a.drawn.length)[0].pixelsPerUnit;
}

function entitiesOf(world: World): LevelEntity[] {
  const entities: LevelEntity[] = [];
  const pending: { source: Entity; parent?: LevelEntity; shift?: Vec3 }[] = sortedChildren(world, undefined)
    .reverse()
    .map((source) => ({ source }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { source, parent } = next;
    const { components, link, handle, id = '' } = source;
    const pose = world.worldTransform(handle);
    const shift = placementShift(world, source) ?? next.shift;
    const [inherited, own] = [
      parent?.parallax ?? [1, 1],
      known.kilnParallax.of(components)?.factor ?? [1, 1],
    ];
    const entity: LevelEntity = {
      ...{ id, parent, source, name: source.name ?? '', fields: new Map() },
      enabled: (parent?.enabled ?? true) && !source.disabled,
      pose: shift ? { ...pose, position: add(pose.position, shift) } : pose,
      parallax: [inherited[0] * own[0], inherited[1] * own[1]],
      tags: known.tags.of(components)?.tags ?? [],
      prefab: link?.instance === id ? link.source : link?.nested?.source,
    };
    entities.push(entity);
    for (const child of sortedChildren(world, handle).reverse())
      pending.push({ source: child, parent: entity, shift });
  }
  return entities;
}

function placementShift(world: World, { handle, components }: Entity): Vec3 | undefined {
  const placement = known.gridPlacement.of(components);
  const grid = placement && resolveEntityReference(world, handle, placement.grid);
  if (!placement || grid === undefined) return undefined;
  const { position } = world.worldTransform(handle);
  const transform = world.worldTransform(grid);
  const moved = placedPosition(placement, position, { components: world.get(grid).components, transform });
  return moved && subtract(moved, position);
}

function lookupFor({ handle }: Entity, world: World, file: string, files: ExportFiles): Lookup {
  return {
    entity(reference): Value {
      const room = parseRoomReference(reference);
      if (room) return { type: 'text', value: `${files.asset(room.scene, file).path}#${room.entity}` };
      const target = reference === '' ? undefined : resolveEntityReference(world, handle, reference);
      return { type: 'entity', value: target === undefined ? '' : (world.get(target).id ?? '') };
    },
    asset(reference): Value {
      const { path, copied } = files.asset(reference, file);
      return { type: copied ? 'file' : 'text', value: path };
    },
  };
}

function extentOf(world: World, drawn: readonly Drawn[]): Pick<Level, 'bounds' | 'boundedBy' | 'fromTiled'> {
  const area = world.header.metadata.editor.tiledArea;
  const [left = 0, bottom = 0, right = 0, top = 0] = isJsonArray(area) ? area.map(numberOf) : [];
  const sized = right > left && top > bottom;
  const fromTiled = sized ? 'finite' : isJsonArray(area) ? 'infinite' : undefined;
  const room = roomOf(world);
  if (room) return { bounds: room.bounds, boundedBy: 'room', fromTiled };
  if (sized) return { bounds: { left, bottom, right, top }, boundedBy: 'tiled', fromTiled };
  const shown = rectAround(drawn.filter(({ entity }) => entity.enabled).map(rectOfDrawn));
  const bounds = shown && rectSize(shown).every((side) => side > 0) ? shown : boundsOf(world);
  return { bounds, boundedBy: 'content', fromTiled };
}

/** The scene's own setting if any art agrees with it, and else the scale of most of its tiles or sprites. */
function artDensity(drawn: readonly Drawn[], setting: number, stated: boolean): number {
  const votes = new Map<number, number>();
  for (const part of drawn) {
    if (part.kind === 'text' || part.art.path.startsWith(MADE_FOLDER)) continue;
    const frame =
      part.kind === 'sprite' ? part.frame : part.palette[part.cells.find((cell) => cell >= 0) ?? -1]?.frame;
    if (frame === undefined) continue;
    const width =
      part.kind === 'sprite'
        ? Math.hypot(part.corners[1][0] - part.corners[0][0], part.corners[1][1] - part.corners[0][1])
        : Math.abs((part.box[2] - part.box[0]) * part.entity.pose.scale[0]);
    const density = Number((pixelsOf(part.art, frame)![2] / width).toPrecision(5));
    const weight = part.kind === 'sprite' ? 1 : filledCount(part) + drawn.length;
    if (density < Infinity) votes.set(density, (votes.get(density) ?? 0) + weight);
  }
  const [[best] = [setting]] = [...votes].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  return stated && votes.has(setting) ? setting : best;
}
