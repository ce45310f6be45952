import type { ComponentValue, voxelWorld } from '../components';
import { foldSeed, fractal } from './noise';
import { naturalTerrain } from './natural-terrain';

export type VoxelWorld = ComponentValue<typeof voxelWorld>;
export type Generator = VoxelWorld['generator'];

/** A name in a tile set, or a number. */
export type Block = string | number;
export const AIR = 0;

export function isAir(block: Block): boolean {
  return block === AIR || block === '';
}

/** The blocks above one x and z. */
export interface Column {
  /** No block is higher. */
  readonly top: number;
  blockAt(y: number): Block;
}

/** Endless, and the same for the same settings. */
export type Terrain = (x: number, z: number) => Column;

/** `has` tells which named blocks exist, for those that the settings leave out. */
export function createTerrain(generator: Generator, has: (name: string) => boolean = () => false): Terrain {
  if (generator.kind === 'natural_terrain') return naturalTerrain(generator, has);
  const { base_height, height_variation, subsurface_depth, surface_voxel, subsurface_voxel, deep_voxel } =
    generator;
  const seed = foldSeed(generator.seed);
  return (x, z) => {
    const top = base_height + Math.floor(fractal(seed, x / 16, z / 16, 2) * (height_variation + 1));
    return {
      top,
      blockAt(y) {
        if (y >= top) return y === top ? surface_voxel : AIR;
        return y >= top - subsurface_depth ? subsurface_voxel : deep_voxel;
      },
    };
  };
}
