import type { Problem } from '../base/problem';
import type { FileIndex } from '../project';
import type { Input } from './input';
import type { ScriptModules } from './scripts/modules';

/** What outlasts a scene. */
export interface StageHost {
  readonly index: FileIndex;
  readonly input: Input;
  readonly modules: ScriptModules;
  readonly shared: Record<string, unknown>;
  readonly aspect: number;
  load(path: string): void;
  report(problem: Problem): void;
}
