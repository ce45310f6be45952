import type { Panel } from '../../app';

/** The named region that a panel lives in. It lasts as long as the dock, so moving a panel keeps its state. */
export function createPanelHost({ id, title }: Panel): HTMLElement {
  const host = document.createElement('section');
  host.className = 'dock-panel';
  host.role = 'region';
  host.ariaLabel = title;
  host.tabIndex = -1;
  host.dataset.panel = id;

  // An element forgets how far it was scrolled when it leaves the page, as a tab that goes behind does.
  const scrolled = new Map<Element, number>();
  host.addEventListener(
    'scroll',
    ({ target }) => {
      if (target instanceof Element) scrolled.set(target, target.scrollTop);
    },
    { capture: true, passive: true },
  );
  new ResizeObserver(() => {
    for (const [element, top] of scrolled) {
      if (!host.contains(element)) scrolled.delete(element);
      else if (element.scrollTop === 0) element.scrollTop = top;
    }
  }).observe(host);
  return host;
}
