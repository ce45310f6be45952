import { createDockview, type DockviewApi, type IDockviewPanel, type SerializedDockview } from 'dockview-vue';
import { shallowReactive, shallowRef } from 'vue';
import { recall, remember } from '../../../kit/storage';
import type { Panel } from '../../app';
import { defaultLayout, hostOf, MINIMUM_WIDTHS } from './default-layout';
import { FOLDED_HEIGHT, Folding } from './folding';
import { createPanelHost } from './panel-host';

const STORAGE_KEY = 'kiln.layout';
const GAP = 4;

interface SavedLayout {
  readonly layout: SerializedDockview;
  /** Tells a panel that the user closed from one that is new since. */
  readonly known: readonly string[];
}

/** Where a closed panel comes back: beside the first of these that is open, else at that edge of the window. */
const HOMES = new Map<
  string,
  readonly [beside: string, side: 'above' | 'below', edge: 'left' | 'right' | 'below' | 'above']
>([
  ['hierarchy', ['assets', 'above', 'left']],
  ['assets', ['hierarchy', 'below', 'left']],
  ['viewport', ['code', 'above', 'above']],
  ['code', ['viewport', 'below', 'below']],
  ['problems', ['assets', 'below', 'below']],
  ['inspector', ['history', 'above', 'right']],
  ['history', ['inspector', 'below', 'right']],
]);

/** Dockview writes sizes without their share of the gaps and reads them with it, so panels would creep at each start. */
function addGaps({ data }: SerializedDockview['grid']['root']): void {
  if (!Array.isArray(data)) return;
  for (const child of data) {
    child.size! += (GAP * (data.length - 1)) / data.length;
    addGaps(child);
  }
}

/** Arranges the panels' host elements and remembers how. What is inside them is Vue's business. */
export class Dock {
  readonly hosts: ReadonlyMap<string, HTMLElement>;
  /** Panels that have been on screen. The others are not mounted yet. */
  readonly seen = shallowReactive(new Set<string>());
  private readonly api: DockviewApi;
  private readonly folding = new Folding(() => this.api);
  private readonly resizes = new ResizeObserver(() => requestAnimationFrame(() => this.folding.settle()));

  constructor(
    private readonly element: HTMLElement,
    private readonly panels: readonly Panel[],
  ) {
    this.hosts = new Map(panels.map((panel) => [panel.id, createPanelHost(panel)]));
    this.api = createDockview(element, {
      theme: { name: 'kiln', className: 'dockview-theme-kiln', gap: GAP },
      disableFloatingGroups: true,
      // Dragging by pointer events leaves the browser's drag and drop to assets and entities.
      dndStrategy: 'pointer',
      createRightHeaderActionComponent: (group) => this.folding.button(group),
      createComponent: ({ id }) => ({
        element: this.hosts.get(id)!,
        init: ({ api }) => void api.onDidVisibilityChange(() => this.noteVisible()),
      }),
    });
    // A group would be a second region with its front panel's name.
    this.api.onDidAddGroup((group) => group.element.setAttribute('role', 'group'));
    element.addEventListener('focusin', () => {
      const group = this.focusedPanel()?.group;
      group?.api.setActive();
      if (group) this.folding.open(group, true);
    });
    this.api.layout(element.clientWidth, element.clientHeight);
    if (!this.restore()) this.reset();
    this.resizes.observe(element);
    this.api.onDidLayoutChange(() => {
      this.folding.settle();
      this.noteVisible();
      this.save();
    });
  }

  reset(): void {
    this.api.fromJSON(defaultLayout(this.panels, this.element.clientWidth, this.element.clientHeight));
    this.noteVisible();
    this.save();
  }

  /** Brings a panel to the front, opening it if it was closed. The focus stays where it is. */
  show(id: string, asked = true): void {
    const panel = this.api.getPanel(id) ?? this.add(id);
    if (panel && !panel.api.isVisible) {
      if (this.api.hasMaximizedGroup()) this.api.exitMaximizedGroup();
      panel.api.setActive();
    }
    if (panel) this.folding.open(panel.group, asked);
    this.noteVisible();
  }

