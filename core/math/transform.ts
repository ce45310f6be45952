export type Vec2 = readonly [x: number, y: number];
export type Vec3 = readonly [x: number, y: number, z: number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** The one transform, for 2D and 3D alike. Stored numbers are 32-bit floats. Never changed in place. */
export interface Transform3D {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
  /** Commands refuse to change `position[2]`, or to remove the transform. */
  readonly zLocked?: boolean;
  /** Keys that this version does not know, kept for the next save. */
  readonly extra?: import('../json/value').JsonObject;
}

export const IDENTITY: Transform3D = Object.freeze({
  position: Object.freeze([0, 0, 0] as const),
  rotation: Object.freeze([0, 0, 0, 1] as const),
  scale: Object.freeze([1, 1, 1] as const),
});
