/** The questions that a running builder asks about the scene, and the forms of their answers. */
import type { GridLayout } from '../../grid/cell-places';
import type { Vec2 } from '../../math/transform';

/** Cells are fetched in squares of this side. */
export const CHUNK = 64;
export const FIRST_LETTER = 97;

export type Question =
  /** One aspect of each entity that a selector finds, such as `position` of `tag:house`. */
  | readonly [kind: 'read', aspect: string, selector: string]
  /** The entity that a param names. */
  | readonly [kind: 'param', name: string, reference: string]
  /** A square of cells. The run comes to depend only on those that it then reads as `cells`. */
  | readonly [kind: 'chunk', id: string, corner: string];

export interface Reply {
  readonly answer?: unknown;
  readonly refusal?: readonly [code: string, message: string];
}

/** Whatever lies within `radius` of the points, of the lines between them and, if `closed`, of what they enclose. */
export interface ShapePiece {
  readonly points: readonly Vec2[];
  readonly closed: boolean;
  readonly radius: number;
}

/** An entity's own origin and axes, in the target's space. */
export type Frame = readonly [origin: Vec2, x: Vec2, y: Vec2];

export interface PlacedGrid {
  readonly layout: GridLayout;
  readonly frame: Frame;
}

export interface Chunk {
  readonly names: readonly (string | null)[];
  /**
   * Row by row, `CHUNK` to a row: a letter for each index into `names`, from `FIRST_LETTER` on. The interpreter reads
   * a text many times faster than a list.
   */
  readonly cells: string;
}
