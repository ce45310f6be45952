/**
 * Reworking a level. A `Piece` is what a selection holds: cells of several grids, and the entities on them. It is
 * plain data, so moving, flipping and turning it change nothing until it is put down. Putting it down tells what it
 * covered, and the next move writes that back first: a piece floats, and loses nothing on its way. Every cell here
 * goes by its lasting address, since a grid may grow in between.
 */
import { gridPlacement } from '../components';
import { cellRuns, readCellValue, runsPatch, type CellPatch, type CellRun, type CellValue } from '../fields';
import { areaBlock, areaCells, carryCell, cellCentre, joinSpans, renumber, reorientStep } from '../grid';
import type { Area, Cell, Reorientation, Span } from '../grid';
import type { Transaction } from '../history';
import { jsonEqual } from '../json/value';
import { add, inverseTransformPoint, multiplyQuats, quatFromAngle, subtract, transformPoint } from '../math';
import type { Transform3D, Vec3 } from '../math';
import { resolveEntityReference } from '../prefab';
import type { Handle, World } from '../world';
import { reorientTile } from './stamp';
import { TileEditor, TileReader } from './tile-editor';

export interface LayerCells {
  readonly entity: string;
  readonly cells: Readonly<Record<string, string>>;
}

export interface Piece {
  /** The grid that `area` lies on. */
  readonly map: string;
  readonly area: Area;
  /** Empty cells are left out, so what lies under them shows. */
  readonly layers: readonly LayerCells[];
  readonly entities: readonly { readonly entity: string; readonly pose: Transform3D }[];
}

/** A piece where it lies, and what would be there without it. */
export interface Floating {
  readonly piece: Piece;
  readonly under: readonly LayerCells[];
}

export function layerCells(entity: string, runs: readonly CellRun[]): LayerCells {
  return { entity, cells: runsPatch(runs) as CellPatch & LayerCells['cells'] };
}

export function readerOf(world: World, id: string): TileReader {
  return new TileReader(world, world.require(id));
}

/** A map's spans by its own numbers, from their lasting addresses. */
export function onMap<T extends Span>({ grid }: TileReader, spans: readonly T[]): readonly T[] {
  return renumber(spans, [-grid.left, -grid.top]);
}

/** The middle cell of an area, by the map's own numbers. */
export function middleOf(map: TileReader, area: Area): Cell {
  const { column, row, columns, rows } = areaBlock(onMap(map, area));
  return [column + ((columns - 1) >> 1), row + ((rows - 1) >> 1)];
}

function cellByCell<T extends Span>(spans: readonly T[], place: (cell: Cell) => Cell): T[] {
  const placed = new Map<string, T>();
  for (const span of spans) {
    for (const cell of areaCells([span])) {
      const [column, row] = place(cell);
      placed.set(`${column},${row}`, { ...span, row, first: column, last: column });
    }
  }
  return [...placed.values()];
}

/** Spans of a map, slid so that its cell `from` lies on `to`. */
export function carrySpans<T extends Span>(
  { layout }: TileReader,
  spans: readonly T[],
  from: Cell,
  to: Cell,
): T[] {
  const carry = (cell: Cell): Cell => carryCell(layout, cell, from, to);
  if (layout.kind === 'staggered' && layout.stagger.axis === 'x') return cellByCell(spans, carry);
  return spans.map((span) => {
    const [first, row] = carry([span.first, span.row]);
    return { ...span, row, first, last: first + span.last - span.first };
  });
}

interface Motion {
  spans<T extends Span>(map: TileReader, spans: readonly T[]): T[];
  value(map: TileReader, value: CellValue): CellValue;
  pose(pose: Transform3D): Transform3D;
}

function applyMotion(world: World, piece: Piece, motion: Motion): Piece {
  const moved = <T extends Span>(map: TileReader, spans: readonly T[]): readonly T[] =>
    renumber(motion.spans(map, onMap(map, spans)), map.origin);
  return {
    map: piece.map,
    area: joinSpans(moved(readerOf(world, piece.map), piece.area)),
    layers: piece.layers.map(({ entity, cells }) => {
      const map = readerOf(world, entity);
      return layerCells(
        entity,
        moved(
          map,
          cellRuns(cells).map((run) => ({ ...run, value: motion.value(map, run.value) })),
        ),
      );
    }),
    entities: piece.entities.map(({ entity, pose }) => ({ entity, pose: motion.pose(pose) })),
  };
}

/** Slides a piece by the whole cells of its map that lie between two points of the world. */
export function movePiece(world: World, piece: Piece, from: Vec3, to: Vec3): Piece {
  const lead = readerOf(world, piece.map);
  const step = subtract(lead.centreOf(lead.cellAt(to)), lead.centreOf(lead.cellAt(from)));
  return applyMotion(world, piece, {
    spans: (map, spans) => carrySpans(map, spans, [0, 0], map.cellAt(add(map.centreOf([0, 0]), step))),
    value: (_, value) => value,
    pose: (pose) => ({ ...pose, position: add(pose.position, step) }),
  });
}

