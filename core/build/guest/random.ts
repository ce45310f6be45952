// Changing a formula here moves every baked level.

const { imul } = Math;
const RANGE = 4294967296;

let seed: number;
let next: () => number;

function mix(value: number): number {
  value = imul(value ^ (value >>> 16), 0x7feb352d);
  value = imul(value ^ (value >>> 15), 0x846ca68b);
  return (value ^ (value >>> 16)) >>> 0;
}

function hash(text: string, start: number): number {
  let value = start;
  for (let i = 0; i < text.length; i++) value = imul(value ^ text.charCodeAt(i), 0x01000193);
  return mix(value);
}

function streamFrom(state: number): () => number {
  return () => mix((state = (state + 0x9e3779b9) | 0)) / RANGE;
}

export function setSeed(text: string): void {
  seed = hash(text, 0x811c9dc5);
  next = streamFrom(seed);
}

/** The next number of the stream, or with a key the one number that this key has. */
export function random(key?: unknown): number {
  return key === undefined ? next() : hash(String(key), seed) / RANGE;
}

/** A stream of its own, which moves nothing else however much is drawn from it. */
export function stream(key: string): () => number {
  return streamFrom(hash(key, ~seed));
}

/** The one number in [0, 1) that a point of a whole-numbered lattice has. */
export function lattice(x: number, y: number, layer: number): number {
  return mix(mix(seed ^ imul(x, 0x27d4eb2d) ^ imul(layer, 0x165667b1)) + y) / RANGE;
}

/** The first of four layers of the lattice that belong to a key. */
export function layerOf(key: string): number {
  return Math.floor(stream(key)() * 0x1000000) * 4 + 0x10000;
}
