/** What a builder drew with `debug`, in its target's space. */
import { z } from 'zod';
import type { SandboxDrawing } from './sandbox';

const pair = z.tuple([z.number(), z.number()]).readonly();

const drawing = z.object({
  kind: z.enum(['point', 'line', 'box', 'label', 'grid']),
  /** A line's corners, or else the one place: a box's centre, a grid's top left. */
  points: z.array(pair).min(1),
  /** For CSS. */
  color: z
    .union([
      z.string(),
      z.array(z.number()).transform(([r, g, b, a = 1]) => `color(srgb ${r} ${g} ${b} / ${a})`),
    ])
    .optional()
    .catch(undefined),
  /** Of a box, or of a grid's cell. */
  size: pair.default([1, 1]),
  text: z.string().default(''),
  columns: z.int().positive().default(1),
  /** What a grid's cells stand for, where they are not plain numbers. */
  names: z.record(z.string(), z.string()).default({}),
});

export type Drawing = z.infer<typeof drawing> & { readonly cells?: readonly number[] };

/** Leaves out what cannot be drawn, such as a line without points. */
export function readDrawings(sent: readonly SandboxDrawing[]): Drawing[] {
  return sent.flatMap(({ json, cells }) => {
    try {
      return { ...drawing.parse(JSON.parse(json)), cells: cells && Array.from(cells) };
    } catch {
      return [];
    }
  });
}
