import type { Vec2, Vec3 } from '../../../core/math/transform';
import type { UiBox } from '../../../core/ui';
import type { Entity, EntityChange } from '../../../core/world';
import type { Asset, Fault, Loaded } from '../assets/asset-store';
import type { Item } from './draw-list';
import type { Light, Part, Placement } from './parts';
import { identityMatrix } from '../view/projection';

export const NOTHING: readonly never[] = [];

/** Something costly that a drawer made, with all that it was made from. */
export interface Kept {
  readonly inputs: readonly unknown[];
  readonly value: unknown;
  readonly assets: readonly (readonly [Asset, Loaded<unknown>])[];
  readonly faults: readonly Fault[];
  dispose(): void;
}

/** All that the view knows of one entity. */
export class Figure implements Placement {
  readonly matrix = identityMatrix();
  parallax: Vec2 | undefined = undefined;
  /** Neither it nor an ancestor is disabled. */
  enabled = true;
  /** Enabled, and neither it nor an ancestor is hidden. */
  shown = true;
  /** How many ancestors it has. */
  generation = 0;
  /** How far grid placement moves it from its world transform. */
  shift: Vec3 | undefined = undefined;
  /** Itself or its nearest ancestor that is a UI element. */
  element: Figure | undefined = undefined;
  uiBox: UiBox | undefined = undefined;

  parts: readonly Part[] = NOTHING;
  lights: readonly Light[] = NOTHING;
  faults: readonly Fault[] = NOTHING;
  assets: readonly Asset[] = NOTHING;
  kept: Map<string, Kept> | undefined = undefined;
  /** The time from which it looks different. */
  wakeAt = Infinity;

  stale = false;
  /** Set while its descendants are being made stale. */
  spreading = false;
  change: EntityChange | undefined = undefined;
  /** Its entries in the draw list, if `listed` is that list's revision. */
  items: readonly Item[] = NOTHING;
  listed = -1;

  constructor(public entity: Entity) {}

  get isUi(): boolean {
    return this.element === this;
  }

  release(): void {
    this.kept?.forEach((kept) => kept.dispose());
    this.kept = undefined;
    this.parts = this.lights = this.faults = this.assets = NOTHING;
    this.wakeAt = Infinity;
  }
}

/** By id, which is the same in the editor, in play and after a reload. Those without one come last. */
export function compareIds({ entity: a }: Figure, { entity: b }: Figure): number {
  if (a.id !== undefined && b.id !== undefined) return a.id < b.id ? -1 : a.id > b.id ? 1 : 0;
  return Number(a.id === undefined) - Number(b.id === undefined) || a.handle - b.handle;
}
