import { lattice } from './random';

function valueNoise(x: number, y: number, layer: number): number {
  const left = Math.floor(x);
  const bottom = Math.floor(y);
  const u = (x - left) * (x - left) * (3 - 2 * (x - left));
  const v = (y - bottom) * (y - bottom) * (3 - 2 * (y - bottom));
  const low = lattice(left, bottom, layer) * (1 - u) + lattice(left + 1, bottom, layer) * u;
  const high = lattice(left, bottom + 1, layer) * (1 - u) + lattice(left + 1, bottom + 1, layer) * u;
  return low * (1 - v) + high * v;
}

/**
 * Smooth noise from 0 up to 1, which the seed decides. It changes over about one unit, so scale the
 * coordinates down for wider features. More `octaves` add detail; another `layer` is another noise.
 */
export function noise(x: number, y = 0, options: { octaves?: number; layer?: number } = {}): number {
  const { octaves = 1, layer = 0 } = options;
  let sum = 0;
  let weights = 0;
  for (let octave = 0, scale = 1; octave < Math.max(1, octaves); octave++, scale *= 2) {
    sum += valueNoise(x * scale, y * scale, layer * 64 + octave) / scale;
    weights += 1 / scale;
  }
  return sum / weights;
}
