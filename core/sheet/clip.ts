export interface TimedFrame {
  readonly frame: string;
  readonly milliseconds: number;
}

/** The longest step that all these times are multiples of. */
export function commonStep(frames: readonly TimedFrame[]): number {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  return frames.reduce((step, { milliseconds }) => divisor(step, milliseconds), 0);
}

/** A clip has one rate, so a frame that lasts longer than `step` is repeated. */
export function repeatedFrames(frames: readonly TimedFrame[], step: number): string[] {
  return frames.flatMap(({ frame, milliseconds }) =>
    new Array<string>(Math.max(1, Math.round(milliseconds / step))).fill(frame),
  );
}
