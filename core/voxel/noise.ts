/** A repeatable number in [0, 1) for a seed and a point. Integer arithmetic keeps it the same on every machine. */
export function hash(seed: number, x: number, y: number, z: number): number {
  let bits = Math.imul(seed, 0x9e3779b1) ^ Math.imul(x, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d) ^ Math.imul(y, 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39) ^ Math.imul(z, 0x27d4eb2f);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** A seed of up to 64 bits as 32. */
export function foldSeed(seed: number): number {
  return seed ^ (seed / 2 ** 32);
}

export const mix = (from: number, to: number, amount: number): number => from + (to - from) * amount;
export const ease = (amount: number): number => amount * amount * (3 - 2 * amount);

/** Smooth value noise in [0, 1) over one plane of the lattice, with features one unit across. */
function noise2(seed: number, x: number, z: number, plane = 0): number {
  const left = Math.floor(x);
  const back = Math.floor(z);
  const across = ease(x - left);
  return mix(
    mix(hash(seed, left, plane, back), hash(seed, left + 1, plane, back), across),
    mix(hash(seed, left, plane, back + 1), hash(seed, left + 1, plane, back + 1), across),
    ease(z - back),
  );
}

export function noise3(seed: number, x: number, y: number, z: number): number {
  const floor = Math.floor(y);
  return mix(noise2(seed, x, z, floor), noise2(seed, x, z, floor + 1), ease(y - floor));
}

/** Octaves of `noise2`, each twice as fine and half as strong as the last. */
export function fractal(seed: number, x: number, z: number, octaves: number): number {
  let sum = 0;
  let total = 0;
  for (let octave = 0, scale = 1; octave < octaves; octave++, scale *= 2) {
    // The offset keeps the lattices of the octaves from lining up.
    sum += noise2(seed + octave * 101, x * scale + octave * 0.37, z * scale + octave * 0.61) / scale;
    total += 1 / scale;
  }
  return sum / total;
}
