import { slotOf, type Handle } from './handle';
import type { Index } from './overlay';

/** They stay a list, which is a third of the work and the memory, until something needs them as a set. */
export type Children = Handle[] | Set<Handle>;

/** The roots are under undefined. Most entities have no children, and finding that out takes no hashing. */
export class ChildrenByParent implements Index<Handle | undefined, Children> {
  private readonly map = new Map<Handle | undefined, Children>();
  /** By slot, whether it has ever held a parent. */
  private marks = new Uint8Array();

  get(parent: Handle | undefined): Children | undefined {
    const { marks } = this;
    const mayHave = parent === undefined || (slotOf(parent) < marks.length && marks[slotOf(parent)] === 1);
    return mayHave ? this.map.get(parent) : undefined;
  }

  set(parent: Handle | undefined, children: Children): void {
    this.map.set(parent, children);
    if (parent === undefined) return;
    const { marks } = this;
    if (slotOf(parent) >= marks.length) (this.marks = new Uint8Array(2 * slotOf(parent) + 2)).set(marks);
    this.marks[slotOf(parent)] = 1;
  }

  delete(parent: Handle | undefined): void {
    this.map.delete(parent);
  }
}
