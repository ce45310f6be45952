/**
 * The window's half of the test editor: the real stores, actions, shortcuts, viewport input and tools, on a stand-in
 * DOM with one element, the viewport. Nothing is drawn and no Vue component is mounted. Points are in world units,
 * as first shown: the origin in the middle, and one pixel of the art to one of the screen.
 */
import { setImmediate, setTimeout } from 'node:timers/promises';
import { Window } from 'happy-dom';
import { expect, onTestFinished, vi } from 'vitest';
import { toProblem } from '../../core/base/problem';
import { decodeText } from '../../core/json/text';
import type { Vec2 } from '../../core/math';
import { decode, encode, encodeEvent } from '../../core/protocol/wire';
import type { Session } from '../../core/session';
import { declaredSize } from '../../core/sheet';
import { currentStage } from '../../renderer/features/viewport/current';
import { ViewportInput } from '../../renderer/features/viewport/input';
import { Stage } from '../../renderer/features/viewport/stage';
import { openDialogs } from '../../renderer/kit/dialogs';
import { contextMenu, resolveMenu, type MenuItem } from '../../renderer/kit/menus';
import { preferences, storedPreferences } from '../../renderer/kit/preferences';
import { contributions, notices, runAction, useDocuments, useSelection } from '../../renderer/shell/app';
import { settings } from '../../renderer/shell/tools/settings';
import { dispatchShortcuts } from '../../renderer/shell/workbench/keys/dispatch';
import { startEditor, type RunningEditor } from '../../renderer/start';

const SIZE = { width: 800, height: 600 };
const DRAG_STEPS = 3;
const DOM_GLOBALS = [
  'document',
  'navigator',
  'Element',
  'HTMLElement',
  'HTMLInputElement',
  'ImageData',
  'MouseEvent',
  'WheelEvent',
];
const DOM_FUNCTIONS = ['addEventListener', 'getSelection', 'requestAnimationFrame'];
const FIRST_SETTINGS = { ...settings };

async function blankBitmap(source: Blob | ImageData) {
  const [width, height] =
    source instanceof Blob
      ? declaredSize(new Uint8Array(await source.arrayBuffer()))
      : [source.width, source.height];
  return { width, height, close: () => undefined };
}

export class TestWindow {
  /** Every notice so far. An error among them fails the test, unless the test takes it out. */
  readonly notices: { severity: string; message: string }[] = [];
  readonly stage: Stage;
  private readonly dom = new Window();
  private readonly surface = this.dom.document.body.appendChild(this.dom.document.createElement('div'));
  private readonly app: RunningEditor;
  private readonly held = new Set<string>();
  private readonly pending = new Set<Promise<unknown>>();
  private zoom = 1;

  /** Tests call `editor.openWindow()`. One window can be open at a time. */
  static async open(session: Session, checkLaws: () => void): Promise<TestWindow> {
    const window = new TestWindow(session, checkLaws);
    await window.app.attached;
    await window.settled();
    window.zoom = window.stage.actualSize;
    window.stage.setCamera({ target: [0, 0, 0], zoom: window.zoom });
    await window.settled();
    return window;
  }

  private constructor(
    private readonly session: Session,
    private readonly checkLaws: () => void,
  ) {
    this.standInForTheBrowser();
    this.app = startEditor({
      request: (name, args) => this.track(this.serve(name, args)),
      listen: (listener) =>
        session.events.on((name, payload) => {
          const sent = structuredClone(encodeEvent(name, payload));
          queueMicrotask(() => listener(name, sent));
        }),
    });
    notices.on((notice) => this.notices.push(notice));
    Object.assign(settings, FIRST_SETTINGS);
    Object.assign(preferences, storedPreferences());
    const documents = useDocuments();
    this.stage = currentStage.value = new Stage(() => documents.active);
    this.stage.resize(SIZE);
    new ViewportInput(this.surface, this.stage, new this.dom.AbortController().signal);
    dispatchShortcuts();
    onTestFinished(() => this.close());
  }

  get selected(): readonly string[] {
    return useSelection().ids;
  }

  /** The props of the dialog on top, if there is one. */
  get dialog() {
    return openDialogs.value.at(-1)?.props;
  }

  /** As a click in the hierarchy would. */
  select = (...ids: string[]) => this.after(useSelection().select(ids));

  hover = (point: Vec2) => this.after(this.point('pointermove', point));

  click = (point: Vec2, ...keys: string[]) => this.drag(point, point, { keys });

