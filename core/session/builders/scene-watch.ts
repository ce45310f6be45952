/**
 * Knows which targets read the scene, and whether the answers that they got still hold. An edit that touches nothing
 * in a target's sight costs it one look at the changes; otherwise its queries are asked again. No builder runs here.
 */
import type { BuildContext } from '../../build';
import { targetById } from '../../build/ownership';
import { SceneReader, type Reads } from '../../build/scene/reader';
import { SceneState, type Sight } from '../../build/scene/view';
import { readingOf, sameReads } from '../../build/stamp';
import type { EntityChange, World } from '../../world';

interface Watched {
  /** Those of the output that the target has. */
  readonly saved: Reads;
  /** The queries of a later build that failed. Any other answer may mend it. */
  readonly failed?: readonly string[];
  /** The answers to all of these as they were last found. */
  answers?: Reads;
  sight?: Sight;
}

export class SceneWatch {
  private readonly watched = new Map<string, Watched>();
  /** Made when first needed after each change. */
  private scene?: SceneState;
  private hasNews = false;

  constructor(
    private readonly world: World,
    private readonly context: () => BuildContext,
  ) {}

  get readers(): string[] {
    return [...this.watched].flatMap(([id, { saved }]) => (saved.size > 0 ? id : []));
  }

  /** Takes in what a target has saved, or that it is gone. */
  track(id: string): void {
    const target = targetById(this.world, id);
    if (target) this.set(id, readingOf(this.world, target).reads, this.watched.get(id)?.failed);
    else this.watched.delete(id);
  }

  setFailed(id: string, queries: readonly string[]): void {
    const target = targetById(this.world, id);
    if (!target || (queries.length === 0 && !this.watched.get(id)?.failed)) return;
    this.set(id, readingOf(this.world, target).reads, queries.length > 0 ? queries : undefined);
    this.look(id);
  }

  /** Whether the scene still answers as it did for the target's output. */
  holds(id: string): boolean {
    const watched = this.watched.get(id);
    if (!watched) return true;
    if (!watched.sight) this.look(id);
    return agrees(watched.saved, watched.answers!);
  }

  /** Answers with the targets that an edit has given other answers than they were built from. */
  follow(changes: readonly EntityChange[]): string[] {
    return this.recheck((sight) => sight.isCrossedBy(changes));
  }

  /** The same for a change of files: sheets and declared components have a part in answers. */
  filesChanged(): string[] {
    return this.recheck(() => true);
  }

  /** Whether any answer has changed since this was last asked. */
  takeNews(): boolean {
    const { hasNews } = this;
    this.hasNews = false;
    return hasNews;
  }

  private recheck(mayDiffer: (sight: Sight) => boolean): string[] {
    this.scene = undefined;
    const disturbed: string[] = [];
    for (const [id, watched] of this.watched) {
      const { sight, answers: before = watched.saved } = watched;
      if (sight && !mayDiffer(sight)) continue;
      this.look(id);
      const answers = watched.answers!;
      if ([...before].every(([query, was]) => (answers.get(query) ?? was) === was)) continue;
      this.hasNews = true;
      if (watched.failed || !agrees(watched.saved, answers)) disturbed.push(id);
    }
    return disturbed;
  }

  private set(id: string, saved: Reads, failed: Watched['failed']): void {
    const known = this.watched.get(id);
    if (saved.size === 0 && !failed) this.watched.delete(id);
    else if (!known || known.failed !== failed || !sameReads(known.saved, saved))
      this.watched.set(id, { saved, failed });
  }

  private look(id: string): void {
    const watched = this.watched.get(id);
    const target = targetById(this.world, id);
    if (!watched || !target) return;
    this.scene ??= new SceneState(this.world, this.context());
    const reader = new SceneReader(this.scene, target, readingOf(this.world, target).scope);
    for (const query of [...watched.saved.keys(), ...(watched.failed ?? [])]) reader.digestOf(query);
    Object.assign(watched, { answers: reader.reads, sight: reader.view.sight });
  }
}

function agrees(reads: Reads, answers: Reads): boolean {
  return [...reads].every(([query, answer]) => answers.get(query) === answer);
}