  /** Like `show`, for when the user did not ask: what the user closed, folded or maximised stays so. */
  bringForward(id: string): void {
    if (this.api.getPanel(id) && !this.api.hasMaximizedGroup()) this.show(id, false);
  }

  /** Folds a panel that came forward unasked, now that it has nothing to show. */
  putAway(id: string): void {
    const panel = this.api.getPanel(id);
    if (panel?.api.isVisible) this.folding.release(panel.group);
  }

  /** Brings a panel forward only if it lies right behind `front`. */
  swap(front: string, id: string): void {
    if (this.api.getPanel(id)?.group.activePanel?.id === front) this.bringForward(id);
  }

  toggleFolded(): void {
    const panel = this.focusedPanel() ?? this.api.activePanel;
    if (panel) this.folding.toggle(panel.group);
  }

  /** Puts the focus on a panel's main control. */
  focus(id: string): void {
    const host = this.hosts.get(id);
    const main = host?.querySelector<HTMLElement>(
      '[role=tree], [role=listbox], .monaco-editor textarea:not([readonly])',
    );
    (main ?? host?.querySelector<HTMLElement>('[tabindex="0"]') ?? host)?.focus();
  }

  toggleMaximised(): void {
    if (this.api.hasMaximizedGroup()) this.api.exitMaximizedGroup();
    else (this.focusedPanel() ?? this.api.activePanel)?.api.maximize();
  }

  /** The keyboard's way to dock: moves the focused panel to an edge of the window. */
  moveToEdge(direction: 'left' | 'right' | 'above' | 'below'): void {
    const panel = this.focusedPanel() ?? this.api.activePanel;
    if (!panel) return;
    panel.api.moveTo({ group: this.api.addGroup({ direction, initialWidth: 320, initialHeight: 260 }) });
    this.focus(panel.id);
  }

  /** The keyboard's way to drag a gap. */
  resize(wider: number, taller: number): void {
    const group = (this.focusedPanel() ?? this.api.activePanel)?.group.api;
    group?.setSize(wider === 0 ? { height: group.height + taller } : { width: group.width + wider });
  }

  /** After a click on a tab, keys such as Delete are meant for the scene, not for the tab. */
  leaveTab(): void {
    const id = this.api.activePanel?.id;
    if (id === undefined) return;
    this.show(id);
    this.hosts.get(id)?.focus();
  }

  dispose(): void {
    this.resizes.disconnect();
    this.api.dispose();
  }

  private focusedPanel(): IDockviewPanel | undefined {
    return this.api.panels.find(({ id }) => this.hosts.get(id)?.contains(document.activeElement));
  }

  private add(id: string, inactive = false): IDockviewPanel | undefined {
    const title = this.panels.find((panel) => panel.id === id)?.title;
    if (title === undefined) return undefined;
    const [beside, side, edge] = HOMES.get(id) ?? [hostOf(id), 'within', 'below'];
    const position = this.api.getPanel(beside)
      ? { referencePanel: beside, direction: side }
      : { direction: edge };
    return this.api.addPanel({
      id,
      title,
      component: id,
      position,
      inactive,
      minimumWidth: MINIMUM_WIDTHS.get(id),
      minimumHeight: FOLDED_HEIGHT,
      initialWidth: 300,
      // The level gets the room.
      initialHeight: id === 'viewport' ? Math.round(this.api.height * 0.7) : 280,
    });
  }

  private noteVisible(): void {
    for (const panel of this.api.panels) if (panel.group.activePanel === panel) this.seen.add(panel.id);
  }

  private save(): void {
    const saved: SavedLayout = { layout: this.api.toJSON(), known: [...this.hosts.keys()] };
    addGaps(saved.layout.grid.root);
    remember(STORAGE_KEY, saved);
  }

  private restore(): boolean {
    try {
      const { layout, known } = recall<SavedLayout>(STORAGE_KEY)!;
      const ids = Object.keys(layout.panels);
      if (ids.length === 0 || !ids.every((id) => this.hosts.has(id))) return false;
      this.api.fromJSON(layout);
      for (const { id } of this.panels) if (!known.includes(id)) this.add(id, true);
      this.noteVisible();
      return true;
    } catch {
      // Nothing was saved, or it is unusable.
      return false;
    }
  }
}

/** Present while a project is open. */
export const dock = shallowRef<Dock>();
