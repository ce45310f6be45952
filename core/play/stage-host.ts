import type { Problem } from '../base/problem';
import type { Project } from '../content';
import type { FileIndex } from '../project';
import type { UiBox } from '../ui';
import type { Handle, World } from '../world';
import type { Input } from './input';
import type { ScriptModules } from './scripts/modules';
import type { Mixer } from './sound';
import type { Arrival } from './travel';

/** What outlasts a scene. */
export interface StageHost {
  readonly project: Project;
  readonly index: FileIndex;
  readonly input: Input;
  readonly mixer: Mixer;
  readonly modules: ScriptModules;
  readonly shared: Record<string, unknown>;
  /** By `scene#entity`. */
  readonly memories: Map<string, Record<string, unknown>>;
  readonly aspect: number;
  /** Where a screen has put a World's UI, if one shows it. */
  readonly uiBoxesOf?: (world: World) => ((handle: Handle) => UiBox | undefined) | undefined;
  load(path: string, arrival?: Arrival): void;
  report(problem: Problem): void;
  /** Runs work of Kiln's own that may take long, and is no script's fault. */
  busy<T>(work: () => T): T;
}
