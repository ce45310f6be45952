import type { Vec3 } from '../math/transform';
import { cubeTile } from './builtin-blocks';
import { createTerrain, isAir, type Block, type Column, type Terrain, type VoxelWorld } from './terrain';
import type { Tile, TileSet } from './tile-set';

/** Blocks along each side of a section. */
export const SECTION = 16;

/** By name, and by number: a material's own, or a tile's place in its set counted from 1. */
export function blockTable(world: VoxelWorld, tileSet: TileSet | undefined): ReadonlyMap<Block, Tile> {
  if (!tileSet)
    return new Map(
      world.materials.map(({ voxel, top, side, bottom }) => [voxel, cubeTile(top, side, bottom)]),
    );
  return new Map<Block, Tile>([
    ...tileSet,
    ...[...tileSet.values()].map((tile, index) => [index + 1, tile] as const),
  ]);
}

/** A voxel world's blocks: its terrain, under its edits. */
export class Voxels {
  private readonly terrain: Terrain;
  /** By column, then by height. */
  private edits = new Map<string, Map<number, Block>>();

  constructor(world: VoxelWorld, has?: (name: string) => boolean) {
    this.terrain = createTerrain(world.generator, has);
    this.setEdits(world.edits);
  }

  column(x: number, z: number): Column {
    const ground = this.terrain(x, z);
    const edits = this.edits.size > 0 ? this.edits.get(`${x},${z}`) : undefined;
    if (!edits) return ground;
    let { top } = ground;
    for (const [y, block] of edits) if (!isAir(block)) top = Math.max(top, y);
    return { top, blockAt: (y) => edits.get(y) ?? ground.blockAt(y) };
  }

  /** Answers with the places whose edit differs from before. */
  setEdits(edits: VoxelWorld['edits']): Vec3[] {
    const before = this.edits;
    this.edits = new Map();
    for (const { at, block } of edits) {
      const key = `${at[0]},${at[2]}`;
      this.edits.set(key, (this.edits.get(key) ?? new Map<number, Block>()).set(at[1], block));
    }
    const changed: Vec3[] = [];
    for (const [one, other] of [
      [before, this.edits],
      [this.edits, before],
    ]) {
      for (const [key, blocks] of one) {
        const [x, z] = key.split(',').map(Number);
        for (const [y, block] of blocks) if (other.get(key)?.get(y) !== block) changed.push([x, y, z]);
      }
    }
    return changed;
  }
}
