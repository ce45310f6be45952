import type { Vec3 } from '../../../core/math/transform';
import {
  boxFaceOn,
  facesAt,
  hidesFace,
  isAir,
  SECTION,
  SIDE_STEPS,
  type Block,
  type Column,
  type Face,
  type Tile,
  type Voxels,
  type VoxelWorld,
} from '../../../core/voxel';
import { placeholderFrame, type Frame } from '../assets/frame';
import { NO_NORMAL, SolidBuilder, type Solid } from '../model/solid';
import { SIDE_CORNERS, sideCorners } from './boxes';
import { UNKNOWN_TILE } from './tile-volume';

/** A section with one block of its neighbours all round. */
const PADDED = SECTION + 2;
const strideOf = ([x, y, z]: readonly number[]): number => (x * PADDED + z) * PADDED + y;
const SIDE_STRIDES = SIDE_STEPS.map(strideOf);
/** For each corner of each side, the three blocks in front of the face that touch the corner. */
const CORNER_STRIDES = SIDE_CORNERS.map((corners, side) =>
  corners.map((corner) => {
    const [one, other] = [0, 1, 2]
      .filter((axis) => SIDE_STEPS[side][axis] === 0)
      .map((axis) => strideOf([0, 1, 2].map((each) => (each === axis ? corner[axis] * 2 - 1 : 0))));
    return [one, other, one + other].map((stride) => stride + SIDE_STRIDES[side]);
  }),
);
/** How far down the map view looks for a block. */
const MAP_DEPTH = 256;
const UNKNOWN_FRAME = placeholderFrame();

/** Turns the sections of a voxel world into the faces that can be seen. */
export class VoxelMesher {
  /** Blocks that were met but are not defined. */
  readonly unknown = new Set<Block>();

  constructor(
    private readonly world: VoxelWorld,
    readonly voxels: Voxels,
    private readonly blocks: ReadonlyMap<Block, Tile>,
    private readonly frames: ReadonlyMap<Face, Frame>,
  ) {}

  /** `edges` has a bit for each side beyond which nothing is drawn, so that the cut looks solid. */
  section(at: Vec3, edges: number): Solid[] {
    const origin: Vec3 = [at[0] * SECTION - 1, at[1] * SECTION - 1, at[2] * SECTION - 1];
    const columns = Array.from({ length: PADDED * PADDED }, (_, index) =>
      this.voxels.column(origin[0] + Math.floor(index / PADDED), origin[2] + (index % PADDED)),
    );
    if (this.world.view === 'map') return this.map(origin, columns);

    const tiles = new Array<Tile | undefined>(PADDED ** 3).fill(undefined);
    const from = (side: number): number => (edges >> side) & 1;
    for (let x = from(5); x < PADDED - from(4); x++) {
      for (let z = from(2); z < PADDED - from(3); z++) {
        const column = columns[x * PADDED + z];
        const end = Math.min(PADDED - from(0), column.top - origin[1] + 1);
        for (let y = from(1); y < end; y++)
          tiles[(x * PADDED + z) * PADDED + y] = this.tileOf(column.blockAt(origin[1] + y));
      }
    }
    const builder = new SolidBuilder();
    for (let x = 1; x <= SECTION; x++) {
      for (let z = 1; z <= SECTION; z++) {
        for (let y = 1, index = (x * PADDED + z) * PADDED + 1; y <= SECTION; y++, index++) {
          const tile = tiles[index];
          for (let side = 0; tile && side < 6; side++) {
            if (hidesFace(tile, side, tiles[index + SIDE_STRIDES[side]])) continue;
            this.addFace(builder, tiles, index, side, [origin[0] + x, origin[1] + y, origin[2] + z]);
          }
        }
      }
    }
    return builder.build({ closed: true });
  }

  private addFace(
    builder: SolidBuilder,
    tiles: readonly (Tile | undefined)[],
    index: number,
    side: number,
    at: Vec3,
  ): void {
    const tile = tiles[index]!;
    const moved = ([x, y, z]: Vec3): Vec3 => [at[0] + x, at[1] + y, at[2] + z];
    const blocked = (count: number, stride: number): number =>
      count + Number(tiles[index + stride]?.occludes === true);
    builder.add(sideCorners(side, moved(tile.min), moved(tile.max)), {
      frame: this.frameOf(tile, at, side, tiles[index + SIDE_STRIDES[0]]?.occludes === true),
      normal: SIDE_STEPS[side],
      shade: tile.occludes ? CORNER_STRIDES[side].map((strides) => 1 - 0.13 * strides.reduce(blocked, 0)) : 1,
      glow: tile.glow,
      translucent: !tile.occludes,
    });
  }

  /** One square for each column, with north up: the top of its highest block, lit from the north-west. */
  private map(origin: Vec3, columns: readonly Column[]): Solid[] {
    const { map_flood: flood, map_cliffs: cliffs } = this.world;
    const tops = columns.map((column) => {
      let height = column.top;
      while (height > column.top - MAP_DEPTH && isAir(column.blockAt(height))) height--;
      const flooded = flood !== null && height < flood.level;
      return flooded
        ? { height: flood.level, block: flood.block }
        : { height, block: column.blockAt(height) };
    });
    const builder = new SolidBuilder();
    for (let x = 1; x <= SECTION; x++) {
      for (let z = 1; z <= SECTION; z++) {
        const index = x * PADDED + z;
        const { height, block } = tops[index];
        const tile = this.tileOf(block);
        if (!tile) continue;
        const slope = height - (tops[index - 1].height + tops[index - PADDED].height) / 2;
        const belowCliff = cliffs && tops[index - 1].height - height >= 2;
        const shade = Math.min(Math.max(0.92 + slope * 0.07, 0.7), 1.1);
        const [east, south] = [origin[0] + x, origin[2] + z];
        builder.add(sideCorners(3, [east, -south - 1, 0], [east + 1, -south, 0]), {
          frame: this.frameOf(tile, [east, height, south], 0, false),
          normal: NO_NORMAL,
          shade: belowCliff ? [0.35, 0.35, shade, shade] : shade,
          glow: tile.glow,
        });
      }
    }
    return builder.build({ closed: false });
  }

  private tileOf(block: Block): Tile | undefined {
    if (isAir(block)) return undefined;
    const tile = this.blocks.get(block);
    if (!tile) this.unknown.add(block);
    return tile ?? UNKNOWN_TILE;
  }

  private frameOf(tile: Tile, at: Vec3, side: number, covered: boolean): Frame {
    const face = boxFaceOn(facesAt(tile, this.world.variant_seed, at, covered), side);
    return (face && this.frames.get(face)) ?? UNKNOWN_FRAME;
  }
}
