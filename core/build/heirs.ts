import { buildsForInstance } from '../prefab/builds';
import type { World } from '../world';
import { inPrefab, mayInherit } from './instances';
import { targetById, type Target } from './ownership';
import { SceneReader } from './scene/reader';
import type { SceneState } from './scene/view';
import { inheritedReading } from './stamp';

/** Builders that keep changing each other's answers would go back and forth for ever. */
const MOST_TURNS = 3;

/**
 * Decides, for one rebuild, which builders in instances show their prefab's output. Where the prefab's build read the
 * scene, that depends on the finished scene, so it is guessed first and then checked.
 */
export class Heirs {
  /** By target, what the present attempt at a plan has been told. */
  readonly chosen = new Map<string, boolean>();
  private readonly guesses = new Map<string, { inherits: boolean; turns: number }>();

  begin(): void {
    this.chosen.clear();
  }

  inherits(world: World, target: Target): boolean {
    if (!mayInherit(world, target)) return false;
    const reads = inheritedReading(inPrefab(world, target)!).reads.size > 0;
    if (reads && !this.guesses.has(target.id))
      this.guesses.set(target.id, { inherits: !buildsForInstance(target.editor), turns: 0 });
    const inherits = !reads || this.guesses.get(target.id)!.inherits;
    this.chosen.set(target.id, inherits);
    return inherits;
  }

  /** Answers whether any guess was wrong for this scene. */
  reconsider(scene: SceneState): boolean {
    let wasWrong = false;
    for (const [id, guess] of this.guesses) {
      const target = this.chosen.has(id) && targetById(scene.world, id);
      const origin = target && inPrefab(scene.world, target);
      if (!origin) continue;
      const { reads, scope } = inheritedReading(origin);
      const inherits = guess.turns < MOST_TURNS && new SceneReader(scene, target, scope).confirms(reads);
      if (inherits === guess.inherits) continue;
      this.guesses.set(id, { inherits, turns: guess.turns + 1 });
      wasWrong = true;
    }
    return wasWrong;
  }
}
