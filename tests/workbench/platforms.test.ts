import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { menuTemplate } from '../../electron/main/menu-template';
import { editorCommand, startEditor } from '../../electron/settings/own-editor';
import { followScreen } from '../../renderer/features/viewport/screen-changes';
import { Stage } from '../../renderer/features/viewport/stage';
import { contextMenu } from '../../renderer/kit/menus';
import { preferences } from '../../renderer/kit/preferences';
import { formatShortcut, parseShortcut } from '../../renderer/kit/shortcuts';
import { findAction, shortcutOf, useDocuments } from '../../renderer/shell/app';
import {
  addShortcut,
  bindings,
  bindingsFor,
  conflicts,
  removeShortcut,
  resetShortcuts,
  shortcutFor,
} from '../../renderer/shell/workbench/keys/bindings';
import { runMenuAction } from '../../renderer/shell/workbench/native-menu';
import { TestEditor } from '../support/editor';
import { temporaryFolder } from '../support/folders';
import { GAME } from '../rooms/support';

const [MAC, WINDOWS, LINUX] = ['MacIntel', 'Win32', 'Linux x86_64'];

async function openOn(platform) {
  const editor = TestEditor.with(GAME, 'cave.scene');
  const ui = await editor.openWindow();
  vi.stubGlobal('navigator', { platform });
  return { editor, ui };
}

function focusField() {
  const field = document.body.appendChild(document.createElement('input'));
  field.focus();
  /** Whether the key was left to the field. */
  return (init) =>
    field.dispatchEvent(
      Object.assign(
        new document.defaultView.Event('keydown', { bubbles: true, cancelable: true }),
        press(init),
      ),
    );
}

const press = (init) => ({ ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...init });
const meanings = (init) => bindingsFor(press(init)).map(({ action }) => action.id);

const CODES = [
  ...[...'1234567890'].map((digit) => `Digit${digit}`),
  ...'Minus Equal Q W E R T Y U I O P BracketLeft BracketRight A S D F G H J K L Semicolon Quote Z X C V B N M Comma Period Slash'
    .split(' ')
    .map((name) => (name.length === 1 ? `Key${name}` : name)),
];
/** By `CODES`: plain, with Shift, and with AltGr or Option. `^` is a dead key, and `·` a character beyond ASCII. */
const LAYOUTS = [
  [
    'AZERTY',
    WINDOWS,
    `&é"'(-è_çà)=azertyuiop^$qsdfghjklmùwxcvbn,;:!`,
    '1234567890°+AZERTYUIOP^£QSDFGHJKLM%WXCVBN?./§',
    '·~#{[|`\\·@]}',
  ],
  [
    'AZERTY',
    MAC,
    `&é"'(§è!çà)-azertyuiop^$qsdfghjklmùwxcvbn,;:=`,
    '1234567890°_AZERTYUIOP^*QSDFGHJKLM%WXCVBN?./+',
    '····{·····',
  ],
  [
    'German',
    WINDOWS,
    '1234567890ß^qwertzuiopü+asdfghjklöäyxcvbnm,.-',
    '!"§$%&/()=?^QWERTZUIOPÜ*ASDFGHJKLÖÄYXCVBNM;:_',
    '······{[]}\\·@',
  ],
  [
    'German',
    MAC,
    '1234567890ß^qwertzuiopü+asdfghjklöäyxcvbnm,.-',
    '!"§$%&/()=?^QWERTZUIOPÜ*ASDFGHJKLÖÄYXCVBNM;:_',
    '····[]|{}·',
  ],
];

