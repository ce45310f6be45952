import { getKey, type Json } from '../json/value';
import type { Entity } from './entity';
import { slotOf, type Handle } from './handle';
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
  readonly handle: Handle;
  readonly before: Entity | undefined;
  after: Entity | undefined;
  runs: Map<string, PatchRun> | undefined;
}

const PAGE_SLOTS = 64;

/** In the order of their first change. Neighbours change together, and a Map of them all would scatter them. */
class Entries {
  readonly list: Entry[] = [];
  /** The first entry of each slot. */
  private readonly pages = new Map<number, (Entry | undefined)[]>();
  /** Those of slots that have been filled again. */
  private successors: Map<Handle, Entry> | undefined;

  /** A new entry starts from `before`. */
  of(handle: Handle, before: Entity | undefined): Entry {
    const at = slotOf(handle) % PAGE_SLOTS;
    const start = slotOf(handle) - at;
    let page = this.pages.get(start);
    if (!page) this.pages.set(start, (page = new Array<Entry | undefined>(PAGE_SLOTS)));
    const first = page[at];
    const known = first && (first.handle === handle ? first : this.successors?.get(handle));
    if (known) return known;
    const entry: Entry = { handle, before, after: before, runs: undefined };
    if (first) (this.successors ??= new Map()).set(handle, entry);
    else page[at] = entry;
    this.list.push(entry);
    return entry;
  }
}

/** Collects the entities that change in a World. Descendants of a moved entity are not listed. */
export class ChangeTracker {
  private entries = new Entries();

  constructor(readonly dispose: () => void) {}

  get isEmpty(): boolean {
    return this.entries.list.length === 0;
  }

  /** The changes so far, which stay collected. */
  peek(): EntityChange[] {
    const changes: EntityChange[] = [];
    for (const { handle, before, after, runs } of this.entries.list) {
      if (before === after) continue;
      changes.push({ handle, before, after, patches: runs && wholeRuns(runs, after), patched: !!runs });
    }
    return changes;
  }

  take(): EntityChange[] {
    const changes = this.peek();
    this.entries = new Entries();
    return changes;
  }

  /** For the World. */
  record(handle: Handle, before: Entity | undefined, after: Entity | undefined): void {
    this.entries.of(handle, before).after = after;
  }

  /** For the World, after `record`. */
  recordPatches(handle: Handle, key: string, from: Json, to: Json, patches: readonly PathPatch[]): void {
    const entry = this.entries.of(handle, undefined);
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
