import { toProblem, type Problem } from '../../base/problem';
import { clearAbandoned } from '../../build/abandoned';
import { judge, type Project } from '../../content';
import type { Transaction } from '../../history';
import { prefabsWithin, reloadInstance } from '../../prefab';
import { prefabFailures } from '../../prefab/problems';
import { fileNameOf } from '../../project';
import type { PlacedPrefab } from '../../protocol/features/prefabs';
import type { EntityChange, Handle, Prefab } from '../../world';
import type { FileBatch } from '../hooks';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';
import { InstanceIndex, type InstanceGroup } from './instance-index';

/** Instances that a newer revision of their prefab can replace. */
interface Update extends InstanceGroup {
  readonly current: Prefab;
}

interface Watched {
  readonly index: InstanceIndex;
  /** By source, the revision that the file had when last looked at. An undone reload is not done again unasked. */
  readonly seen: Map<string, string>;
  /** What the window was last told. */
  published?: string;
}

/**
 * Keeps the instances of every open document in step with the prefab files, and says where they are not. An instance
 * holds the revision that it was expanded from. A new one is loaded once, as an undo step that leaves the saved form
 * alone; after an undo the instance stays behind until the user updates it. A broken file leaves the last good revision.
 */
export class PrefabReloads {
  private readonly watched = new Map<OpenDocument, Watched>();
  private readonly held = new Set<OpenDocument>();
  private filesVersion = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    const { hooks } = workspace;
    hooks.opened.on((document) => this.open(document));
    hooks.closed.on((document) => this.close(document));
    hooks.changed.on((document, changes) => this.changed(document, changes));
    hooks.attached.on(() => this.attached());
  }

  private open(document: OpenDocument): void {
    this.watched.set(document, { index: new InstanceIndex(document.world), seen: new Map() });
    this.publish(document);
  }

  private close(document: OpenDocument): void {
    this.watched.delete(document);
    this.workspace.setProblems(problemSource(document), []);
  }

  private changed(document: OpenDocument, changes: readonly EntityChange[]): void {
    if (this.watched.get(document)?.index.update(changes)) this.publish(document);
  }

  private attached(): void {
    for (const [document, watched] of this.watched) {
      watched.published = undefined;
      this.publish(document);
    }
  }

  filesChanged({ mergeKey }: FileBatch): void {
    const { version } = this.project.prefabs;
    if (version === this.filesVersion) return;
    this.filesVersion = version;
    for (const document of this.watched.keys()) {
      if (!this.held.has(document))
        document.whenIdle(() => this.workspace.guard(() => this.follow(document, mergeKey)));
    }
  }

  /** Runs `work` without its file writes reloading these documents, which it brings up to date itself. */
  holding<T>(documents: readonly OpenDocument[], work: () => T): T {
    for (const document of documents) this.held.add(document);
    try {
      return work();
    } finally {
      for (const document of documents) {
        this.held.delete(document);
        this.acknowledge(document);
      }
    }
  }

  /** Reloads, within `tx`, the instances whose prefab file has changed since it was last looked at. */
  reloadChanged(document: OpenDocument, tx: Transaction): void {
    reload(tx, this.freshUpdates(document));
  }

  /** Reloads whatever is behind its file, also after an undo. */
  update(document: OpenDocument): void {
    this.commit(document, this.updates(document), 'Update');
  }

  private follow(document: OpenDocument, mergeKey: string): void {
    if (!this.watched.has(document)) return;
    try {
      this.commit(document, this.freshUpdates(document), 'Reload', mergeKey);
    } catch (error) {
      const message = `${document.path} keeps its earlier prefabs. ${toProblem(error).message}`;
      this.workspace.emit('notice', { severity: 'error', message });
    }
    this.acknowledge(document);
  }

  private commit(document: OpenDocument, updates: readonly Update[], verb: string, mergeKey?: string): void {
    if (updates.length === 0) return;
    const label = `${verb} ${changedNames(updates)}`;
    let keepsContent = true;
    document.sync(
      { label, origin: 'prefab', mergeKey, keepsContent: () => keepsContent },
      (tx) => (keepsContent = reload(tx, updates)),
    );
  }

  private freshUpdates(document: OpenDocument): Update[] {
    const { seen } = this.watched.get(document)!;
    return this.updates(document).filter(({ current }) => seen.get(current.source) !== current.revision);
  }

  private updates(document: OpenDocument): Update[] {
    const library = this.project.prefabs.libraryFor(document.path);
    return this.watched.get(document)!.index.groups.flatMap((group) => {
      const current = library.get(group.prefab.source);
      const isNewer = current.revision !== group.prefab.revision && !lostContent(group.prefab, current);
      return isNewer ? [{ ...group, current }] : [];
    });
  }

  /** Takes the files as seen, and says again how the document stands with them. */
  acknowledge(document: OpenDocument): void {
    this.watched.get(document)?.seen.clear();
    this.publish(document);
  }

  private publish(document: OpenDocument): void {
    const watched = this.watched.get(document);
    if (!watched) return;
    const library = this.project.prefabs.libraryFor(document.path);
    const placed = new Map<string, PlacedPrefab>();
    const failures = new Map<string, Problem>();
    for (const { prefab, roots } of watched.index.groups) {
      const { source } = prefab;
      const current = library.get(source);
      const [first] = roots;
      const found = prefabFailures(current, document.world.tryGet(first)?.id);
      const lost = lostContent(prefab, current);
      const kept = lost ? ' Its instances show the last good version.' : '';
      for (const failure of found) {
        failures.set(`${failure.file} ${failure.message}`, { ...failure, message: failure.message + kept });
      }
      for (const problem of this.wrongCases(document, current, first)) failures.set(problem.message, problem);
      // The instances of one source may show several revisions of it.
      const known = placed.get(source);
      const isBehind = !lost && current.revision !== prefab.revision;
      const behind = (known?.behind ?? 0) + (isBehind ? roots.size : 0);
      const lastGood = lost && {
        instances: (known?.lastGood?.instances ?? 0) + roots.size,
        culprit: lost.source,
        deleted: lost.failure!.code === 'prefab-missing',
        conflicted: lost.failure!.code === 'conflict-markers',
      };
      const { revision } = current;
      placed.set(source, {
        source,
        revision,
        failure: found[0]?.message,
        behind,
        lastGood: lastGood ?? known?.lastGood,
      });
      if (!watched.seen.has(source)) watched.seen.set(source, current.revision);
    }
    const prefabs = [...placed.values()];
    const problems = [...failures.values(), ...watched.index.problems].map((problem) => ({
      ...problem,
      file: problem.file ?? document.path,
    }));
    const summary = JSON.stringify([prefabs, problems]);
    if (summary === watched.published) return;
    watched.published = summary;
    this.workspace.emit('prefabs.placed', { document: document.id, prefabs });
    this.workspace.setProblems(problemSource(document), problems);
  }

  private wrongCases({ path, world }: OpenDocument, prefab: Prefab, root: Handle): Problem[] {
    return prefabsWithin([prefab]).flatMap(({ source }) => {
      const { target, fault } = judge(this.project, { kind: 'asset', asset: 'prefab', value: source }, path);
      return target && fault ? { ...fault, entity: world.tryGet(root)?.id } : [];
    });
  }
}