describe('keys', () => {
  test.each(LAYOUTS)('%s on %s reaches every shortcut', async (_name, platform, plain, shifted, third) => {
    await openOn(platform);
    const reached = new Set();
    const command = platform === MAC ? 'metaKey' : 'ctrlKey';
    for (const [index, code] of CODES.entries()) {
      for (let held = 0; held < 8; held++) {
        const [shiftKey, altKey, withCommand] = [1, 2, 4].map((bit) => (held & bit) > 0);
        const altGr = platform === WINDOWS && altKey && withCommand && index < third.length;
        const typed =
          altGr || (platform === MAC && altKey) ? (third[index] ?? '·') : (shiftKey ? shifted : plain)[index];
        const key = typed === '^' ? 'Dead' : typed;
        const init = { key, code, shiftKey, altKey, [command]: withCommand, getModifierState: () => altGr };
        const found = bindingsFor(press(init)).map(({ shortcut }) => formatShortcut(shortcut));
        expect(new Set(found).size, `${key} means one thing`).toBeLessThan(2);
        reached.add(found[0]);
      }
    }
    const typed = bindings().filter(({ shortcut }) => parseShortcut(shortcut).key.length === 1);
    expect(typed.length).toBeGreaterThan(50);
    expect(
      typed.map(({ shortcut }) => formatShortcut(shortcut)).filter((keys) => !reached.has(keys)),
    ).toEqual([]);
  });

  test.each([MAC, WINDOWS, LINUX])('Ctrl+Tab is Control on %s', async (platform) => {
    await openOn(platform);
    expect(meanings({ key: 'Tab', ctrlKey: true })).toEqual(['view.nextDocument']);
    expect(meanings({ key: 'Tab', metaKey: true })).toEqual([]);
  });

  test('Option and AltGr type in a field, where Alt elsewhere switches panels', async () => {
    await openOn(MAC);
    const ran = vi.spyOn(findAction('view.commandPalette'), 'run').mockImplementation(() => undefined);
    for (const keys of ['Alt+5', 'Ctrl+Alt+S', 'J']) addShortcut(findAction('view.commandPalette'), keys);
    const type = focusField();
    expect(type({ key: '[', code: 'Digit5', altKey: true })).toBe(true);
    expect(type({ key: 'j', code: 'KeyJ' })).toBe(true);
    vi.stubGlobal('navigator', { platform: WINDOWS });
    expect(type({ key: 'ś', code: 'KeyS', ctrlKey: true, altKey: true, getModifierState: () => true })).toBe(
      true,
    );
    expect(ran).not.toHaveBeenCalled();
    expect(type({ key: '5', code: 'Digit5', altKey: true })).toBe(false);
    expect(ran).toHaveBeenCalledOnce();
  });

  test.each([
    ['darwin', true, ['appMenu', 'Edit', 'windowMenu', 'help']],
    ['win32', false, ['Edit', 'Help']],
    ['linux', false, ['Edit', 'Help']],
  ])('the menu bar of %s', (platform, byKey, names) => {
    const choose = vi.fn();
    const rows = ['Ctrl+D', 'Control+Tab', 'W', 'Ctrl+é'].map((shortcut) => ({
      id: shortcut,
      label: shortcut,
      menu: 'Edit',
      enabled: true,
      shortcut,
    }));
    const menus = menuTemplate(rows, { platform, choose });
    expect(menus.map(({ role, label }) => role ?? label)).toEqual(names);
    const items = menus.find(({ label }) => label === 'Edit').submenu.slice(0, 4);
    expect(items.map(({ accelerator }) => accelerator)).toEqual([
      'CmdOrCtrl+D',
      'Control+Tab',
      byKey ? undefined : 'W',
      undefined,
    ]);
    items[0].click(undefined, undefined, { triggeredByAccelerator: true, metaKey: true });
    items[0].click(undefined, undefined, { triggeredByAccelerator: false });
    expect(choose.mock.calls.map((call) => call[1])).toEqual([byKey, false]);
  });

  test('Cmd+D in a text field leaves the scene alone, though macOS hands it to the menu', async () => {
    const { editor, ui } = await openOn(MAC);
    await ui.select('door');
    await ui.press('Control+d');
    expect(editor.steps).toBe(0);
    await ui.press('Meta+d');
    expect(editor.steps).toBe(1);
    expect(focusField()({ key: 'd', code: 'KeyD', metaKey: true })).toBe(true);
    runMenuAction({ id: 'edit.duplicate', byKey: true });
    await ui.settled();
    expect(editor.steps).toBe(1);
    runMenuAction({ id: 'edit.duplicate', byKey: false });
    await ui.settled();
    expect(editor.steps, 'a click on the item still works').toBe(2);
  });

  test.each([MAC, LINUX])(
    'on %s, a rebound key wins, shows its conflict, and can be reset',
    async (platform) => {
      const { editor, ui } = await openOn(platform);
      const [command, modifier] = platform === MAC ? ['Meta', 'metaKey'] : ['Control', 'ctrlKey'];
      const duplicate = findAction('edit.duplicate');
      expect(conflicts().size).toBe(0);
      expect(shortcutFor(press({ key: 'J', code: 'KeyJ', shiftKey: true, [modifier]: true }))).toBe(
        'Ctrl+Shift+J',
      );
      expect(shortcutFor(press({ key: 'Shift', shiftKey: true }))).toBeUndefined();
      expect(shortcutFor(press({ key: '&', code: 'Digit1', altKey: true }))).toBe('Alt+1');

      removeShortcut(duplicate, 'Ctrl+D');
      addShortcut(duplicate, shortcutFor(press({ key: 'z', code: 'KeyZ', [modifier]: true })));
      expect([...conflicts().keys()]).toEqual(['edit.duplicate', 'edit.undo']);
      await ui.select('door');
      await ui.press(`${command}+d`, `${command}+z`, `${command}+z`);
      expect(editor.steps).toBe(2);
      removeShortcut(findAction('edit.undo'), 'Ctrl+Z');
      expect([conflicts().size, shortcutOf('edit.undo')]).toEqual([0, undefined]);
      for (const id of ['edit.undo', 'edit.duplicate']) resetShortcuts(findAction(id));
      expect([preferences.shortcuts, shortcutOf('edit.duplicate')]).toEqual([{}, 'Ctrl+D']);
    },
  );
});

