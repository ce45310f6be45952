/** The chance in rules. It depends on a seed and a cell alone, so any cell can be worked out without the others. */
import { hash, mix } from '../voxel/noise';

/** A whole number under `count`. The products are floats on purpose: imported rules then keep LDtk's tiles. */
export function roll(seed: number, column: number, row: number, count: number): number {
  const first = seed + 374761393 * column + 668265263 * row;
  const second = (first ^ (first >> 13)) * 1274126177;
  return (second ^ (second >> 16)) % count;
}

/** Gradient noise around 0. Each octave is twice as fine and half as strong as the last. */
export function gradientNoise(seed: number, x: number, y: number, octaves: number): number {
  let sum = 0;
  // The offsets keep cells off the lattice, where such noise is always 0.
  for (let octave = 0, scale = 1; octave < octaves; octave++, scale *= 2)
    sum += oneOctave(seed + octave, x * scale + 0.37, y * scale + 0.61) / scale;
  return sum;
}

function oneOctave(seed: number, x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const slope = (column: number, row: number): number =>
    (hash(seed, column, row, 0) - 0.5) * (x - column) + (hash(seed, column, row, 1) - 0.5) * (y - row);
  const across = fade(x - left);
  return mix(
    mix(slope(left, top), slope(left + 1, top), across),
    mix(slope(left, top + 1), slope(left + 1, top + 1), across),
    fade(y - top),
  );
}

function fade(t: number): number {
  return t * t * t * (t * (t * 6 - 15) + 10);
}
