import { baseMapOf, pinnedCells, ruleLayerOf } from '../build/rule-layers/layer';
import { camera, gridPlacement, kilnBuilder, kilnParallax, kilnRoom, kilnSortY, tags } from '../components';
import { cellRuns, gridOf } from '../fields';
import {
  areaBlock,
  areaHas,
  areaOf,
  blockArea,
  intersectAreas,
  joinSpans,
  placedPosition,
  renumber,
  spansWhere,
  type Area,
} from '../grid';
import { add, mapAxes, subtract, type Transform3D, type Vec3 } from '../math';
import { resolveEntityReference } from '../prefab';
import { isUiElement } from '../ui';
import type { Entity, Handle, World } from '../world';
import { carrySpans, layerCells, onMap, readerOf, type Floating, type LayerCells, type Piece } from './piece';
import { TileReader } from './tile-editor';

export interface TileSelection {
  /** The grid that `area` lies on, by lasting addresses. */
  readonly map: string;
  readonly area: Area;
  /** It holds the other grids and the entities there too, unless they are hidden or locked. */
  readonly allLayers: boolean;
}

/** The box round what an entity and its descendants show. */
export type Measure = (handle: Handle) => { readonly min: Vec3; readonly max: Vec3 } | undefined;

/** These belong to no part of a map. */
const FIXTURES = [camera.type, kilnParallax.type, kilnRoom.type];
/** An entity with none but these is a group, of which only the members are taken. */
const GROUP_COMPONENTS = new Set([kilnSortY.type, tags.type]);
/** How many cells larger than a selection a thing may be, and still count as on it rather than behind it. */
const OVERHANG_CELLS = 4;

/** The cells of one map whose centres lie in an area of another. Both go by lasting addresses. */
export function areaOn(to: TileReader, from: TileReader, area: Area): Area {
  if (to.handle === from.handle) return area;
  const own = onMap(from, area);
  const corner = to.cellAt(from.centreOf([0, 0]));
  const aligned = (
    [
      [0, 0],
      [1, 0],
      [0, 1],
    ] as const
  ).every((cell) => {
    const [{ first, row }] = carrySpans(
      to,
      [{ row: cell[1], first: cell[0], last: cell[0] }],
      [0, 0],
      corner,
    );
    const [x, y] = subtract(to.centreOf([first, row]), from.centreOf(cell));
    return Math.hypot(x, y) < 1e-4;
  });
  if (aligned && (to.layout.kind !== 'staggered' || corner.every((line) => line % 2 === 0)))
    return renumber(own, [corner[0] + to.grid.left, corner[1] + to.grid.top]);

  const { column, row, columns, rows } = areaBlock(own);
  const reached = [column - 1, column + columns].flatMap((x) =>
    [row - 1, row + rows].map((y) => to.cellAt(from.centreOf([x, y]))),
  );
  const around = blockArea(areaBlock(areaOf(reached)));
  const inside = (x: number, y: number): boolean =>
    areaHas(own, from.cellAt(add(to.centreOf([x, y]), [1e-4, 1e-4, 0])));
  return renumber(
    intersectAreas(around, to.area).flatMap((span) => spansWhere(span, inside)),
    to.origin,
  );
}

/** What a selection holds, with empty cells under it. The World stays as it is. */
export function liftPiece(
  world: World,
  { map, area, allLayers }: TileSelection,
  measure?: Measure,
): Floating {
  const lead = readerOf(world, map);
  const { grids, entities } = allLayers ? contentsOf(lead, area, measure) : { grids: [lead], entities: [] };
  const lifted = grids.flatMap((grid) => {
    const entity = world.get(grid.handle);
    const own = areaOn(grid, lead, area);
    // What rules drew follows the grid that they read. Only what was painted over it is the author's to move.
    const layer = ruleLayerOf(world, entity);
    const painted =
      !layer || layer === entity ? own : baseMapOf(world, layer) === entity ? pinned(layer, own) : [];
    const runs = grid
      .read(intersectAreas(onMap(grid, painted), grid.area))
      .filter(({ value }) => value !== '');
    return runs.length > 0 ? [{ id: entity.id!, runs: renumber(runs, grid.origin) }] : [];
  });
  const under = lifted.map(({ id, runs }): LayerCells =>
    layerCells(
      id,
      runs.map((run) => ({ ...run, value: '' })),
    ),
  );
  return {
    piece: { map, area, layers: lifted.map(({ id, runs }) => layerCells(id, runs)), entities },
    under,
  };
}

function pinned(layer: Entity, area: Area): Area {
  return intersectAreas(area, joinSpans(cellRuns(pinnedCells(layer.editor))));
}

function contentsOf(
  lead: TileReader,
  area: Area,
  measure?: Measure,
): { grids: TileReader[]; entities: Piece['entities'] } {
  const { world } = lead;
  const own = onMap(lead, area);
  const { columns, rows } = areaBlock(own);
  const leading = new Set<Handle | undefined>();
  for (let at: Handle | undefined = lead.handle; at !== undefined; at = world.get(at).parent) leading.add(at);

  const liesOn = (handle: Handle, { position }: Transform3D): boolean => {
    const { min = position, max = position } = measure?.(handle) ?? {};
    if (!areaHas(own, lead.cellAt(mapAxes((axis) => (min[axis] + max[axis]) / 2)))) return false;
    const [first, last] = [lead.cellAt([min[0], max[1], min[2]]), lead.cellAt([max[0], min[1], min[2]])];
    const reach = lead.layout.kind === 'orthogonal' ? [columns, rows] : [columns + rows, columns + rows];
    return reach.every((cells, axis) => Math.abs(last[axis] - first[axis]) <= cells + OVERHANG_CELLS);
  };

  const [grids, entities] = [[] as TileReader[], [] as Piece['entities'][number][]];
  const pending = new Set(world.childrenOf(undefined));
  for (const handle of pending) {
    const entity = world.get(handle);
    const { components, editor, disabled, id, link } = entity;
    const aside = disabled || editor.hidden === true || editor.locked === true || isUiElement(components);
    if (!leading.has(handle) && (aside || FIXTURES.some((type) => Object.hasOwn(components, type)))) continue;
    const children = world.childrenOf(handle);
    const layer = ruleLayerOf(world, entity);
    const holdsGrid = world.subtree(handle).some((member) => gridOf(world.get(member).components));
    const isGroup =
      children.size > 0 &&
      Object.keys(components).every((key) => GROUP_COMPONENTS.has(key) || key.startsWith('tiled.'));
    const isThing = !leading.has(handle) && !layer && (link?.instance === id || !(holdsGrid || isGroup));
    const pose = isThing && poseOf(world, entity);
    if (pose && liesOn(handle, pose)) entities.push({ entity: id!, pose });
    else if (!isThing || holdsGrid || Object.hasOwn(components, kilnBuilder.type)) {
      const grid = TileReader.of(world, handle);
      if (grid) grids.push(grid);
      for (const child of children) pending.add(child);
    }
  }
  return { grids, entities };
}

/** Where an entity is drawn. */
export function poseOf(world: World, { handle, components }: Entity): Transform3D {
  const pose = world.worldTransform(handle);
  const placement = gridPlacement.of(components);
  const grid = placement?.cell ? resolveEntityReference(world, handle, placement.grid) : undefined;
  if (!placement || grid === undefined) return pose;
  const on = { components: world.get(grid).components, transform: world.worldTransform(grid) };
  return { ...pose, position: placedPosition(placement, pose.position, on) ?? pose.position };
}
