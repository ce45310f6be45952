import type { Json, JsonObject } from '../json/value';
import type { Vec2 } from '../math/transform';

export const SHEET_VERSION = 1;
export const MAX_SHEET_CELLS = 262_144;

/** Fractions of an image, from its top left. */
export type FrameRect = readonly [x: number, y: number, width: number, height: number];
/** Pixels that keep their size when a sliced sprite stretches. */
export type Border = readonly [left: number, top: number, right: number, bottom: number];
export type SheetAnchor = 'center' | 'bottom' | Vec2;

export interface SheetGrid {
  readonly columns: number;
  readonly rows: number;
  /** The image's size in pixels. A margin or a spacing needs it. */
  readonly size?: Vec2;
  readonly margin?: Vec2;
  readonly spacing?: Vec2;
  /** A cell's size in pixels, saved as `editor.cell`. It holds however the image grows. */
  readonly cell?: Vec2;
  /** Row by row. A cell beyond this list, or named `""`, is named by its index. */
  readonly names?: readonly string[];
}

/** How `sprites` is laid out depends on `kind`, so it is carried as it is. */
export interface Terrain {
  readonly kind: string;
  readonly sprites: Json;
}

/** The named frames of one image. Plain data: change it with a spread and pass it to `writeSheet`. */
export interface Sheet {
  readonly anchor?: SheetAnchor;
  readonly tileOverhangRatio?: number;
  readonly size?: Vec2;
  readonly grid?: SheetGrid;
  readonly sprites?: Readonly<Record<string, FrameRect>>;
  /** By frame name, or `""` for the whole image. */
  readonly borders?: Readonly<Record<string, Border>>;
  readonly terrains?: Readonly<Record<string, Terrain>>;
  readonly editor?: JsonObject;
  /** The file as it was read. Its unknown keys, at any level, are written back. */
  readonly original?: JsonObject;
}
