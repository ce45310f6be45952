/** What is wrong with the entities of one World. After the first pass it looks only at what changed. */
import type { Problem } from '../base/problem';
import { sameMembers } from '../base/same';
import {
  componentType,
  describeIssue,
  formatPath,
  imageOfFrames,
  isComponentKey,
  listReferences,
  tilemap,
} from '../components';
import type { Reference } from '../components';
import { listAt } from '../json/long-list';
import { objectAt, type Json, type JsonObject } from '../json/value';
import { resolveEntityReference } from '../prefab';
import { fileKindOf } from '../project';
import { sheetPathsOf } from '../sheet';
import { displayName, type Entity, type EntityChange, type Handle, type World } from '../world';
import { finding, groupFindings, isForBuilder, judge, keyOf, type Finding, type Named } from './findings';
import { mayNameFile } from './mentions';
import type { Project } from './project';

const MAX_PROBLEMS = 500;

/** A reference may be relative to an instance, but it always ends as the id that it means does. */
function lastPart(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

/** A palette keeps the names of tiles that were painted over, and those show nowhere. */
function isSpareTile({ kind, component, path }: Reference, components: JsonObject): boolean {
  const inPalette = kind === 'frame' && componentType(component) === tilemap.type;
  return inPalette && !tilemap.read(components[component]).tiles.includes(path[1] as number);
}

/** Whether a change only put entries of its palette, or nothing, into a map's cells. That leaves a sound map sound. */
function isStroke({ before, after, patches }: EntityChange): boolean {
  const run = patches?.get(tilemap.type);
  if (!run || !before || !after || !sameMembers(before.components, after.components, tilemap.type))
    return false;
  const [was, now] = [before, after].map(({ components }) => objectAt(components, [tilemap.type]));
  const { length } = listAt(now, 'palette');
  const fits = (tile: Json | undefined): boolean =>
    tile === null || (typeof tile === 'number' && Number.isInteger(tile) && tile >= 0 && tile < length);
  return (
    listAt(was, 'tiles').length === listAt(now, 'tiles').length &&
    run.every(
      ({ path, value, fills }) =>
        path[0] === 'tiles' &&
        (fills ? fills.every((fill) => fits(fill[2])) : path.length === 2 && fits(value)),
    )
  );
}

export class WorldCheck {
  private readonly findings = new Map<Handle, Finding[]>();
  private readonly verdicts = new Map<string, { named: Named; faults: readonly Finding[] }>();
  /** Who refers to ids with this last part. Entries that no longer hold only cost a second look. */
  private readonly referrers = new Map<string, Set<Handle>>();
  /** Maps with a fault that painting a spare tile would uncover. */
  private readonly dormant = new Set<Handle>();
  private readonly registry;
  private waiting: Handle[];
  /** Neighbours often share their components, which then need checking once. */
  private lastSound: JsonObject | undefined;
  private stale = true;

  /** Without `within`, the files that payloads name are left to a caller that follows them itself. */
  constructor(
    private readonly project: Project,
    private readonly world: World,
    readonly path: string,
    private readonly within?: (file: string) => readonly Problem[],
  ) {
    this.registry = project.registry;
    this.waiting = world.entities().map(({ handle }) => handle);
  }

  get done(): boolean {
    return this.waiting.length === 0;
  }

  /** Whether the definitions have changed, or the verdict on a file or frame that some payload names. */
  get outdated(): boolean {
    if (this.registry !== this.project.registry) return true;
    return [...this.verdicts.values()].some(
      ({ named, faults }) => JSON.stringify(this.judge(named)) !== JSON.stringify(faults),
    );
  }

  note(changes: readonly EntityChange[]): void {
    for (const change of changes) {
      const { handle, before, after } = change;
      const staysSound = !this.findings.has(handle) && !this.dormant.has(handle) && isStroke(change);
      if (before?.components !== after?.components && !staysSound) this.waiting.push(handle);
      else if (this.findings.has(handle) && (before?.name !== after?.name || before?.id !== after?.id))
        this.stale = true;
      if (before?.id === after?.id || this.referrers.size === 0) continue;
      for (const id of [before?.id, after?.id]) {
        for (const referrer of this.referrers.get(lastPart(id ?? '')) ?? []) this.waiting.push(referrer);
        this.referrers.delete(lastPart(id ?? ''));
      }
    }
  }

  findAll(): Finding[] {
    this.inspectNext(this.waiting.length);
    return this.found();
  }

  /** Checks up to `count` entities. Once none are left, gives the problems if they have changed. */
  advance(count: number): Problem[] | undefined {
    this.inspectNext(count);
    if (!this.done || !this.stale) return undefined;
    this.stale = false;
    const { world, path: file } = this;
    const faults = groupFindings(this.found());
    const problems = faults
      .slice(0, MAX_PROBLEMS)
      .map(({ first: { path: _, ...first }, others }): Problem => {
        if (first.file) return first;
        const who = displayName(world.get(world.require(first.entity!))) + others;
        return { ...first, message: `${who}: ${first.message}`, file };
      });
    const message = `${faults.length - problems.length} more problems are not listed.`;
    return faults.length > problems.length ? [...problems, { severity: 'warning', message, file }] : problems;
  }

  private found(): Finding[] {
    return [...this.findings].flatMap(([handle, found]) =>
      found.map((each) => (each.file ? each : { ...each, entity: this.world.get(handle).id })),
    );
  }

  private inspectNext(count: number): void {
    for (const handle of new Set(this.waiting.splice(-count))) {
      const entity = this.world.tryGet(handle);
      this.dormant.delete(handle);
      const found = entity ? this.inspect(entity) : [];
      if (found.length > 0) this.findings.set(handle, found);
      if (found.length > 0 || this.findings.delete(handle)) this.stale = true;
    }
  }

  private inspect({ handle, components }: Entity): Finding[] {
    if (components === this.lastSound) return [];
    const found: Finding[] = [];
    for (const key of Object.keys(components)) {
      if (key.includes('#') && !isComponentKey(key)) {
        const message = `The part name in "${key}" may hold only A to Z, a to z, digits, _ and -.`;
        found.push({ ...finding('component-key', message), path: ['components', key] });
      }
      for (const issue of this.registry.validate(key, components[key])) {
        const path = ['components', key, ...issue.path];
        found.push({ ...finding('invalid-component', `${describeIssue(key, issue)}.`), path });
      }
    }
    const references = listReferences(this.registry, components, {
      loose: this.within !== undefined,
      frames: true,
    });
    for (const reference of references) {
      const faults =
        reference.kind === 'entity'
          ? this.entityFaults(handle, reference)
          : this.fileFaults(handle, reference, components);
      for (const fault of faults)
        found.push({ ...fault, path: ['components', reference.component, ...reference.path] });
    }
    if (found.length === 0 && !this.dormant.has(handle) && references.every(({ kind }) => kind !== 'entity'))
      this.lastSound = components;
    return found;
  }

  private entityFaults(handle: Handle, { value, component, path }: Reference): Finding[] {
    const key = lastPart(value);
    this.referrers.set(key, (this.referrers.get(key) ?? new Set<Handle>()).add(handle));
    if (resolveEntityReference(this.world, handle, value) !== undefined) return [];
    const message = `${component}: ${formatPath(path)} names "${value}", which is not in this document.`;
    return [finding('missing-entity', message)];
  }

  private fileFaults(handle: Handle, reference: Reference, components: JsonObject): readonly Finding[] {
    const { kind, value, component } = reference;
    if (mayNameFile(reference) && (!this.within || (kind === 'loose' && !value.includes('.')))) return [];
    const named =
      kind === 'frame' ? { ...reference, image: imageOfFrames(component, components) } : reference;
    const key = keyOf(named);
    if (!this.verdicts.has(key)) this.verdicts.set(key, { named, faults: this.judge(named) });
    const { faults } = this.verdicts.get(key)!;
    if (faults.length === 0 || !isSpareTile(reference, components)) return faults;
    this.dormant.add(handle);
    return [];
  }

  private judge(named: Named): Finding[] {
    const { target, fault } = judge(this.project, named, this.path);
    const inside = target && !isForBuilder(named) ? this.within?.(target.path) : undefined;
    const sheets = target && fileKindOf(target.path) === 'image' ? sheetPathsOf(target.path) : [];
    const sheet = sheets.find((path) => this.project.index.has(path));
    const inSheet = sheet === undefined ? undefined : this.within?.(sheet);
    return [...(fault ? [fault] : []), ...(inside ?? []), ...(inSheet ?? [])];
  }
}
