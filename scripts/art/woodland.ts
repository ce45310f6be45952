// The woodland example, seen from above.
import { type Artwork, grain, type Ink, Picture, sheetOf } from './picture';

const [NORTH, EAST, SOUTH, WEST] = [1, 2, 4, 8];
const WOBBLE = [0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0];
const GRASS = '#7cc24e';
const CORNER = 4;

export function grass(variant: number): Picture {
  const tile = new Picture(16, 16).fill(0, 0, 16, 16, GRASS);
  for (let tuft = 0; tuft < 1 + variant; tuft++) {
    const [x, y] = [0, 1].map((axis) => 2 + Math.floor(grain(tuft, axis, variant) * 11));
    tile
      .set(x - 1, y, '#68b24c')
      .set(x + 1, y, '#68b24c')
      .set(x, y + 1, '#68b24c');
  }
  if (variant === 3) tile.set(4, 11, 'w').set(11, 5, 'y').set(12, 12, 'w');
  return tile;
}

/** How far a pixel lies inside a patch that joins its neighbours on the sides in `mask`. */
function depthIn(mask: number, x: number, y: number): number {
  const side = (bit: number, distance: number, along: number): number =>
    mask & bit ? Infinity : distance - WOBBLE[along];
  const across = Math.min(side(WEST, x, y), side(EAST, 15 - x, y));
  const down = Math.min(side(NORTH, y, x), side(SOUTH, 15 - y, x));
  const isCorner = across < CORNER && down < CORNER;
  return isCorner ? CORNER - Math.hypot(CORNER - across, CORNER - down) : Math.min(across, down);
}

function road(mask: number): Picture {
  return new Picture(16, 16).paint((x, y) => {
    const depth = depthIn(mask, x, y);
    if (depth < 2) return depth < 1 ? undefined : '#c08f58';
    return grain(x >> 1, y, 3) > 0.93 ? 'a' : '#e8bd80';
  });
}

function water(mask: number): Picture {
  return grass(0).paint((x, y) => {
    const depth = depthIn(mask, x, y);
    if (depth < 3) return depth < 0 ? undefined : depth < 1 ? 'd' : depth < 2 ? 'c' : 'l';
    return (y === 4 && x > 2 && x < 7) || (y === 11 && x > 8 && x < 13) ? '#7cc6f0' : 'L';
  });
}

/** Two terrains, each laid out as it joins up, above the grass. */
export function meadow(): Artwork {
  const frames: Record<string, Picture> = {};
  for (const vertical of [SOUTH, NORTH | SOUTH, NORTH, 0]) {
    for (const [name, draw] of Object.entries({ road, water })) {
      for (const horizontal of [0, EAST, EAST | WEST, WEST])
        frames[`${name}-${vertical | horizontal}`] = draw(vertical | horizontal);
    }
  }
  const grasses = [0, 1, 2, 3].map((variant) => `grass-${variant}`);
  grasses.forEach((name, variant) => (frames[name] = grass(variant)));
  const terrain = (name: string): object => ({
    kind: 'edge16',
    sprites: Array.from({ length: 16 }, (_, mask) => `${name}-${mask}`),
  });
  return sheetOf(8, frames, {
    terrains: { road: terrain('road'), water: terrain('water') },
    editor: { tiles: Object.fromEntries(grasses.map((name) => [name, { tags: ['grass'] }])) },
  });
}

function standing(crown: Picture): Picture {
  return new Picture(24, 32)
    .paint((x, y) => (Math.hypot((x - 11.5) / 8, (y - 29.5) / 2.4) < 1 ? '#245a4a55' : undefined))
    .stamp(new Picture(24, 32).fill(11, 18, 3, 12, 'B').fill(11, 24, 1, 6, 'b').outline('n'))
    .stamp(crown);
}

function broadleaf(light: readonly Ink[], shaded: readonly Ink[], outline: Ink): Picture {
  const crown = new Picture(24, 32).ball(7, 18, 5, shaded, 1).ball(17, 18, 5, shaded, 1);
  crown.ball(16, 12, 6, light, 1).ball(11, 9, 6.5, light, 1).ball(9, 14, 6.5, light, 1);
  return standing(crown.outline(outline));
}

function pine(): Picture {
  const crown = new Picture(24, 32).paint((x, y) => {
    const [tier, down] = [Math.floor((y - 1) / 8), (y - 1) % 8];
    const reach = (x - 12) / (0.6 + tier * 2.4 + down * 0.7);
    if (y < 1 || tier > 2 || Math.abs(reach) > 1) return undefined;
    return reach > 0.35 || (tier > 0 && down < 2) ? '#2c6b4c' : reach < -0.4 ? 'G' : 'd';
  });
  return standing(crown.outline('#1c4540'));
}

export function woodlandTrees(): Artwork {
  const frames = {
    oak: broadleaf(['e', 'g', 'G', 'G', 'd'], ['G', 'd', 'd'], 'D'),
    cherry: broadleaf(['w', '#ffc9db', 'p', 'p', '#e87fa8'], ['p', '#e87fa8', '#c9608f'], '#8a3f6b'),
    pine: pine(),
  };
  return sheetOf(3, frames, { anchor: 'bottom' });
}

/** Half a unit of a bridge: a plank between two rails. */
function span(ink: Ink): Picture {
  const deck = new Picture(8, 32)
    .fill(0, 27, 8, 3, '#245a4a55')
    .fill(0, 7, 8, 20, 'B')
    .fill(0, 7, 7, 18, ink);
  deck.fill(0, 7, 1, 18, 'c').set(4, 10, 'B').set(4, 20, 'B');
  for (const y of [4, 22])
    deck
      .fill(0, y, 8, 1, 'c')
      .fill(0, y + 1, 8, 1, 'b')
      .fill(0, y + 2, 8, 1, 'n');
  return deck;
}

export function bridge(): Artwork {
  const posts = span('a');
  for (const y of [1, 19])
    posts
      .fill(2, y, 5, 9, 'n')
      .fill(3, y + 1, 3, 7, 'b')
      .fill(3, y + 1, 3, 2, 'c');
  return sheetOf(3, { plank: span('a'), worn: span('#c98f5a'), posts });
}
