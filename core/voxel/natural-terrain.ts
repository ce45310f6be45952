import { ease, foldSeed, fractal, hash, mix, noise3 } from './noise';
import type { Block, Column, Generator, Terrain } from './terrain';

type Settings = Extract<Generator, { kind: 'natural_terrain' }>;
type Biome = Settings['biomes'][number];

const DEFAULT_BIOME: Biome = {
  name: 'meadow',
  temperature: 0.5,
  moisture: 0.5,
  relief: 1,
  trees: 0.012,
  terraces: 0,
  surface_voxel: 1,
  subsurface_voxel: 2,
  subsurface_depth: 3,
};

/** At most one tree grows in each square of this side, wholly inside it. */
const GROVE = 6;
const CROWN = 2;
const CACHED_COLUMNS = 65_536;

interface Ground {
  readonly height: number;
  readonly biome: Biome;
  readonly temperature: number;
}

interface Tree {
  readonly x: number;
  readonly z: number;
  readonly foot: number;
  readonly top: number;
}

/** Continents, hills, rivers, caves and trees. docs/drawing.md gives the rules. */
export function naturalTerrain(settings: Settings, has: (name: string) => boolean): Terrain {
  const { sea_level: sea, relief, stone_voxel: stone } = settings;
  const seed = foldSeed(settings.seed);
  const size = Math.max(settings.feature_size, 1);
  const biomes = settings.biomes.length > 0 ? settings.biomes : [DEFAULT_BIOME];
  const either = (given: Block | undefined, name: string): Block | undefined =>
    given ?? (has(name) ? name : undefined);
  const water = either(settings.water_voxel, 'water');
  const beach = either(settings.beach_voxel, 'sand');
  const seaBed = either(settings.sea_bed_voxel, 'gravel');
  const snow = either(settings.snow_voxel, 'snow');
  const ice = either(settings.ice_voxel, 'ice');
  const trunk = either(settings.trunk_voxel, 'log');
  const leaves = either(settings.leaves_voxel, 'leaves');
  const grounds = new Map<number, Ground>();

  function survey(x: number, z: number): Ground {
    const [u, v] = [x / size, z / size];
    const temperature = fractal(seed + 1, u / 2, v / 2, 2);
    const moisture = fractal(seed + 2, u / 2, v / 2, 2);
    let [biome, most, total, blended] = [biomes[0], 0, 0, 0];
    for (const other of biomes) {
      const apart = (other.temperature - temperature) ** 2 + (other.moisture - moisture) ** 2;
      const weight = 1 / (apart * apart + 1e-6);
      if (weight > most) [biome, most] = [other, weight];
      total += weight;
      blended += weight * other.relief;
    }
    const land = (fractal(seed, u, v, 4) - 0.38) / 0.5;
    let rise = relief * (land < 0 ? land * 0.4 : land * (0.3 + 0.7 * land) * (blended / total));
    if (settings.rivers && rise > -2) {
      const fromRiver = Math.abs(fractal(seed + 3, u / 1.5, v / 1.5, 2) - 0.5);
      rise = mix(-2, rise, ease(Math.min(fromRiver / (0.05 + Math.max(rise, 0) * 0.006), 1)));
    }
    if (biome.terraces > 1 && rise > 0) rise = Math.round(rise / biome.terraces) * biome.terraces;
    return { height: sea + Math.round(rise), biome, temperature };
  }

  function groundAt(x: number, z: number): Ground {
    const key = x * 2 ** 26 + z;
    let ground = grounds.get(key);
    if (!ground) {
      if (grounds.size === CACHED_COLUMNS) grounds.clear();
      grounds.set(key, (ground = survey(x, z)));
    }
    return ground;
  }

  function isCliff(x: number, z: number, height: number): boolean {
    const around = [groundAt(x - 1, z), groundAt(x + 1, z), groundAt(x, z - 1), groundAt(x, z + 1)];
    return around.some((ground) => height - ground.height >= 3);
  }

  function treeOver(x: number, z: number): Tree | undefined {
    if (trunk === undefined) return undefined;
    const [column, row] = [Math.floor(x / GROVE), Math.floor(z / GROVE)];
    const roll = (salt: number): number => hash(seed + 4, column, salt, row);
    const spot = (cell: number, salt: number): number =>
      cell * GROVE + CROWN + Math.floor(roll(salt) * (GROVE - 2 * CROWN));
    const [treeX, treeZ] = [spot(column, 1), spot(row, 2)];
    if (Math.abs(x - treeX) > CROWN || Math.abs(z - treeZ) > CROWN) return undefined;
    const { height, biome } = groundAt(treeX, treeZ);
    if (roll(0) >= biome.trees * GROVE * GROVE || height <= sea + 1 || height >= settings.tree_line)
      return undefined;
    if (isCliff(treeX, treeZ, height)) return undefined;
    return { x: treeX, z: treeZ, foot: height + 1, top: height + 5 + Math.floor(roll(3) * 3) };
  }

  function treeBlock(tree: Tree, x: number, y: number, z: number): Block | undefined {
    const spread = (x - tree.x) ** 2 + (z - tree.z) ** 2;
    if (y < tree.foot || y > tree.top) return undefined;
    if (spread === 0 && y < tree.top) return trunk;
    return spread <= ([1, 4, 5][tree.top - y] ?? -1) ? leaves : undefined;
  }

  return (x, z): Column => {
    const { height, biome, temperature } = groundAt(x, z);
    const tree = treeOver(x, z);
    let cover: Block | undefined;
    if (height < sea - 2) cover = seaBed ?? beach;
    else if (height <= sea) cover = beach;
    else if (isCliff(x, z, height)) cover = settings.cliff_voxel ?? stone;
    const surface = (height >= settings.snow_line ? snow : undefined) ?? cover ?? biome.surface_voxel;
    return {
      top: Math.max(height, water === undefined ? height : sea, tree?.top ?? height),
      blockAt(y) {
        if (y > height) {
          if (y > sea) return (tree && treeBlock(tree, x, y, z)) ?? 0;
          return water === undefined ? 0 : ((y === sea && temperature < 0.2 ? ice : undefined) ?? water);
        }
        if (y === height) return surface;
        if (y >= height - biome.subsurface_depth) return cover ?? biome.subsurface_voxel;
        return settings.caves && y < height - 3 && noise3(seed + 5, x / 10, y / 6, z / 10) > 0.76 ? 0 : stone;
      },
    };
  };
}
