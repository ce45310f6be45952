import type { Standing } from '../../../core/edit/draw-order';
import { normaliseQuat, type Transform3D, type Vec2, type Vec3 } from '../../../core/math';
import type { UiBox } from '../../../core/ui';
import type { Entity, EntityChange } from '../../../core/world';
import type { Asset, Fault, Loaded } from '../assets/asset-store';
import type { Item } from './draw-list';
import type { Lift } from './lift';
import type { Sorting } from './order';
import type { Light, Part, Placement } from './parts';
import { identityMatrix } from '../view/projection';

export const NOTHING: readonly never[] = [];

const UNPLACED = identityMatrix();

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
  matrix: readonly number[] = UNPLACED;
  parallax: Vec2 | undefined = undefined;
  lift: Lift | undefined = undefined;
  /** Neither it nor an ancestor is disabled. */
  enabled = true;
  /** Enabled, and neither it nor an ancestor is hidden. */
  shown = true;
  standing!: Standing;
  sorting: Sorting | undefined = undefined;
  /** All that it shows is an editor's marker. */
  marked = false;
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

  /** Its parts depend on where it is. */
  readsPose = false;

  stale = false;
  /** While stale: whether it has done more than move. */
  altered = false;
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

  /** Written out, since this runs for every entity when a scene opens. */
  place({ position, rotation, scale }: Transform3D): void {
    const turn = normaliseQuat(rotation);
    const [x, y, z, w] = [turn[0], turn[1], turn[2], turn[3]];
    const [across, up, out] = [2 * scale[0], 2 * scale[1], 2 * scale[2]];
    // prettier-ignore
    this.matrix = [
      (0.5 - y * y - z * z) * across, (x * y + w * z) * across, (x * z - w * y) * across, 0,
      (x * y - w * z) * up, (0.5 - x * x - z * z) * up, (y * z + w * x) * up, 0,
      (x * z + w * y) * out, (y * z - w * x) * out, (0.5 - x * x - y * y) * out, 0,
      position[0], position[1], position[2], 1,
    ];
  }

  release(): void {
    this.kept?.forEach((kept) => kept.dispose());
    this.kept = undefined;
    this.parts = this.lights = this.faults = this.assets = NOTHING;
    this.wakeAt = Infinity;
  }
}
