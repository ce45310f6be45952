import { tileGrid, tileVolume, type ComponentValue } from '../../../core/components';
import { cellFloor, type TileGrid } from '../../../core/grid';
import type { Json } from '../../../core/json/value';
import type { Vec3 } from '../../../core/math/transform';
import {
  boxFaceOn,
  cubeTile,
  faceOn,
  facesAt,
  hidesFace,
  SIDE_STEPS,
  SIDES,
  type Face,
  type Tile,
  type TileSet,
} from '../../../core/voxel';
import { placeholderFrame, type Frame } from '../assets/frame';
import { disposeSolids, NO_NORMAL, SolidBuilder, type Solid } from '../model/solid';
import { frameIndex } from './animation';
import { sideCorners } from './boxes';
import type { DrawContext } from './context';

type Volume = ComponentValue<typeof tileVolume>;

/** Stands in for a block that its tile set lacks. */
export const UNKNOWN_TILE = cubeTile('', '', '');
const UNKNOWN_FRAME = placeholderFrame();

/** The sides that flat art shows, back to front: south, east, top. */
const SHOWN_SIDES = { orthogonal: [3, 0], isometric: [3, 4, 0] };

export function drawTileVolume(payload: Json, context: DrawContext): void {
  const volume = tileVolume.read(payload);
  const grid = tileGrid.of(context.components);
  if (!grid)
    return context.report({
      code: 'no-grid',
      message: 'A tile volume needs a tile grid on the same entity.',
    });
  const tileSet = context.tileSet(volume.tileset);
  const ticks = new Map(animatedFaces(tileSet).map((face) => [face, tickOf(face, context)]));
  const solids = context.keep(
    'blocks',
    [volume, grid, tileSet, ...ticks.values()],
    () => build(volume, grid, tileSet, context, ticks),
    disposeSolids,
  );
  context.add({ kind: 'solid', layer: volume.layer, solids });
}

/** An animation's frame may be a whole reference, or a name in the sheet of the face's own sprite. */
export function faceFrame(face: Face, context: DrawContext, tick = 0): Frame {
  if (face.sprite === '') return UNKNOWN_FRAME;
  const name = face.animation?.frames[tick];
  return name !== undefined && /[#/:]|\.\w+$/.test(name)
    ? context.frame(name)
    : context.frame(face.sprite, name);
}

export function allFaces(tiles: Iterable<Tile>): Face[] {
  const sets = [...tiles].flatMap(({ looks, covered }) => [
    ...looks.map(({ faces }) => faces),
    covered ?? {},
  ]);
  return sets.flatMap((faces) => SIDES.flatMap((side) => faces[side] ?? []));
}

function animatedFaces(tileSet: TileSet | undefined): Face[] {
  return allFaces(tileSet?.values() ?? []).filter(({ animation }) => animation);
}

function tickOf({ animation }: Face, context: DrawContext): number {
  return animation
    ? frameIndex(
        context,
        animation.frames.map(() => 1 / animation.fps),
      )
    : 0;
}

function build(
  volume: Volume,
  grid: TileGrid,
  tileSet: TileSet | undefined,
  context: DrawContext,
  ticks: ReadonlyMap<Face, number>,
): Solid[] {
  const tiles = new Map<string, Tile>();
  for (const { position, tile, visual_override } of volume.cells) {
    const shown = typeof visual_override === 'string' ? visual_override : tile;
    const known = tileSet?.get(shown);
    if (tileSet && !known)
      context.report({ code: 'missing-tile', message: `"${volume.tileset}" has no tile "${shown}".` });
    if (visual_override != null && typeof visual_override !== 'string')
      context.unsupported("a cell's visual_override");
    tiles.set(position.join(), known ?? UNKNOWN_TILE);
  }

  const solid = grid.space === 'solid';
  const builder = new SolidBuilder();
  const depthOf = ([column, row]: Vec3): number => (grid.projection === 'isometric' ? column + row : row);
  const positions = volume.cells
    .map(({ position }) => position)
    .sort((a, b) => depthOf(a) - depthOf(b) || a[2] - b[2]);
  for (const position of positions) {
    const [column, row, level] = position;
    const tile = tiles.get(position.join())!;
    const beside = ([x, up, z]: Vec3): Tile | undefined =>
      tiles.get(`${column + x},${row + z},${level + up}`);
    const faces = facesAt(tile, volume.variant_seed, position, beside(SIDE_STEPS[0]) !== undefined);
    for (const side of solid ? SIDES.keys() : SHOWN_SIDES[grid.projection]) {
      const face = solid ? boxFaceOn(faces, side) : faceOn(faces, side);
      if (!face || (solid && hidesFace(tile, side, beside(SIDE_STEPS[side])))) continue;
      const surface = { frame: faceFrame(face, context, ticks.get(face)), glow: tile.glow };
      if (solid)
        builder.add(boxSide(grid, position, tile, side), {
          ...surface,
          normal: SIDE_STEPS[side],
          translucent: !tile.occludes,
        });
      else builder.addInOrder(flatSide(grid, position, face), { ...surface, normal: NO_NORMAL });
    }
  }
  return builder.build({ closed: solid });
}

function boxSide(grid: TileGrid, position: Vec3, tile: Tile, side: number): Vec3[] {
  const [width, depth] = grid.cell_size;
  const height = grid.cell_height ?? width;
  const [x, y, z] = cellFloor(grid, position);
  const at = ([u, v, w]: Vec3): Vec3 => [x + (u - 0.5) * width, y + v * height, z + (w - 0.5) * depth];
  return sideCorners(side, at(tile.min), at(tile.max));
}

function flatSide(grid: TileGrid, position: Vec3, { size, offset = [0, 0] }: Face): Vec3[] {
  const [x, y, z] = cellFloor(grid, position);
  const [left, top] = [x + offset[0] - size[0] / 2, y + offset[1] + size[1] / 2];
  return sideCorners(3, [left, top - size[1], z], [left + size[0], top, z]);
}