  drag = (from: Vec2, to: Vec2, { keys = [], button = 0, beforeRelease = (): unknown => undefined } = {}) =>
    this.holding(keys, async () => {
      await this.hover(from);
      await this.after(this.point('pointerdown', from, { button }));
      for (let step = 1; from !== to && step <= DRAG_STEPS; step++)
        await this.hover([0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * step) / DRAG_STEPS));
      await beforeRelease();
      this.point('pointerup', to, { button });
    });

  doubleClick = async (point: Vec2) => {
    for (let count = 0; count < 2; count++) await this.click(point);
    await this.after(this.point('dblclick', point));
  };

  wheel = (point: Vec2, [deltaX, deltaY]: Vec2) =>
    this.after(this.point('wheel', point, { deltaX, deltaY, deltaMode: 0 }));

  /** Presses keys in turn, each written as for Playwright: `Control+z`, `ArrowUp`. */
  press = async (...chords: string[]) => {
    for (const chord of chords) await this.holding(chord.split(/\+(?!$)/), () => undefined);
  };

  holding = async (keys: readonly string[], work: () => unknown) => {
    for (const key of keys) this.key('keydown', key);
    await work();
    for (const key of keys.toReversed()) this.key('keyup', key);
    await this.settled();
  };

  /** Sends one key event, and does not wait for what it does. */
  key = (type: 'keydown' | 'keyup', key: string): void => {
    this.held[type === 'keydown' ? 'add' : 'delete'](key);
    const init = { key, bubbles: true, cancelable: true, ...this.modifiers };
    this.surface.dispatchEvent(new this.dom.KeyboardEvent(type, init));
  };

  /** Runs the enabled action of this label, as the palette would. `path` is for those of a file's menu. */
  run = (label: string, path?: string) => {
    const action = contributions('actions').find(
      (other) => other.label === label && other.enabled?.(path) !== false,
    );
    expect(action, `an enabled action "${label}"`).toBeDefined();
    return this.after(runAction(action.id, path));
  };

  /** Right-clicks, and follows the labels through the menu. */
  menuAt = async (point: Vec2, ...labels: string[]) => {
    await this.drag(point, point, { button: 2 });
    let item: Partial<MenuItem> = { children: contextMenu.value?.entries };
    contextMenu.value = undefined;
    for (const label of labels) {
      item = resolveMenu(item.children ?? []).find((other) => other.label === label && !other.disabled);
      expect(item, `an enabled menu item "${label}"`).toBeDefined();
    }
    await this.after(item.run());
  };

  /** Closes the dialog on top with a prompt's text or a choice's value. Nothing cancels it. */
  answer = (result?: unknown) => {
    expect(this.dialog, 'an open dialog').toBeDefined();
    return this.after(openDialogs.value.at(-1).close(result));
  };

  /** Presses Ctrl+S, and gives the entities in the active document's file, by id. */
  saved = async () => {
    await this.press('Control+s');
    const { path, dirty } = this.session.active;
    expect(dirty).toBe(false);
    const { entities } = JSON.parse(decodeText(this.session.files.read(path)));
    return Object.fromEntries(entities.map((entity) => [entity.id, entity]));
  };

  /** Waits until neither side has anything left to do, and checks the laws. */
  settled = async (): Promise<void> => {
    do {
      await Promise.allSettled(this.pending);
      // Rebuilds wait for a drag to end.
      if (!this.stage.drag) await this.session.builders.settled();
      await setTimeout();
    } while (this.pending.size > 0);
    this.checkLaws();
  };

  /** What was started is not awaited, since it may be waiting for a dialog. */
  private after(_started: unknown): Promise<void> {
    return this.settled();
  }

  private get modifiers() {
    const { held } = this;
    return {
      shiftKey: held.has('Shift'),
      ctrlKey: held.has('Control'),
      altKey: held.has('Alt'),
      metaKey: held.has('Meta'),
    };
  }

  /** Sends one pointer event, and does not wait for what it does. */
  point(type: string, [x, y]: Vec2, more = {}): void {
    const place = { clientX: SIZE.width / 2 + x * this.zoom, clientY: SIZE.height / 2 - y * this.zoom };
    const event = new this.dom.Event(type, { bubbles: true, cancelable: true });
    this.surface.dispatchEvent(Object.assign(event, place, this.modifiers, more));
  }

  private track<T>(work: Promise<T>): Promise<T> {
    this.pending.add(work);
    return work.finally(() => this.pending.delete(work));
  }

  private async serve(name: string, args: string): Promise<string> {
    await setImmediate();
    try {
      const value = await (name === 'shell.attach'
        ? this.session.attach()
        : this.session.request(name, decode(args)));
      return encode({ ok: true, value });
    } catch (error) {
      return encode({ ok: false, problem: toProblem(error) });
    }
  }

  /** Files come from the project, and an image has its size but no pixels. */
  private standInForTheBrowser(): void {
    for (const name of DOM_GLOBALS) vi.stubGlobal(name, this.dom[name]);
    for (const name of DOM_FUNCTIONS) vi.stubGlobal(name, this.dom[name].bind(this.dom));
    vi.stubGlobal('fetch', async (url: string) => {
      const bytes = this.session.files.read(decodeURIComponent(new URL(url).pathname.slice(1)));
      return new Response(bytes, { status: bytes ? 200 : 404 });
    });
    vi.stubGlobal('createImageBitmap', (source: Blob | ImageData) => this.track(blankBitmap(source)));
  }

  private async close(): Promise<void> {
    this.stage.dispose();
    await Promise.allSettled(this.pending);
    currentStage.value = undefined;
    openDialogs.value = [];
    this.app.stop();
    await this.dom.happyDOM.close();
    expect(this.notices.filter(({ severity }) => severity === 'error')).toEqual([]);
  }
}
