import { type Artwork, grain, type Ink, Picture, sheetOf } from './picture';

/** Two-pixel flecks of `light` and `dark` on `base`. */
function flecked(base: Ink, light: Ink, dark: Ink, salt: number): Picture {
  return new Picture(16, 16).paint((x, y) => {
    const value = grain(x >> 1, y >> 1, salt);
    return value < 0.14 ? dark : value > 0.86 ? light : base;
  });
}

const earth = (): Picture => flecked('b', '#bd8052', '#9c6142', 1);
const stone = (): Picture => flecked('S', '#adadc6', '#8686a8', 2);

const capped = (side: Picture, cap: Ink, fringe: Ink): Picture =>
  side.paint((x, y) => {
    const depth = 4 + Math.floor(grain(x >> 1, 0, 3) * 3);
    return y < depth ? cap : y === depth ? fringe : undefined;
  });

const courses = (base: Ink, joint: Ink): Picture =>
  new Picture(16, 16).paint((x, y) => (y % 4 === 3 || (x + (y & 4)) % 8 === 7 ? joint : base));

/** The faces of the island's blocks. */
export function blocks(): Artwork {
  return sheetOf(4, {
    grass: flecked('g', '#a5dc5c', '#7cc44d', 4),
    'grass-side': capped(earth(), 'g', 'G'),
    earth: earth(),
    stone: stone(),
    sand: flecked('#f6dfa4', '#fbebc0', '#e9cb8b', 5),
    water: new Picture(16, 16).paint((x, y) => (y % 8 === 3 && (x + y) % 16 < 5 ? '#7cc8f0' : 'L')),
    bark: new Picture(16, 16).paint((x, y) => (grain(x >> 1, y >> 3, 6) > 0.6 ? 'n' : 'B')),
    leaves: flecked('G', 'g', 'd', 7),
    blossom: flecked('p', '#ffc9db', '#e87fa8', 8),
    'white-brick': courses('w', '#e6dccd'),
    'red-brick': courses('r', 'R'),
    lamp: new Picture(16, 16).fill(0, 0, 16, 16, 'n').fill(2, 2, 12, 12, 'y').ball(8, 8, 3, ['w']),
  });
}
