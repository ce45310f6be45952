import type { Problem } from '../../base/problem';
import { formatPath, listReferences, type ComponentRegistry } from '../../components';
import type { JsonObject } from '../../json/value';
import { resolveEntityReference } from '../../prefab';
import type { FileIndex } from '../../project';
import { displayName, type Entity, type EntityChange, type Handle, type World } from '../../world';

type Finding = Required<Pick<Problem, 'severity' | 'code' | 'message'>>;
type AssetState = 'found' | 'missing' | 'wrong-case';

const MAX_PROBLEMS = 500;

/** A reference may be relative to an instance, but it always ends as the id that it means does. */
function lastPart(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

/** All the frames of a missing image are one problem. */
function withoutFrame(reference: string): string {
  return reference.replace(/(\.\w+)#[^#.]*$/, '$1');
}

/** What is wrong with the payloads of one document. After the first pass it looks only at what changed. */
export class DocumentCheck {
  private readonly findings = new Map<Handle, Finding[]>();
  /** By whether it may name a frame, and the reference. */
  private readonly assets = new Map<string, AssetState>();
  /** Who refers to ids with this last part. Entries that no longer hold only cost a second look. */
  private readonly referrers = new Map<string, Set<Handle>>();
  private waiting: Handle[];
  /** Neighbours often share their components, which then need checking once. */
  private lastSound: JsonObject | undefined;
  private stale = true;

  constructor(
    private readonly world: World,
    readonly path: string,
    private readonly registry: ComponentRegistry,
    private readonly index: FileIndex,
  ) {
    this.waiting = world.entities().map(({ handle }) => handle);
  }

  get done(): boolean {
    return this.waiting.length === 0;
  }

  note(changes: readonly EntityChange[]): void {
    for (const { handle, before, after } of changes) {
      if (before?.components !== after?.components) this.waiting.push(handle);
      else if (before?.name !== after?.name && this.findings.has(handle)) this.stale = true;
      if (before?.id === after?.id || this.referrers.size === 0) continue;
      for (const id of [before?.id, after?.id]) {
        for (const referrer of this.referrers.get(lastPart(id ?? '')) ?? []) this.waiting.push(referrer);
        this.referrers.delete(lastPart(id ?? ''));
      }
    }
  }

  /** Whether a file that some payload names has come or gone. */
  assetsChanged(): boolean {
    for (const [key, state] of this.assets) if (this.locate(key) !== state) return true;
    return false;
  }

  /** Checks up to `count` entities. Once none are left, gives the problems if they have changed. */
  advance(count: number): Problem[] | undefined {
    for (const handle of new Set(this.waiting.splice(-count))) {
      const entity = this.world.tryGet(handle);
      const found = entity ? this.inspect(entity) : [];
      if (found.length > 0) this.findings.set(handle, found);
      if (found.length > 0 || this.findings.delete(handle)) this.stale = true;
    }
    if (!this.done || !this.stale) return undefined;
    this.stale = false;
    return this.problems();
  }

  private locate(key: string): AssetState {
    const reference = key.slice(1);
    const file =
      key[0] === '#'
        ? this.index.resolveTexture(reference, this.path)
        : this.index.resolve(reference, this.path);
    return !file ? 'missing' : file.wrongCase ? 'wrong-case' : 'found';
  }

  private inspect({ handle, components }: Entity): Finding[] {
    if (components === this.lastSound) return [];
    const found = this.registry
      .validateAll(components)
      .map((message): Finding => ({ severity: 'error', code: 'invalid-component', message }));
    let refersToEntity = false;
    for (const { kind, asset, value, component, path } of listReferences(this.registry, components)) {
      if (kind === 'entity') {
        refersToEntity = true;
        this.referrers.set(
          lastPart(value),
          (this.referrers.get(lastPart(value)) ?? new Set<Handle>()).add(handle),
        );
        if (resolveEntityReference(this.world, handle, value) !== undefined) continue;
        const message = `${component}: ${formatPath(path)} names "${value}", which is not in this document`;
        found.push({ severity: 'warning', code: 'missing-entity', message });
        continue;
      }
      const key = (asset === 'texture' ? '#' : ' ') + value;
      if (!this.assets.has(key)) this.assets.set(key, this.locate(key));
      const noun = asset === 'any' ? 'file' : asset;
      if (this.assets.get(key) === 'missing') {
        found.push({
          severity: 'error',
          code: 'missing-asset',
          message: `the ${noun} "${withoutFrame(value)}" is missing`,
        });
      } else if (this.assets.get(key) === 'wrong-case') {
        found.push({
          severity: 'warning',
          code: 'wrong-case',
          message: `"${value}" differs from its file in letter case`,
        });
      }
    }
    if (found.length === 0 && !refersToEntity) this.lastSound = components;
    return found;
  }

  /** One problem for each distinct fault, however many entities have it. */
  private problems(): Problem[] {
    const faults = new Map<string, { finding: Finding; entity: Entity; others: number }>();
    for (const [handle, found] of this.findings) {
      for (const finding of found) {
        const fault = faults.get(finding.message);
        if (!fault) faults.set(finding.message, { finding, entity: this.world.get(handle), others: 0 });
        else if (fault.entity.handle !== handle) fault.others++;
      }
    }
    const problems = [...faults.values()]
      .slice(0, MAX_PROBLEMS)
      .map(({ finding, entity, others }): Problem => {
        const who = displayName(entity) + (others > 0 ? ` and ${others} more` : '');
        return { ...finding, message: `${who}: ${finding.message}.`, file: this.path, entity: entity.id };
      });
    const unlisted = faults.size - problems.length;
    if (unlisted > 0)
      problems.push({
        severity: 'warning',
        message: `${unlisted} more problems are not listed.`,
        file: this.path,
      });
    return problems;
  }
}
