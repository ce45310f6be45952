/** Aseprite's blend modes, by the number that a layer saves. Channels go from 0 to 1. */
type Rgb = readonly number[];
type Blend = (under: Rgb, over: Rgb) => Rgb;

const each =
  (mix: (under: number, over: number) => number): Blend =>
  (under, over) =>
    under.map((channel, index) => mix(channel, over[index]));

const screen = (a: number, b: number): number => a + b - a * b;
const hardLight = (a: number, b: number): number => (b < 0.5 ? 2 * a * b : screen(a, 2 * b - 1));
const ratio = (a: number, b: number): number => (a === 0 ? 0 : Math.min(1, a / b));

function softLight(a: number, b: number): number {
  if (b <= 0.5) return a - (1 - 2 * b) * a * (1 - a);
  return a + (2 * b - 1) * ((a <= 0.25 ? ((16 * a - 12) * a + 4) * a : Math.sqrt(a)) - a);
}

const luminosity = ([red, green, blue]: Rgb): number => 0.3 * red + 0.59 * green + 0.11 * blue;
const saturation = (colour: Rgb): number => Math.max(...colour) - Math.min(...colour);

function withLuminosityOf(colour: Rgb, model: Rgb): Rgb {
  const wanted = luminosity(model);
  const offsets = colour.map((channel) => channel - luminosity(colour));
  const room = offsets.map((offset) => (offset === 0 ? 1 : (offset < 0 ? -wanted : 1 - wanted) / offset));
  return offsets.map((offset) => wanted + offset * Math.min(1, ...room));
}

function withSaturationOf(colour: Rgb, model: Rgb): Rgb {
  return colour.map(
    (channel) => ratio(channel - Math.min(...colour), saturation(colour)) * saturation(model),
  );
}

/** The normal mode has none. */
export const BLENDS: readonly (Blend | undefined)[] = [
  undefined,
  each((a, b) => a * b),
  each(screen),
  each((a, b) => hardLight(b, a)),
  each(Math.min),
  each(Math.max),
  each((a, b) => ratio(a, 1 - b)),
  each((a, b) => 1 - ratio(1 - a, b)),
  each(hardLight),
  each(softLight),
  each((a, b) => Math.abs(a - b)),
  each((a, b) => a + b - 2 * a * b),
  (under, over) => withLuminosityOf(withSaturationOf(over, under), under),
  (under, over) => withLuminosityOf(withSaturationOf(under, over), under),
  (under, over) => withLuminosityOf(over, under),
  withLuminosityOf,
  each((a, b) => Math.min(1, a + b)),
  each((a, b) => Math.max(0, a - b)),
  each(ratio),
];
