import { getKey, type Json } from '../json/value';
import type { Entity } from './entity';
import type { Handle } from './handle';
import type { PathPatch } from './patcher';

/** How one entity differs from when its tracker was last emptied. */
export interface EntityChange {
  readonly handle: Handle;
  /** Undefined if it was spawned. */
  readonly before: Entity | undefined;
  /** Undefined if it was despawned. */
  readonly after: Entity | undefined;
  /** By component key, for components that changed by these patches and nothing else. */
  readonly patches?: ReadonlyMap<string, readonly PathPatch[]>;
  /** Whether any patch was applied, so that comparing `before` with `after` by value may copy a long list. */
  readonly patched: boolean;
}

interface PatchRun {
  readonly patches: PathPatch[];
  result: Json;
}

interface Entry {
  readonly before: Entity | undefined;
  after: Entity | undefined;
  runs?: Map<string, PatchRun>;
}

/** Collects the entities that change in a World. Descendants of a moved entity are not listed. */
export class ChangeTracker {
  private entries = new Map<Handle, Entry>();

  constructor(readonly dispose: () => void) {}

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  /** The changes so far, which stay collected. */
  peek(): EntityChange[] {
    const changes: EntityChange[] = [];
    for (const [handle, { before, after, runs }] of this.entries) {
      if (before === after) continue;
      changes.push({ handle, before, after, patches: runs && wholeRuns(runs, after), patched: !!runs });
    }
    return changes;
  }

  take(): EntityChange[] {
    const changes = this.peek();
    this.entries = new Map();
    return changes;
  }

  /** For the World. */
  record(handle: Handle, before: Entity | undefined, after: Entity | undefined): void {
    const entry = this.entries.get(handle);
    if (entry) entry.after = after;
    else this.entries.set(handle, { before, after });
  }

  /** For the World, after `record`. */
  recordPatches(handle: Handle, key: string, from: Json, to: Json, patches: readonly PathPatch[]): void {
    const entry = this.entries.get(handle)!;
    const runs = (entry.runs ??= new Map<string, PatchRun>());
    const run = runs.get(key);
    if (run?.result === from) {
      for (const patch of patches) run.patches.push(patch);
      run.result = to;
    } else if (!run && entry.before && getKey(entry.before.components, key) === from) {
      runs.set(key, { patches: [...patches], result: to });
    }
  }
}

function wholeRuns(runs: Map<string, PatchRun>, after: Entity | undefined): Map<string, PathPatch[]> {
  const whole = new Map<string, PathPatch[]>();
  for (const [key, { patches, result }] of runs) {
    if (after && getKey(after.components, key) === result) whole.set(key, patches);
  }
  return whole;
}
