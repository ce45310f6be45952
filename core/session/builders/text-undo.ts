import type { StepOptions } from '../../history';
import type { Scripts } from '../scripts/scripts';

/** The script edits behind one rebuild step, so that undoing the output can take the text back with it. */
export class TextUndo {
  private readonly texts = new Map<string, { before: string; after: string }>();

  constructor(private readonly scripts: Scripts) {}

  /** `edited` gives, by path, the text that the output so far was built from. */
  extend(edited: ReadonlyMap<string, string>): Pick<StepOptions, 'onUndo' | 'onRedo'> {
    for (const [path, before] of edited) {
      const after = this.scripts.text(path);
      if (after !== undefined)
        this.texts.set(path, { before: this.texts.get(path)?.before ?? before, after });
    }
    return { onUndo: () => this.swap('after', 'before'), onRedo: () => this.swap('before', 'after') };
  }

  /** A buffer that has been edited since is left alone, and its targets show as out of date. */
  private swap(from: 'before' | 'after', to: 'before' | 'after'): void {
    for (const [path, texts] of this.texts) {
      if (this.scripts.text(path) === texts[from]) this.scripts.edit(path, texts[to], 'history');
    }
  }
}
