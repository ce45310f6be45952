import { z } from 'zod';
import type { Vec2, Vec3 } from '../math/transform';
import { readSideFile } from '../sheet/side-file';
import { foldSeed, hash } from './noise';

/** Each is next to its opposite. */
export const SIDES = ['top', 'bottom', 'north', 'south', 'east', 'west'] as const;
export type Side = (typeof SIDES)[number];

/** The step to the neighbour on each side, as x, up, z. */
export const SIDE_STEPS: readonly Vec3[] = [
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, -1],
  [0, 0, 1],
  [1, 0, 0],
  [-1, 0, 0],
];

export interface Face {
  readonly sprite: string;
  readonly size: Vec2;
  readonly offset?: Vec2;
  readonly animation?: { readonly frames: readonly string[]; readonly fps: number } | null;
}

export type Faces = Readonly<Partial<Record<Side, Face | null>>>;

export interface Tile {
  /** The tile's own faces first. */
  readonly looks: readonly { readonly faces: Faces; readonly weight: number }[];
  readonly covered?: Faces;
  /** The part of its cell that it fills, as fractions along x, up and z. */
  readonly min: Vec3;
  readonly max: Vec3;
  /** Whether it hides the faces that touch it. */
  readonly occludes: boolean;
  readonly glow: number;
}

export type TileSet = ReadonlyMap<string, Tile>;

const pair = z.tuple([z.number(), z.number()]);
const triple = z.tuple([z.number(), z.number(), z.number()]);
const weight = z.number().nonnegative().optional();
const face = z
  .object({
    sprite: z.string(),
    size: pair,
    offset: pair.optional(),
    animation: z.object({ frames: z.array(z.string()), fps: z.number().nonnegative() }).nullish(),
  })
  .nullish();
const faces = z.object({ top: face, bottom: face, north: face, south: face, east: face, west: face });
const tile = z.object({
  faces: faces.refine((given) => SIDES.some((side) => given[side]), 'A tile needs at least one face.'),
  covered: faces.nullish(),
  height: z.number().positive().max(1).optional(),
  extent: z.object({ min: triple, max: triple }).nullish(),
  occludes: z.boolean().optional(),
  variants: z.array(z.object({ faces, weight })).optional(),
  weight,
  glow: z.number().optional(),
});
export const tileSetSchema = z.object({
  tiles: z.record(z.string(), tile).refine((tiles) => Object.keys(tiles).length > 0, 'There are no tiles.'),
});

/** Reads a `.tileset`. Throws a KilnError that names the cause. */
export function readTileSet(source: Uint8Array | string, file?: string): TileSet {
  const { data } = readSideFile(source, { file, kind: 'tile set', version: 1, schema: tileSetSchema });
  return new Map(Object.entries(data.tiles).map(([name, written]) => [name, makeTile(written)]));
}

export function makeTile(written: Omit<z.infer<typeof tile>, 'faces'> & { faces: Faces }): Tile {
  const { extent, height = 1, variants = [] } = written;
  return {
    looks: [written, ...variants].map((look) => ({
      faces: { ...written.faces, ...look.faces },
      weight: look.weight ?? 1,
    })),
    covered: written.covered ?? undefined,
    min: extent?.min ?? [0, 0, 0],
    max: extent?.max ?? [1, height, 1],
    occludes: written.occludes ?? true,
    glow: written.glow ?? 0,
  };
}

/** The faces that a block shows at a place: one of its variants by weight, under any cover. */
export function facesAt(tile: Tile, seed: number, [x, y, z]: Vec3, covered: boolean): Faces {
  let { faces } = tile.looks[0];
  if (tile.looks.length > 1) {
    let rest = hash(foldSeed(seed), x, y, z) * tile.looks.reduce((sum, look) => sum + look.weight, 0);
    faces = tile.looks.find((look) => (rest -= look.weight) < 0)?.faces ?? faces;
  }
  return covered && tile.covered ? { ...faces, ...tile.covered } : faces;
}

/** The face for one of SIDES, or else its opposite. */
export function faceOn(faces: Faces, side: number): Face | undefined {
  return faces[SIDES[side]] ?? faces[SIDES[side ^ 1]] ?? undefined;
}

/** A box needs every side, so one with no art on an axis borrows from another. */
export function boxFaceOn(faces: Faces, side: number): Face | undefined {
  return faceOn(faces, side) ?? faceOn(faces, 3) ?? faceOn(faces, 4) ?? faceOn(faces, 0);
}

const AXES = [1, 1, 2, 2, 0, 0];

/** Whether `neighbour`, on that side of `tile`, wholly hides the face between them. */
export function hidesFace(tile: Tile, side: number, neighbour: Tile | undefined): boolean {
  if (!neighbour || (!neighbour.occludes && neighbour !== tile)) return false;
  const axis = AXES[side];
  const upper = SIDE_STEPS[side][axis] > 0 ? neighbour : tile;
  const lower = upper === neighbour ? tile : neighbour;
  if (lower.max[axis] < 1 || upper.min[axis] > 0) return false;
  for (let other = 0; other < 3; other++) {
    if (other !== axis && (neighbour.min[other] > tile.min[other] || neighbour.max[other] < tile.max[other]))
      return false;
  }
  return true;
}
