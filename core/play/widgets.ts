/** Buttons, toggles and sliders as the pointer and the keys work them. Their values live in their components. */
import { uiButton, uiSlider, uiToggle } from '../components';
import type { Vec2 } from '../math/transform';
import { turn } from '../math/vector';
import { isUiElement, layOutUi, type UiBox, type UiElement } from '../ui';
import type { Handle, World } from '../world';
import { compareSiblings } from '../edit/order';
import type { Input } from './input';
import type { Stage } from './stage';

/** A widget that can be worked, as the last step left it. */
export interface Widget {
  readonly handle: Handle;
  readonly box: UiBox;
}

const KINDS = [uiButton, uiToggle, uiSlider] as const;
const ACTIVATE = ['Enter', 'NumpadEnter', 'Space', 'PadA'];
const DIRECTIONS: readonly (readonly [keys: readonly string[], direction: Vec2])[] = [
  [
    ['ArrowLeft', 'PadLeft'],
    [-1, 0],
  ],
  [
    ['ArrowRight', 'PadRight'],
    [1, 0],
  ],
  [
    ['ArrowUp', 'PadUp'],
    [0, 1],
  ],
  [
    ['ArrowDown', 'PadDown'],
    [0, -1],
  ],
];
/** How many key presses cross a slider that has no step. */
const KEY_STEPS = 20;

export class Widgets {
  all: readonly Widget[] = [];
  hovered: Handle | undefined;
  held: Handle | undefined;
  /** The pointer gives none, or a click on a button would leave it taking the game's Space and arrow keys. */
  focused: Handle | undefined;

  constructor(private readonly stage: Stage) {}

  step(): void {
    const known = new Set(this.all.map(({ handle }) => handle));
    this.all = this.gather();
    if (!this.find(this.focused)) this.focused = undefined;
    this.focused =
      this.all.find(({ handle }) => !known.has(handle) && this.settingsOf(handle)?.autofocus)?.handle ??
      this.focused;
    if (this.all.length === 0) return;
    this.followPointer(this.stage.host.input);
    this.followKeys(this.stage.host.input);
  }

  private find(handle: Handle | undefined): Widget | undefined {
    return this.all.find((widget) => widget.handle === handle);
  }

  private settingsOf(handle: Handle): { disabled: boolean; autofocus: boolean } | undefined {
    const { components } = this.stage.world.get(handle);
    return KINDS.map((kind) => kind.of(components)).find(Boolean);
  }

  /** In reading order. */
  private gather(): Widget[] {
    const { roster, host, world } = this.stage;
    const handles = new Set(KINDS.flatMap(({ type }) => roster.with(type)));
    if (handles.size === 0) return [];
    const boxOf = host.uiBoxesOf?.(world) ?? plainBoxes(world, host.aspect);
    return [...handles]
      .flatMap((handle) => {
        const box = boxOf(handle);
        return box && !box.hidden && !this.settingsOf(handle)!.disabled ? [{ handle, box }] : [];
      })
      .sort((a, b) => b.box.centre[1] - a.box.centre[1] || a.box.centre[0] - b.box.centre[0]);
  }

  private followPointer({ pointer, hasPointer }: Input): void {
    const under = this.all.filter(({ box }) => hasPointer && holds(box, pointer.screen));
    this.hovered = under.sort((a, b) => a.box.z - b.box.z).at(-1)?.handle;
    if (pointer.pressed) this.held = this.hovered;
    if (pointer.pressed && this.focused !== undefined) this.focused = this.held ?? this.focused;
    const held = this.find(this.held);
    if (pointer.released || !pointer.down) this.held = undefined;
    if (!held) return;
    const slider = uiSlider.of(this.stage.world.get(held.handle).components);
    if (slider) {
      const share = shareOf(held.box, pointer.screen)[slider.orientation === 'vertical' ? 1 : 0] + 0.5;
      this.slide(held.handle, slider.min + Number(share.toFixed(4)) * (slider.max - slider.min));
    } else if (pointer.released && this.hovered === held.handle) this.activate(held.handle);
  }

