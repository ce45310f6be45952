import type { DrawList } from '../model/draw-list';
import type { Lift } from '../model/lift';
import type { Lighting } from '../model/parts';
import type { Projection } from '../view/projection';

/** One list through one view: the world, or the UI over it. */
export interface Pass {
  readonly list: DrawList;
  readonly projection: Projection;
  readonly lighting?: Lighting;
  readonly lift?: Lift;
  /** Draws only what lies after this many of the list's cuts, and before the next. */
  readonly section?: number;
}