function problemSource({ id }: OpenDocument): string {
  return `prefabs:${id}`;
}

/** Answers whether the document still saves as it did. */
function reload(tx: Transaction, updates: readonly Update[]): boolean {
  let same = true;
  for (const { roots, current } of updates) {
    for (const root of roots) if (tx.world.has(root) && reloadInstance(tx, root, current)) same = false;
  }
  const reloaded = tx.changes().flatMap(({ handle, after }) => (after?.link ? handle : []));
  return !clearAbandoned(tx, reloaded) && same;
}

/** The placeholder in `current` for a prefab that `shown` has in full, if any. The last good version then stays. */
function lostContent(shown: Prefab, current: Prefab): Prefab | undefined {
  const broken = prefabsWithin([current]).filter(({ failure }) => failure);
  if (broken.length === 0) return undefined;
  const sound = new Set(prefabsWithin([shown]).flatMap(({ failure, source }) => (failure ? [] : [source])));
  return broken.find(({ source }) => sound.has(source));
}

/** Names the innermost prefabs that differ, which are the ones whose files changed. */
function changedNames(updates: readonly Update[]): string {
  const names = new Set<string>();
  for (const { prefab, current } of updates) {
    const known = new Set(prefabsWithin([prefab]).map(({ revision }) => revision));
    for (const { source, revision, nested } of prefabsWithin([current])) {
      const isInnermost = [...nested.values()].every((inner) => known.has(inner.revision));
      if (!known.has(revision) && isInnermost) names.add(fileNameOf(source));
    }
  }
  return names.size === 1 ? [...names][0] : 'prefabs';
}