  private followKeys(input: Input): void {
    const { all, stage } = this;
    const at = all.findIndex(({ handle }) => handle === this.focused);
    if (input.pressed(['Tab', 'PadBack'])) {
      const back = input.down(['ShiftLeft', 'ShiftRight']);
      this.focused = all.at(back ? Math.max(at, 0) - 1 : (at + 1) % all.length)!.handle;
      return;
    }
    if (at < 0 || !stage.world.has(all[at].handle)) return;
    const { handle, box } = all[at];
    const slider = uiSlider.of(stage.world.get(handle).components);
    const direction = DIRECTIONS.find(([keys]) => input.pressed(keys))?.[1];
    const along = direction?.[slider?.orientation === 'vertical' ? 1 : 0];
    if (input.pressed('Escape')) this.focused = undefined;
    else if (slider && along)
      this.slide(handle, slider.value + along * (slider.step || (slider.max - slider.min) / KEY_STEPS));
    else if (direction) this.focused = nearest(all, box.centre, direction) ?? handle;
    else if (!slider && input.pressed(ACTIVATE)) this.activate(handle);
  }

  private slide(handle: Handle, wanted: number): void {
    const { min, max, step, value } = uiSlider.of(this.stage.world.get(handle).components)!;
    const stepped = step > 0 ? min + Math.round((wanted - min) / step) * step : wanted;
    const next = Number(Math.max(Math.min(min, max), Math.min(Math.max(min, max), stepped)).toPrecision(12));
    if (next !== value) this.change(handle, uiSlider.type, 'value', next);
  }

  private activate(handle: Handle): void {
    const { world, roster, scripts } = this.stage;
    const toggle = uiToggle.of(world.get(handle).components);
    if (!toggle) return scripts.tellWidget(handle);
    if (toggle.group === '') return this.change(handle, uiToggle.type, 'checked', !toggle.checked);
    if (toggle.checked) return;
    for (const other of roster.with(uiToggle.type)) {
      const fellow = world.has(other) ? uiToggle.of(world.get(other).components) : undefined;
      if (fellow?.group === toggle.group && fellow.checked)
        this.change(other, uiToggle.type, 'checked', false);
    }
    if (world.has(handle)) this.change(handle, uiToggle.type, 'checked', true);
  }

  private change(handle: Handle, type: string, field: string, value: number | boolean): void {
    this.stage.world.patchComponent(handle, type, [{ path: [field], value }]);
    this.stage.scripts.tellWidget(handle, value);
  }
}

/** A point in a box's own sizes, from its centre. */
function shareOf({ centre, size, angle }: UiBox, [x, y]: Vec2): Vec2 {
  const [dx, dy] = turn([x - centre[0], y - centre[1]], -angle);
  return [dx / (size[0] || 1e-9), dy / (size[1] || 1e-9)];
}

function holds(box: UiBox, point: Vec2): boolean {
  const [left, top, right, bottom] = box.clip ?? [-Infinity, Infinity, Infinity, -Infinity];
  const shown = point[0] >= left && point[0] <= right && point[1] >= bottom && point[1] <= top;
  return shown && shareOf(box, point).every((share) => Math.abs(share) <= 0.5);
}

/** The closest widget in a direction, where a step aside counts double. */
function nearest(widgets: readonly Widget[], [x, y]: Vec2, [dx, dy]: Vec2): Handle | undefined {
  const ahead = widgets.flatMap(({ handle, box: { centre } }) => {
    const along = (centre[0] - x) * dx + (centre[1] - y) * dy;
    const aside = Math.abs((centre[0] - x) * dy - (centre[1] - y) * dx);
    return along > 1e-6 ? [{ handle, cost: along + 2 * aside }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.handle;
}

/** For a game with no screen, which cannot measure text. */
function plainBoxes(world: World, aspect: number): (handle: Handle) => UiBox | undefined {
  const elements: UiElement[] = [];
  const places = new Map<Handle, number>();
  const pending: [Handle | undefined, number | undefined][] = [[undefined, undefined]];
  for (const [above, parent] of pending) {
    const children = [...world.childrenOf(above)].map((handle) => world.get(handle)).sort(compareSiblings);
    for (const { handle, components, transform, disabled } of children) {
      if (disabled) continue;
      if (isUiElement(components)) places.set(handle, elements.push({ components, transform, parent }) - 1);
      pending.push([handle, places.get(handle) ?? parent]);
    }
  }
  const boxes = layOutUi(elements, aspect);
  return (handle) => boxes[places.get(handle) ?? -1];
}