describe('pointer', () => {
  test.each([
    [MAC, 'auto', 4.000244140625, 'zooms'],
    [MAC, 'auto', 4, 'pans'],
    [LINUX, 'auto', 4.000244140625, 'pans'],
    [WINDOWS, 'auto', 100, 'zooms'],
    [MAC, 'zoom', 4, 'zooms'],
    [WINDOWS, 'pan', 100, 'pans'],
  ])('on %s, set to %s, a scroll of %f %s', async (platform, wheel, deltaY, does) => {
    const { ui } = await openOn(platform);
    preferences.wheel = wheel;
    const { zoom } = ui.stage.camera;
    await ui.wheel([0, 0], [0, deltaY]);
    expect(ui.stage.camera.zoom < zoom).toBe(does === 'zooms');
    expect(Math.abs(ui.stage.camera.target[1]) > 1e-6).toBe(does === 'pans');
    await ui.holding(['Control'], () => ui.wheel([0, 0], [0, 100]));
    expect(ui.stage.camera.zoom).toBeLessThan(zoom);
  });

  test.each([MAC, WINDOWS])('Ctrl+click on %s', async (platform) => {
    const { ui } = await openOn(platform);
    contextMenu.value = undefined;
    const pressed = vi.spyOn(ui.stage, 'press');
    await ui.drag([1, 1], [1, 1], {
      keys: ['Control'],
      beforeRelease: () => ui.point('contextmenu', [1, 1]),
    });
    expect(contextMenu.value !== undefined).toBe(platform === MAC);
    expect(pressed).toHaveBeenCalledTimes(platform === MAC ? 0 : 1);
    contextMenu.value = undefined;
  });

  test('each change of density, and a restored context, size and paint the canvases again', async () => {
    await openOn(MAC);
    const queries = new Map();
    vi.stubGlobal('matchMedia', (query) => queries.set(query, new EventTarget()).get(query));
    vi.stubGlobal('devicePixelRatio', 1);
    const [densities, paints, canvas] = [[], [], new EventTarget()];
    const stage = new Stage(() => useDocuments().active, {
      resize: () => densities.push(devicePixelRatio),
      paint: (_stage, _shown, sceneChanged) => paints.push(sceneChanged),
      onNextFrame: () => undefined,
      paintBackdrop: () => undefined,
      dispose: () => undefined,
    });
    stage.resize({ width: 100, height: 100 });
    followScreen(canvas, stage, new AbortController().signal);
    for (const [from, to] of [
      [1, 2],
      [2, 1.5],
    ]) {
      vi.stubGlobal('devicePixelRatio', to);
      queries.get(`(resolution: ${from}dppx)`).dispatchEvent(new Event('change'));
    }
    canvas.dispatchEvent(new Event('webglcontextrestored'));
    stage.dispose();
    expect(densities).toEqual([1, 2, 1.5, 1.5]);
    expect(paints).toEqual([true, true, true, true]);
  });
});

describe('my own editor', () => {
  test('a macOS application is started through open', () => {
    expect(editorCommand('/Applications/Zed.app', '/a.ts', 'darwin')).toEqual([
      '/usr/bin/open',
      '-a',
      '/Applications/Zed.app',
      '/a.ts',
    ]);
    expect(editorCommand('C:\\Code.exe', 'C:\\a.ts', 'win32')).toEqual(['C:\\Code.exe', 'C:\\a.ts']);
  });

  test.skipIf(process.platform === 'win32')(
    'gets the name as it is, and a missing one is named',
    async () => {
      const program = join(temporaryFolder(), 'my editor');
      await expect(startEditor(program, '/a.ts')).rejects.toThrow(`${program}, is not there`);
      fs.writeFileSync(program, '#!/bin/sh\nprintf %s "$1" > "$0.got"\n', { mode: 0o755 });
      await startEditor(program, '/a $b & c.ts');
      await expect
        .poll(() => fs.readFileSync(`${program}.got`, 'utf8'), { timeout: 10_000 })
        .toBe('/a $b & c.ts');
    },
  );
});
