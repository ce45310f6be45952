// What a host and the player's page say to each other.
import type { Problem } from '../base/problem';
import type { Vec2 } from '../math/transform';
import type { TimeScale } from '../time';

/** The page finds this in the global `kilnGame`. */
export interface PageGame {
  readonly scene: string;
  /** Each file's content is in base 64. */
  readonly files: readonly (readonly [path: string, content: string])[];
  /** Only under the editor, which then hears the player's reports. */
  readonly editor?: { readonly startAt?: Vec2; readonly timeScale: TimeScale };
}

/** Passed to the global `kilnPlayer.control`. */
export type PlayerControl = 'pause' | 'resume' | 'step' | { readonly timeScale: TimeScale };

export type PlayerReport =
  /** True while the page may not answer because of Kiln's own work, such as loading. */
  | { readonly busy: boolean }
  | { readonly state: 'running' | 'paused' }
  | { readonly scene: string }
  | { readonly log: string }
  | { readonly problem: Problem; readonly fatal?: boolean };

/** The page has no bridge to the editor. It writes its reports to the console, as JSON after this. */
export const REPORT_PREFIX = 'kiln-player:';