/** Flips or turns a piece as near to its own middle as the grid allows. */
export function reorientPiece(world: World, piece: Piece, how: Reorientation): Piece {
  const lead = readerOf(world, piece.map);
  const { layout } = lead;
  const frame = world.worldTransform(lead.handle);
  const centres = onMap(lead, piece.area).flatMap(({ row, first, last }) =>
    [first, last].map((column) => cellCentre(layout, [column, row])),
  );
  const [x, y] = [0, 1].map((axis) => {
    const along = centres.map((centre) => centre[axis]).sort((a, b) => a - b);
    return (along[0] + along.at(-1)!) / 2;
  });
  const aboutMiddle = (point: Vec3): Vec3 => {
    const own = inverseTransformPoint(frame, point);
    const [right, up] = reorientStep(layout, how, [own[0] - x, own[1] - y]);
    return transformPoint(frame, [x + right, y + up, own[2]]);
  };
  // Between two cells, wide and tall pieces round opposite ways, so that turning one does not make it wander.
  const { columns, rows } = areaBlock(piece.area);
  const lean = columns > rows ? 1e-3 : -1e-3;
  const landing = aboutMiddle(lead.centreOf(middleOf(lead, piece.area)));
  const onGrid = subtract(lead.centreOf(lead.cellAt(add(landing, [lean, lean / 2, 0]))), landing);
  const place = (point: Vec3): Vec3 => add(aboutMiddle(point), onGrid);
  const turnsArt = layout.kind === 'orthogonal';

  return applyMotion(world, piece, {
    spans: (map, spans) =>
      cellByCell(spans, (cell) => map.cellAt(add(place(map.centreOf(cell)), [1e-4, 1e-4, 0]))),
    value: (map, value) => map.valueOf(reorientTile(map.layout, how, map.tileOf(value)!)),
    pose: (pose) => ({
      ...(how !== 'turn' || turnsArt ? reorientPose(pose, how) : pose),
      position: place(pose.position),
    }),
  });
}

function reorientPose(pose: Transform3D, how: Reorientation): Transform3D {
  if (how === 'turn') return { ...pose, rotation: multiplyQuats(quatFromAngle(-Math.PI / 2), pose.rotation) };
  const [[x, y, z, w], [across, up, out]] = [pose.rotation, pose.scale];
  return how === 'flipX'
    ? { ...pose, rotation: [x, 0 - y, 0 - z, w], scale: [-across, up, out] }
    : { ...pose, rotation: [0 - x, y, 0 - z, w], scale: [across, -up, out] };
}

export function writeLayers(tx: Transaction, layers: readonly LayerCells[]): void {
  for (const { entity, cells } of layers) {
    const map = new TileEditor(tx, tx.world.require(entity));
    map.paint(onMap(map, cellRuns(cells)));
  }
}

/** What the World holds now in the cells that some layers name. */
function readLayers(world: World, layers: readonly LayerCells[]): LayerCells[] {
  return layers.map(({ entity, cells }) => {
    const map = readerOf(world, entity);
    return layerCells(entity, renumber(map.read(onMap(map, cellRuns(cells))), map.origin));
  });
}

export function putDown(tx: Transaction, piece: Piece): Floating {
  const under = readLayers(tx.world, piece.layers);
  writeLayers(tx, piece.layers);
  for (const { entity, pose } of piece.entities) placeEntity(tx, tx.world.require(entity), pose);
  return { piece, under };
}

/** One that a grid places goes by its cell. */
function placeEntity(tx: Transaction, handle: Handle, pose: Transform3D): void {
  const placement = gridPlacement.of(tx.world.get(handle).components);
  const grid = placement?.cell ? resolveEntityReference(tx.world, handle, placement.grid) : undefined;
  const map = grid === undefined ? undefined : TileReader.of(tx.world, grid);
  if (!placement || !map) return tx.setWorldTransform(handle, pose);
  const offset = subtract(map.centreOf(placement.offset), map.centreOf([0, 0]));
  tx.patchComponent(handle, gridPlacement.type, [
    { path: ['cell'], value: map.cellAt(subtract(pose.position, offset)) },
  ]);
}

/** Whether the World still shows a piece as it was put down. */
export function liesInPlace(world: World, { layers, entities }: Piece): boolean {
  if (![...layers, ...entities].every(({ entity }) => world.find(entity) !== undefined)) return false;
  if (!layers.every(({ entity }) => TileReader.of(world, world.require(entity)))) return false;
  const stands = ({ entity, pose }: Piece['entities'][number]): boolean => {
    const handle = world.require(entity);
    const placed = Object.hasOwn(world.get(handle).components, gridPlacement.type);
    return placed || Math.hypot(...subtract(world.worldTransform(handle).position, pose.position)) < 1e-3;
  };
  return (
    entities.every(stands) &&
    readLayers(world, layers).every(({ cells }, at) => jsonEqual(cells, layers[at].cells))
  );
}

/** The names of the tiles or values in a layer of a piece. */
export function namesIn({ cells }: LayerCells): string[] {
  return [...new Set(cellRuns(cells).map(({ value }) => value))].flatMap(
    (value) => readCellValue(value)?.name ?? [],
  );
}
