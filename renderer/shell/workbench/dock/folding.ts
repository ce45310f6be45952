import type { DockviewApi, IDockviewGroupPanel, IHeaderActionsRenderer } from 'dockview-vue';
import { ChevronDown } from 'lucide-vue-next';
import { h, render } from 'vue';

/** A group's tabs, and its share of the gaps. */
export const FOLDED_HEIGHT = 31;
/** A group left lower than this, by a drag or by the window, folds. */
const LEAST_OPEN_HEIGHT = 84;
const OPEN_SHARES = new Map([['code', 0.38]]);
const OPEN_SHARE = 0.24;

/** Folds groups of panels down to their tabs, and opens them again. A group's height is all the state that is saved. */
export class Folding {
  /** By group, the height that it had when it was last open. */
  private readonly heights = new Map<string, number>();
  /** Groups that the user folded, which then open only when asked to. */
  private readonly dismissed = new Set<string>();
  /** Groups that opened unasked, and so may fold again. */
  private readonly borrowed = new Set<string>();
  /** The groups, each with its height, that `settle` has tried to fold in this turn of the event loop. */
  private readonly tried = new Set<string>();

  constructor(private readonly api: () => DockviewApi) {}

  isFolded(group: IDockviewGroupPanel): boolean {
    return group.api.height < LEAST_OPEN_HEIGHT;
  }

  open(group: IDockviewGroupPanel, asked: boolean): void {
    if (asked) for (const set of [this.dismissed, this.borrowed]) set.delete(group.id);
    if (!this.isFolded(group) || this.dismissed.has(group.id)) return;
    if (!asked) this.borrowed.add(group.id);
    const share = group.panels.map(({ id }) => OPEN_SHARES.get(id)).find(Boolean) ?? OPEN_SHARE;
    group.api.setSize({ height: this.heights.get(group.id) ?? Math.round(this.api().height * share) });
  }

  /** Folds a group that opened unasked. */
  release(group: IDockviewGroupPanel): void {
    if (this.borrowed.delete(group.id)) this.fold(group);
  }

  /** Brings each group that is too low to use down to its tabs. */
  settle(): void {
    for (const group of this.api().groups) {
      const { height, isVisible } = group.api;
      // Each try changes the layout and so leads back here. Without room, two groups would push each other for ever.
      const attempt = `${group.id} ${height}`;
      if (isVisible && this.isFolded(group) && height > FOLDED_HEIGHT && !this.tried.has(attempt)) {
        this.tried.add(attempt);
        setTimeout(() => this.tried.delete(attempt));
        group.api.setSize({ height: FOLDED_HEIGHT });
      }
      group.element.classList.toggle('folded', this.isFolded(group));
      group.element.querySelector('.dock-fold')?.setAttribute('aria-expanded', String(!this.isFolded(group)));
    }
  }

  /** The button at the end of a group's tabs. */
  button(group: IDockviewGroupPanel): IHeaderActionsRenderer {
    const element = Object.assign(document.createElement('button'), { className: 'dock-fold', tabIndex: -1 });
    element.ariaLabel = element.dataset.tooltip = 'Fold or unfold';
    render(h(ChevronDown, { size: 14 }), element);
    element.addEventListener('click', () => this.toggle(group));
    return { element, init: () => undefined, dispose: () => render(null, element) };
  }

  toggle(group: IDockviewGroupPanel): void {
    if (this.isFolded(group)) return this.open(group, true);
    this.dismissed.add(group.id);
    this.fold(group);
  }

  private fold(group: IDockviewGroupPanel): void {
    if (this.isFolded(group) || this.api().hasMaximizedGroup()) return;
    this.heights.set(group.id, group.api.height);
    group.api.setSize({ height: FOLDED_HEIGHT });
  }
}
