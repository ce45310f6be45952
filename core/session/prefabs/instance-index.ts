import type { Problem } from '../../base/problem';
import { instanceProblems } from '../../prefab/problems';
import type { Entity, EntityChange, Handle, Prefab, World } from '../../world';

/** The list is sent again whenever an instance changes, so it must not grow with the scene. */
const MOST_LISTED = 200;

/** The instances that were expanded from one revision of one prefab. */
export interface InstanceGroup {
  readonly prefab: Prefab;
  readonly roots: Set<Handle>;
}

/** A document's instances by prefab, so that a reload costs what they cost and not what the scene does. */
export class InstanceIndex {
  /** By source, then by revision. */
  private readonly sources = new Map<string, Map<string, InstanceGroup>>();
  private readonly troubled = new Map<Handle, Problem[]>();

  constructor(world: World) {
    for (const entity of world.entities()) this.add(entity);
  }

  get groups(): InstanceGroup[] {
    return [...this.sources.values()].flatMap((revisions) => [...revisions.values()]);
  }

  get problems(): Problem[] {
    const problems: Problem[] = [];
    let unlisted = this.troubled.size;
    for (const own of this.troubled.values()) {
      if (problems.length >= MOST_LISTED) break;
      for (const problem of own) problems.push(problem);
      unlisted--;
    }
    const message = `Further instances that no longer fit their prefabs: ${unlisted}.`;
    return unlisted === 0 ? problems : [...problems, { severity: 'warning', message }];
  }

  /** Answers whether any instance was among the changes. */
  update(changes: readonly EntityChange[]): boolean {
    let any = false;
    for (const { before, after } of changes) {
      if (before?.instance === after?.instance) continue;
      any = true;
      if (before) this.remove(before);
      if (after) this.add(after);
    }
    return any;
  }

  private add({ handle, instance }: Entity): void {
    if (!instance) return;
    const { prefab } = instance;
    if (!this.sources.has(prefab.source)) this.sources.set(prefab.source, new Map());
    const revisions = this.sources.get(prefab.source)!;
    if (!revisions.has(prefab.revision)) revisions.set(prefab.revision, { prefab, roots: new Set() });
    revisions.get(prefab.revision)!.roots.add(handle);
    const problems = instanceProblems(instance);
    if (problems.length > 0) this.troubled.set(handle, problems);
  }

  private remove({ handle, instance }: Entity): void {
    if (!instance) return;
    const { source, revision } = instance.prefab;
    const revisions = this.sources.get(source);
    const group = revisions?.get(revision);
    group?.roots.delete(handle);
    if (group?.roots.size === 0) revisions!.delete(revision);
    if (revisions?.size === 0) this.sources.delete(source);
    this.troubled.delete(handle);
  }
}
