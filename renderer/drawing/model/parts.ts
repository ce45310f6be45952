import type { Rgba } from '../../../core/components';
import type { Vec2, Vec3 } from '../../../core/math/transform';
import type { FrameRect } from '../../../core/sheet';
import type { Picture } from '../assets/picture';
import type { Solid } from './solid';
import type { TileLayer } from './tile-layer';

/** In the entity's own space, +Y up. Left may exceed right, which mirrors the art. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];

export const LIT = 1;
/** Faces the camera whatever the entity's rotation. */
export const BILLBOARD = 2;
/** Faces the camera, and its box is in pixels. */
export const PIXEL_SIZED = 4;
export const ADDITIVE = 8;
/** Set for the shader on a quad that has `corners`. */
export const CORNERED = 16;
/** Set for the shader on a quad whose placement has a `lift`. */
export const LIFTED = 32;

/** Four points in order round a convex figure. */
export type Corners = readonly Vec2[];

export const SHAPE_KINDS = ['rect', 'ellipse', 'polygon', 'grid'] as const;

/** Lengths are fractions of the shape's shorter side. */
export interface ShapeStyle {
  readonly kind: (typeof SHAPE_KINDS)[number];
  readonly count: number;
  readonly stroke: Rgba;
  readonly strokeWidth: number;
  readonly cornerRadius: number;
  readonly blur: number;
  readonly dashes: number;
  readonly dashDuty: number;
  readonly sweepStart: number;
  readonly sweepTurns: number;
  /** Width over height, as drawn. */
  readonly aspect: number;
}

/** A rectangle that shows part of a picture, or part of a shape. With neither it only takes up room. */
export interface Quad {
  readonly box: Box;
  readonly rect: FrameRect;
  /** A picture's tint, or a shape's fill. */
  readonly color: Rgba;
  readonly flags: number;
  readonly picture?: Picture;
  /** Added to the picture's colour after the tint. */
  readonly offset?: Rgba;
  readonly normalMap?: Picture;
  readonly shape?: ShapeStyle;
  /** For a shape with no stroke: where its corners lie in the box, from the top left. */
  readonly corners?: Corners;
}

/** A guide is an editing aid: it is drawn but never picked or framed. */
interface PartBase {
  readonly layer: number;
  readonly guide?: boolean;
}

export interface QuadsPart extends PartBase {
  readonly kind: 'quads';
  readonly quads: readonly Quad[];
}

export interface TilesPart extends PartBase {
  readonly kind: 'tiles';
  readonly tiles: TileLayer;
}

export interface SolidPart extends PartBase {
  readonly kind: 'solid';
  readonly solids: readonly Solid[];
}

/** One thing that a component puts on the screen. */
export type Part = QuadsPart | TilesPart | SolidPart;

/** Where parts are drawn. */
export interface Placement {
  /** Own space to world, column-major. */
  readonly matrix: readonly number[];
  /** The parallax factor, if it is not 1. */
  readonly parallax?: Vec2;
  readonly lift?: { readonly matrix: readonly number[] };
}

export interface Light {
  readonly kind: 'directional' | 'point' | 'spot';
  readonly position: Vec3;
  readonly direction: Vec3;
  /** With the intensity multiplied in. */
  readonly color: Vec3;
  readonly range: number;
  readonly innerAngle: number;
  readonly outerAngle: number;
}

export interface Lighting {
  readonly ambient: Vec3;
  readonly sun?: Light;
  readonly lamps: readonly Light[];
}

export const WHITE: Rgba = [1, 1, 1, 1];
export const CLEAR: Rgba = [0, 0, 0, 0];
