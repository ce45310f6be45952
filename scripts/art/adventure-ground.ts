// The adventure example's tiles: corner terrains out of doors, and stone for its rule layers.
import { type Artwork, grain, type Ink, Picture, sheetOf } from './picture';
import { grass } from './woodland';

/** A mask's bits, clockwise from the top right, as the corners of a tile. */
const CORNERS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
];
const FULL = 15;
/** The sixteen masks, laid out so that they join up. */
const LAYOUT = [4, 3, 14, 6, 10, 7, 15, 13, 1, 9, 11, 12, 0, 2, 5, 8];

/** How much of a pixel the terrain at the corners in `mask` claims, from 0 to 1. */
function cover(mask: number, x: number, y: number): number {
  const [across, down] = [(x + 0.5) / 16, (y + 0.5) / 16];
  const share = CORNERS.reduce(
    (sum, [right, low], bit) =>
      sum + ((mask >> bit) & 1) * (right ? across : 1 - across) * (low ? down : 1 - down),
    0,
  );
  return share + 0.025 * (Math.sin((x * Math.PI) / 4) + Math.sin((y * Math.PI) / 4));
}

function road(mask: number): Picture {
  return grass(0).paint((x, y) => {
    const share = cover(mask, x, y);
    if (share < 0.5) return share < 0.36 ? undefined : share < 0.43 ? '#68b24c' : '#c9975e';
    return grain(x >> 1, y, mask) > 0.95 ? 'a' : '#e8bd80';
  });
}

function water(mask: number, drift = 0): Picture {
  return grass(0).paint((x, y) => {
    const share = cover(mask, x, y);
    if (share < 0.2) return undefined;
    if (share < 0.72) return share < 0.27 ? '#68b24c' : share < 0.44 ? 'c' : share < 0.52 ? 'w' : 'l';
    const ripple = (y === 4 && Math.abs(x - 4 - drift) < 2) || (y === 11 && Math.abs(x - 11 + drift) < 2);
    return ripple ? '#7cc6f0' : 'L';
  });
}

function waterTile(mask: number): object {
  if (mask === FULL) {
    const animation = ['water-15', 'ripple-1', 'ripple-2', 'ripple-1'].map((frame) => ({
      frame,
      seconds: 0.4,
    }));
    return { collision: [{ shape: 'full' }], animation };
  }
  const wet = CORNERS.filter((_, bit) => (mask >> bit) & 1);
  return {
    collision: wet.map(([x, y]) => ({ shape: 'box', rect: [x / 2, y / 2, 0.5, 0.5] })),
    tags: ['shore'],
  };
}

export function overland(): Artwork {
  const frames: Record<string, Picture> = {};
  const patterns: Record<string, number[]> = {};
  const tiles: Record<string, object> = {};
  const add = (frame: string, picture: Picture, mask: number, terrain: number): void => {
    frames[frame] = picture;
    patterns[frame] = CORNERS.flatMap((_, bit) => [0, (mask >> bit) & 1 ? terrain : 1]);
    if (mask === 0) tiles[frame] = { tags: ['grass'] };
    else if (terrain === 3) tiles[frame] = waterTile(mask);
  };
  for (let row = 0; row < 4; row++) {
    const masks = LAYOUT.slice(row * 4, row * 4 + 4);
    for (const mask of masks) add(mask ? `road-${mask}` : 'grass-0', mask ? road(mask) : grass(0), mask, 2);
    for (const mask of masks) add(mask ? `water-${mask}` : 'grass-1', mask ? water(mask) : grass(1), mask, 3);
  }
  for (const variant of [2, 3]) add(`grass-${variant}`, grass(variant), 0, 1);
  for (const drift of [1, 2]) frames[`ripple-${drift}`] = water(FULL, drift);
  const terrains = [
    { name: 'grass', color: '#7cc24e' },
    { name: 'road', color: '#e8bd80' },
    { name: 'water', color: '#4fa9e0' },
  ];
  return sheetOf(8, frames, {
    editor: { tiles, terrain_sets: { land: { kind: 'corner', terrains, tiles: patterns } } },
  });
}

interface Stone {
  readonly top: Ink;
  readonly rim: Ink;
  readonly face: Ink;
  readonly joint: Ink;
  readonly floor: Ink;
  readonly crack: Ink;
  readonly growth: Ink;
}

function stoneTiles(
  name: string,
  { top, rim, face, joint, floor, crack, growth }: Stone,
): [string, Picture][] {
  const filled = (ink: Ink): Picture => new Picture(16, 16).fill(0, 0, 16, 16, ink);
  const wall = (): Picture =>
    filled(face)
      .paint((x, y) => (y % 4 === 3 || (x + (y >> 2) * 4) % 8 === 0 ? joint : undefined))
      .fill(0, 0, 16, 2, top)
      .fill(0, 2, 16, 2, rim);
  const ground = (variant: number): Picture =>
    filled(floor).paint((x, y) => {
      if ((x === 15 || y === 15) && grain(x, y, variant) > 0.3) return crack;
      return grain(x >> 1, y, variant) > 0.98 - variant * 0.02 ? crack : undefined;
    });
  const overgrown = (picture: Picture): Picture =>
    picture.fill(4, 9, 3, 2, growth).fill(5, 8, 1, 4, growth).fill(10, 5, 2, 2, growth);
  return Object.entries({
    top: filled(top),
    'rim-north': new Picture(16, 16).fill(0, 0, 16, 1, joint).fill(0, 1, 16, 1, rim),
    'rim-west': new Picture(16, 16).fill(0, 0, 1, 16, joint).fill(1, 0, 1, 16, rim),
    'face-0': wall(),
    'face-1': overgrown(wall()),
    'floor-0': ground(0),
    'floor-1': ground(1),
    'floor-2': overgrown(ground(2)),
    shadow: new Picture(16, 16).fill(0, 0, 16, 4, '#33223f44'),
  }).map(([part, picture]) => [`${name}-${part}`, picture]);
}

export function stone(): Artwork {
  // prettier-ignore
  const frames = [
    ...stoneTiles('ruin', { top: '#b9b9cf', rim: '#e4e4ee', face: 'S', joint: 'u', floor: '#e3d3b4', crack: '#c9b592', growth: 'G' }),
    ...stoneTiles('cave', { top: '#241a33', rim: '#8377b0', face: '#574a80', joint: '#3a2d57', floor: '#6f6890', crack: '#615a83', growth: 'T' }),
  ];
  return sheetOf(9, Object.fromEntries(frames));
}
