import type { ComponentRegistry } from '../components';
import type { JsonObject } from '../json/value';

/**
 * The components of a run's records, by the line of its output that spells them. Those that the run before had on
 * the same line are taken over, so that what a keystroke leaves alone is not read, checked or compared again.
 */
export class CheckedPayloads {
  /** For `spawn`. */
  readonly whole: (JsonObject | undefined)[];
  /** For `place`. */
  readonly patches: (JsonObject | undefined)[];

  constructor(
    private readonly lines: readonly string[],
    readonly registry: ComponentRegistry,
    previous?: CheckedPayloads,
  ) {
    this.whole = new Array<undefined>(lines.length);
    this.patches = new Array<undefined>(lines.length);
    if (previous?.registry !== registry) return;
    for (let at = Math.min(lines.length, previous.lines.length) - 1; at >= 0; at--) {
      if (lines[at] !== previous.lines[at]) continue;
      this.whole[at] = previous.whole[at];
      this.patches[at] = previous.patches[at];
    }
  }
}
