import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { listNotes, listPins } from '../../core/build';
import { documentKindOf, readDocument, writeDocument } from '../../core/document';
import { expandDocument } from '../../core/prefab';
import { readSheet } from '../../core/sheet';
import { DiskFiles } from '../../electron/project/disk-files';
import { fromRoot } from '../../scripts/root';
import { kiln } from '../support/cli';
import { TestEditor } from '../support/editor';
import { temporaryFolder } from '../support/folders';

const frozen = (path: string): string => fromRoot('fixtures/release', path);
const expected = (name: string): string => fs.readFileSync(frozen(`expected/${name}`), 'utf8');

function copyOf(path: string): string {
  const folder = temporaryFolder();
  fs.cpSync(frozen(path), folder, { recursive: true });
  return folder;
}

const workshop = (backups?: string) => new TestEditor(new DiskFiles(copyOf('workshop')), backups);

/** The active document as a game gets it. `editor` sections are left out, since a migration may respell pins. */
function asPlayed(editor: TestEditor<DiskFiles>, text = editor.text()): string {
  const library = editor.session.prefabs.libraryFor(editor.document.path);
  const flat = expandDocument(readDocument(text).document, library);
  return writeDocument({ ...flat, entities: flat.entities.map((entity) => ({ ...entity, editor: {} })) });
}

function handEdits({ world }: TestEditor<DiskFiles>, list: typeof listPins | typeof listNotes): string[] {
  const targets = world.entities().filter(({ components }) => 'kiln.builder' in components);
  return [...new Set(targets.flatMap((target) => list(world, target).map(({ key }) => key)))].sort();
}

describe.each(['platformer', 'island', 'workshop'])('%s, as version 0.1 saved it', (name) => {
  const documents = new DiskFiles(frozen(name)).list().filter(documentKindOf);

  test('opens, and would be saved unchanged', () => {
    const editor = new TestEditor(new DiskFiles(copyOf(name)));
    for (const path of documents) {
      expect(editor.open(path)).toMatchObject({ failure: undefined, dirty: false });
      expect(editor.text()).toBe(editor.read(path));
    }
  });

  test('is valid, and bakes the same bytes', () => {
    const cwd = copyOf(name);
    const scenes = documents.filter((path) => path.endsWith('.scene'));
    for (const call of [['validate', '.'], ...scenes.map((scene) => ['bake', '--check', scene])]) {
      const { status, stderr } = kiln(call, { cwd });
      expect(status, stderr).toBe(0);
    }
  });
});

test.each([
  ['yard.scene', listPins, ['house_0', 'house_1/guard', 'item_0', 'item_1', 'item_2', 'rock']],
  ['notes.scene', listNotes, ['item_1', 'item_2', 'rock']],
])('%s has the same content and hand edits, also after a rebuild', async (path, list, keys) => {
  const editor = workshop();
  editor.open(path);
  const wanted = [asPlayed(editor, expected(path)), keys];
  expect([asPlayed(editor), handEdits(editor, list)]).toEqual(wanted);
  await editor.send('builders.rebuild');
  expect(editor.runs).toBeGreaterThan(0);
  expect([asPlayed(editor), handEdits(editor, list)]).toEqual(wanted);
});

test('a declared component keeps its fields', async () => {
  const editor = workshop();
  editor.open('yard.scene');
  const { id } = editor.world.entities().find(({ name }) => name === 'Guard')!;
  const field = { entities: [id], component: 'game.guard', path: ['mood'] };
  await editor.refused('edit.setField', { ...field, value: 'sleepy' }, /calm/);
  await editor.edit('edit.setField', { ...field, value: 'calm' });
});

test.each([
  ['tiles', 'ground', 'edge16', 16],
  ['moss', 'moss', 'blob47', 47],
])('the terrain of %s.sheet is still there', (file, name, kind, length) => {
  const { terrains } = readSheet(fs.readFileSync(frozen(`workshop/art/${file}.sheet`)));
  expect(terrains[name]).toMatchObject({ kind, sprites: Array.from({ length }, (_, at) => `${name}-${at}`) });
});

test('a backup of unsaved work is offered, and restored whole', async () => {
  const editor = workshop(copyOf('backups'));
  const offered = editor.last('files.recovery').offers.map(({ path }) => path);
  expect(offered.sort()).toEqual(['builders/sizes.json', 'yard.scene']);
  await editor.send('files.recover', { restore: true });
  expect(editor.open('yard.scene').dirty).toBe(true);
  expect(asPlayed(editor)).toBe(asPlayed(editor, expected('recovered.scene')));
  expect(handEdits(editor, listNotes)).toEqual(['post_1']);
  const script = await editor.send('scripts.open', { path: 'builders/sizes.json' });
  expect(script).toMatchObject({ dirty: true, text: expect.stringContaining('"unsaved": true') });
});
