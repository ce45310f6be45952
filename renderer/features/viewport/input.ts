import type { Vec2 } from '../../../core/math';
import { isControlClick, showContextMenu } from '../../kit';
import { orbit, pan, zoomAt } from '../../shell/tools/camera';
import { showViewportMenu } from './menu';
import { placeUnder } from '../../shell/tools/snap';
import type { Stage } from './stage';
import { candidatesAt } from '../../shell/tools/picking';
import { clickOrDrag, type Drag, type Pointer } from '../../shell/tools/tool';
import { WheelReader } from './wheel';

const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];
const KEY_PAN_PIXELS = 48;
const ARROWS = new Map<string, Vec2>([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, 1]],
  ['ArrowDown', [0, -1]],
]);

/** Turns the viewport's DOM events into camera moves and calls to the tool in use. */
export class ViewportInput {
  private spaceHeld = false;
  private controlClicked = false;
  private readonly wheels = new WheelReader();

  constructor(
    private readonly element: HTMLElement,
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    element.addEventListener('pointerdown', (event) => this.press(event), { signal });
    element.addEventListener('pointermove', (event) => this.move(this.pointerOf(event)), { signal });
    element.addEventListener('pointerup', (event) => stage.release(this.pointerOf(event)), { signal });
    element.addEventListener('lostpointercapture', () => stage.cancel(), { signal });
    element.addEventListener('blur', () => stage.cancel(), { signal });
    element.addEventListener('pointerleave', () => this.move(undefined), { signal });
    element.addEventListener('dblclick', (event) => stage.doubleClick(this.pointerOf(event)), { signal });
    element.addEventListener('wheel', (event) => this.wheel(event), { signal, passive: false });
    element.addEventListener('contextmenu', (event) => this.contextMenu(event), { signal });
    for (const type of ['keydown', 'keyup'] as const)
      addEventListener(type, (event) => this.key(event), { signal, capture: true });
    addEventListener('blur', () => (this.spaceHeld = false), { signal });
  }

  pointerOf(event: MouseEvent): Pointer {
    const { left, top } = this.element.getBoundingClientRect();
    return { screen: [event.clientX - left, event.clientY - top], ...modifiersOf(event) };
  }

  private press(event: PointerEvent): void {
    const { stage } = this;
    if (!stage.shown || stage.drag) return;
    this.element.focus({ preventScroll: true });
    this.controlClicked = isControlClick(event);
    if (this.controlClicked) return;
    this.element.setPointerCapture(event.pointerId);
    const pointer = this.pointerOf(event);
    if (event.button === RIGHT_BUTTON) {
      const drag = (): Drag => this.dragCamera(pointer, stage.camera.orbit && !event.shiftKey ? orbit : pan);
      stage.drag = clickOrDrag(pointer, { drag, click: () => this.menuAt(pointer, event) });
    } else if (event.button === MIDDLE_BUTTON || this.spaceHeld) {
      event.preventDefault();
      stage.drag = this.dragCamera(pointer, pan);
    } else if (event.button === 0) stage.press(pointer);
    stage.redrawOverlay();
  }

  private move(pointer: Pointer | undefined): void {
    const { stage } = this;
    stage.move(pointer);
    if (!pointer || !stage.shown || stage.drag) return;
    this.element.style.cursor =
      this.spaceHeld || stage.handleAt(pointer)
        ? 'grab'
        : (stage.claimAt(pointer)?.cursor ?? stage.tool.cursor?.(stage.shown, pointer) ?? '');
  }

  /** The right button opens the menu as it comes up, since it also pans. */
  private contextMenu(event: MouseEvent): void {
    event.preventDefault();
    if (this.controlClicked && this.stage.shown)
      this.menuAt({ ...this.pointerOf(event), ctrl: false }, event);
    this.controlClicked = false;
  }

  private menuAt(pointer: Pointer, { clientX: x, clientY: y }: MouseEvent): void {
    const shown = this.stage.shown!;
    if (this.stage.view) return showContextMenu({ x, y }, this.stage.view.menuAt(shown, pointer));
    if (this.stage.tool.menu) return showContextMenu({ x, y }, this.stage.tool.menu);
    const candidates = candidatesAt(shown, pointer.screen);
    if (!candidates.some((id) => shown.selection.idSet.has(id)))
      shown.selection.select(candidates.slice(0, 1));
    showViewportMenu({ x, y }, placeUnder(shown, pointer));
  }

