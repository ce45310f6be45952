/** Where painting has made an instance's map begin at another cell, its entity and those under it stand elsewhere. */
import type { EntityContent, EntityOverride } from '../document/types';
import { cornerOf, nearlyEqual, NO_SHIFT, shifted, shiftOf } from '../fields';
import type { JsonObject } from '../json/value';
import { transformsEqual, type Transform3D, type Vec2 } from '../math';
import { anchorOf } from './items';

/** How far a map's corner lies from where the prefab's transforms have it, and from where the instance's own do. */
export interface Reframing {
  readonly inherited: Vec2;
  readonly stated: Vec2;
}

/** An entity's own, and its parent's. */
export type Frames = readonly [own: Reframing | undefined, parent: Reframing | undefined];

/** `shown` is only asked if the override has painted. */
export function reframingOf(
  base: EntityContent,
  override: EntityOverride | undefined,
  shown: () => JsonObject | undefined,
): Reframing | undefined {
  const anchor = anchorOf(base.components, override?.components);
  return (
    anchor && { inherited: shiftOf(shown(), cornerOf(base.components)), stated: shiftOf(shown(), anchor) }
  );
}

/** The live transform of an entity for which the instance states `stated`, if anything. */
export function liveTransform(
  base: EntityContent,
  stated: Transform3D | undefined,
  [own, parent]: Frames,
): Transform3D | undefined {
  const side = stated ? 'stated' : 'inherited';
  return shifted(stated ?? base.transform, own?.[side] ?? NO_SHIFT, parent?.[side] ?? NO_SHIFT);
}

/** The transform to save for an entity that stands at `live`. */
export function savedTransform(
  base: EntityContent,
  stated: Transform3D | undefined,
  frames: Frames,
  live: Transform3D | undefined,
): Transform3D | undefined {
  const [own, parent] = frames;
  const [expected, saved] = [liveTransform(base, stated, frames), stated ?? base.transform];
  if (expected !== saved && nearlyEqual(expected, live)) return saved;
  return transformsEqual(expected, live)
    ? saved
    : shifted(live, own?.stated ?? NO_SHIFT, parent?.stated ?? NO_SHIFT, -1);
}