  private dragCamera(start: Pointer, change: typeof pan): Drag {
    const { stage } = this;
    const { camera } = stage;
    this.element.style.cursor = 'grabbing';
    return {
      move: ({ screen }) =>
        stage.setCamera(change(camera, [screen[0] - start.screen[0], screen[1] - start.screen[1]])),
      end: () => (this.element.style.cursor = ''),
      cancel: () => stage.setCamera(camera),
    };
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const { stage } = this;
    const { camera, size } = stage;
    const pointer = this.pointerOf(event);
    const move = this.wheels.read(event);
    stage.setCamera('pan' in move ? pan(camera, move.pan) : zoomAt(camera, size, pointer.screen, move.zoom));
    this.move(pointer);
  }

  /** With a tool that paints or stamps, the arrow keys move the pointer and Enter is its button. */
  private actAsPointer(event: KeyboardEvent): boolean {
    const { stage } = this;
    const { shown, tool, size } = stage;
    const direction = ARROWS.get(event.key);
    const applies = event.target === this.element && (direction || event.key === 'Enter');
    if (!applies || !shown || !tool.step) return false;
    const screen = stage.hover?.screen ?? [size.width / 2, size.height / 2];
    const pointer = { screen, ...modifiersOf(event) };
    if (event.type === 'keyup') {
      if (!direction) stage.release(pointer);
    } else if (direction) {
      const [x, y] = tool.step(shown, pointer, direction) ?? screen;
      const inView = x >= 0 && y >= 0 && x <= size.width && y <= size.height;
      if (inView) this.move({ ...pointer, screen: [x, y] });
      else {
        stage.setCamera(pan(stage.camera, [screen[0] - x, screen[1] - y]));
        requestAnimationFrame(() => requestAnimationFrame(() => this.move(stage.hover)));
      }
    } else if (!event.repeat) stage.press(pointer);
    return true;
  }

  private offerToTool({ type, key, target }: KeyboardEvent): boolean {
    const { shown, tool, drag } = this.stage;
    if (type !== 'keydown' || !shown || !tool.key || drag) return false;
    const elsewhere =
      target !== this.element && (target as Element).closest('input, textarea, [role=dialog], [role=menu]');
    this.stage.redrawOverlay();
    return !elsewhere && tool.key(shown, key);
  }

  /** With nothing to nudge, the arrow keys pan, or with Shift orbit. */
  private moveCamera({ type, key, target, shiftKey }: KeyboardEvent): boolean {
    const { stage } = this;
    const direction = type === 'keydown' && target === this.element && ARROWS.get(key);
    if (!direction || stage.drag || stage.shown?.selection.ids.length !== 0) return false;
    const change = shiftKey && stage.camera.orbit ? orbit : pan;
    stage.setCamera(change(stage.camera, [-direction[0] * KEY_PAN_PIXELS, direction[1] * KEY_PAN_PIXELS]));
    return true;
  }

  private key(event: KeyboardEvent): void {
    const { stage } = this;
    const down = event.type === 'keydown';
    if (event.key === ' ')
      this.spaceHeld = down && !(event.target as Element).closest('input, textarea, .monaco-editor');
    if (this.offerToTool(event) || this.actAsPointer(event) || this.moveCamera(event)) {
      event.stopPropagation();
      return event.preventDefault();
    }
    if (stage.drag && down) {
      // No shortcut may act in the middle of a drag.
      event.stopPropagation();
      event.preventDefault();
      if (event.key === 'Escape') stage.cancel();
    }
    if (!stage.hover || !['Shift', 'Alt', 'Control', 'Meta', ' '].includes(event.key)) return;
    this.move({ screen: stage.hover.screen, ...modifiersOf(event) });
  }
}

function modifiersOf({
  shiftKey,
  altKey,
  ctrlKey,
  metaKey,
}: MouseEvent | KeyboardEvent): Omit<Pointer, 'screen'> {
  return { shift: shiftKey, alt: altKey, ctrl: ctrlKey || metaKey };
}
