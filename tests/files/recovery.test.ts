import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { writeDocument } from '../../core/document';
import { collapseWorld } from '../../core/prefab';
import type { OpenDocument } from '../../core/session';
import { replaceFile } from '../../electron/project/atomic-write';
import type { PackedContent } from '../../electron/project/packed-content';
import { TestEditor } from '../support/editor';
import { namesIn, rename } from './names';
import { documentText, sceneText } from './texts';

const FILES = {
  'level.scene': sceneText({ a: 'A', b: 'B' }, { id: 'coin', prefab: { source: 'coin.prefab' } }),
  'coin.prefab': documentText('prefab', [{ id: 'root' }, { id: 'sparkle', parent: 'root' }]),
};

const textOf = ({ world, kind }: OpenDocument): string => writeDocument(collapseWorld(world, kind));
const offered = (project: TestEditor): string[] =>
  project.last('files.recovery')!.offers.map(({ path }) => path);

async function recover(project: TestEditor, path = 'level.scene'): Promise<OpenDocument> {
  await project.session.request('files.recover', { restore: true });
  return project.session.documentAt(path)!;
}

async function edited(): Promise<[TestEditor, OpenDocument]> {
  const project = TestEditor.onDisk(FILES);
  const document = project.open('level.scene');
  rename(document, 'a', 'unsaved');
  return [project, document];
}

test('D5: unsaved scenes and prefabs come back, also after a second crash, and no file changes', async () => {
  const [first, document] = await edited();
  rename(document, 'coin/sparkle', 'overridden');
  document.edit({ label: 'Several' }, (tx) => {
    tx.despawn(tx.world.require('b'));
    const transform = { position: [0.1, -2, 1e20], rotation: [0, 0, 0, 1], scale: [1, 1, 1] } as const;
    tx.spawn({ id: '__proto__', transform }, tx.world.require('coin/sparkle'));
    tx.setHeader({ metadata: { name: 'Named', editor: {} } });
  });
  rename(first.open('coin.prefab'), 'root', 'prefab edit');

  const second = await first.crash();
  expect(offered(second).sort()).toEqual(['coin.prefab', 'level.scene']);
  await recover(second);
  const third = await second.crash();
  const recovered = await recover(third);
  expect([textOf(recovered), recovered.dirty]).toEqual([textOf(document), true]);
  expect(namesIn(third.session.documentAt('coin.prefab')!).root).toBe('prefab edit');
  expect(third.read('level.scene')).toBe(FILES['level.scene']);
  recovered.undo();
  expect([textOf(recovered), recovered.dirty]).toEqual([FILES['level.scene'], false]);
});

test('a backup is made without being asked for, and holds only what changed', async () => {
  const [project] = await edited();
  const backups = (): string[] =>
    fs
      .readdirSync(project.backups, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.backup'))
      .map((name) => fs.readFileSync(join(project.backups, name), 'utf8'));
  await expect.poll(backups, { timeout: 30_000 }).toEqual([expect.stringContaining('unsaved')]);
  expect(backups()[0]).not.toContain('coin');
});

test.each<[string, (project: TestEditor, document: OpenDocument) => unknown]>([
  ['saved', (project, document) => project.save(document)],
  ['reverted', ({ session }, { id }) => session.request('files.revert', { document: id })],
  ['undone', (_, document) => document.undo()],
  ['given up', ({ session }, { id }) => session.request('files.close', { document: id, discard: true })],
])('nothing is offered for edits that were %s while their backup was being written', async (_, settle) => {
  const [project, document] = await edited();
  const writing = project.session.recovery.flush();
  await Promise.resolve();
  await Promise.all([settle(project, document), writing]);
  expect(offered(await project.crash())).toEqual([]);
});

test('an offer stands until it is taken or discarded', async () => {
  const [project] = await edited();
  const undecided = await (await project.crash()).crash();
  expect(offered(undecided)).toEqual(['level.scene']);
  await undecided.session.request('files.recover', { restore: false });
  expect(offered(await undecided.crash())).toEqual([]);
});

test.each([
  ['changed', sceneText({ a: 'A', b: 'theirs' })],
  ['broken', '{'],
])('edits come back over a file that is %s since, without overwriting it', async (kind, text) => {
  const [first] = await edited();
  const second = await first.crash({ 'level.scene': text });
  const document = await recover(second);
  expect([namesIn(document).a, second.last('files.outside')?.change?.kind]).toEqual(['unsaved', kind]);
  await expect(second.save(document)).rejects.toThrow();
  expect(second.read('level.scene')).toBe(text);
});

test('edits come back for a file that is gone', async () => {
  const [first, document] = await edited();
  fs.rmSync(join(first.files.root, 'level.scene'));
  const second = await first.crash();
  await second.save(await recover(second));
  expect(second.read('level.scene')).toBe(textOf(document));
});

test('a backup that cannot be written is a problem, and editing goes on', async () => {
  const [project] = await edited();
  fs.rmSync(project.backups, { recursive: true });
  fs.writeFileSync(project.backups, '');
  expect(await project.session.recovery.flush()).toBe(false);
  expect(project.session.problems).toMatchObject([{ code: 'backup-failed' }]);
});

test('D5: a script comes back, and is saved with the scene or not at all', async () => {
  const first = TestEditor.onDisk({ ...FILES, 'notes.ts': '// saved' });
  await first.session.request('scripts.edit', { path: 'notes.ts', text: '// unsaved' });
  rename(first.open('level.scene'), 'a', 'unsaved');
  const second = await first.crash();
  const document = await recover(second);
  fs.chmodSync(join(second.files.root, 'level.scene'), 0o444);
  await expect(second.save(document)).rejects.toMatchObject({ code: 'read-only' });
  expect(second.read('notes.ts')).toBe('// saved');
  fs.chmodSync(join(second.files.root, 'level.scene'), 0o644);
  await second.save(document);
  expect([second.read('notes.ts'), offered(await second.crash())]).toEqual(['// unsaved', []]);
});

test('Recover replaces no unsaved work: an older backup waits, and then comes up for comparison', async () => {
  let project = TestEditor.onDisk({ ...FILES, 'a.ts': '// saved' });
  for (const day of ['monday', 'tuesday']) {
    await project.send('scripts.edit', { path: 'a.ts', text: `// ${day}` });
    rename(project.open('level.scene'), 'a', day);
    project = await project.crash();
  }
  const document = await recover(project);
  expect([project.session.scripts.text('a.ts'), namesIn(document).a]).toEqual(['// tuesday', 'tuesday']);
  expect(offered(project).sort()).toEqual(['a.ts', 'level.scene']);
  await project.save(document);
  await recover(project);
  expect(project.session.scripts.open('a.ts')).toMatchObject({ text: '// monday', diskText: '// tuesday' });
  expect([namesIn(document).a, project.last('files.outside')?.change?.kind]).toEqual(['monday', 'changed']);
});

const storedIn = ({ backups }, ending: string): string[] =>
  fs
    .readdirSync(backups, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(backups, name));

test('a failed backup is tried again with no further edit', async () => {
  const [project] = await edited();
  fs.rmSync(project.backups!, { recursive: true });
  fs.writeFileSync(project.backups!, '');
  await project.session.recovery.flush();
  fs.rmSync(project.backups!);
  await expect.poll(() => project.problems, { timeout: 30_000 }).toBe('');
  expect(storedIn(project, '.backup')).toHaveLength(1);
});

test('edits come back without their base, as an outside change', async () => {
  const [first, document] = await edited();
  await first.session.recovery.flush();
  fs.rmSync(storedIn(first, '.base')[0]);
  const second = await first.crash();
  expect(textOf(await recover(second))).toBe(textOf(document));
  expect(second.last('files.outside')?.change?.kind).toBe('changed');
});

test('a move leaves no moment without a backup', async () => {
  const [project] = await edited();
  await project.session.recovery.flush();
  await project.send('assets.move', { from: 'level.scene', to: 'cave.scene' });
  expect(storedIn(project, '.backup')).toHaveLength(1);
  expect(offered(await project.crash())).toEqual(['cave.scene']);
});

test('a large map is backed up at two bytes a cell, and comes back whole', async () => {
  const tiles = Array.from({ length: 10_000 }, (_, n) => (n % 7 === 0 ? null : n % 3));
  const map = { texture: 'a.png', columns: 100, rows: 100, palette: ['a', 'b', 'c'], tiles };
  const components = { 'sindri.tilemap': map, 'game.wide': { list: tiles.with(5, 70_000).slice(0, 4100) } };
  const first = TestEditor.onDisk({ 'level.scene': documentText('scene', [{ id: 'map', components }]) });
  const document = first.open('level.scene');
  await first.setField('map', 'sindri.tilemap', ['tiles', 7], 2);
  const second = await first.crash();
  expect(fs.statSync(storedIn(second, '.backup')[0]).size).toBeLessThan(2 * 10_000 + 20 * 4100);
  expect(textOf(await recover(second))).toBe(textOf(document));
});

test('a window whose backups another has taken backs up whole again', async () => {
  const [first, document] = await edited();
  await first.session.recovery.flush();
  const second = new TestEditor(first.files, first.backups);
  await second.send('files.recover', { restore: false });
  rename(document, 'b', 'late');
  const third = await first.crash();
  expect(textOf(await recover(third))).toBe(textOf(document));
  expect(third.last('files.outside')?.change).toBeUndefined();
});

test.each<[string, (project: TestEditor) => Promise<unknown>]>([
  ['was merged', (project) => project.send('merge.outside', { path: 'level.scene' })],
  ['was declined', (project) => project.send('files.keepMine')],
  [
    'was merged, and then a move that Kiln followed',
    async (project) => {
      await project.send('merge.outside', { path: 'level.scene' });
      await project.send('assets.move', { from: 'coin.prefab', to: 'loot/coin.prefab' });
    },
  ],
])('recovery does not ask again about an outside change that %s', async (_, settle) => {
  const [first, document] = await edited();
  await first.session.recovery.flush();
  const theirs = sceneText({ a: 'A', c: 'C' }, { id: 'coin', prefab: { source: 'coin.prefab' } });
  first.changeOutside({ 'level.scene': theirs });
  await settle(first);

  const second = await first.crash();
  const recovered = await recover(second);
  expect([textOf(recovered), second.last('files.outside')!.change]).toEqual([textOf(document), undefined]);
  expect(await second.save()).toBe(textOf(document));
});

test('a large file, which is kept packed, is still the exact base of saves, merges and backups', async () => {
  const note = Array.from({ length: 200_000 }, (_, n) => n).join();
  // Not canonical, so that its bytes cannot be made again from the document.
  const text = ` ${sceneText({ a: 'A' }, { id: 'b', components: { 'game.note': note } })}`;
  const first = TestEditor.onDisk({ 'level.scene': text });
  const path = join(first.files.root, 'level.scene');
  fs.utimesSync(path, 1, 1);
  const document = first.open('level.scene');
  const file = first.session.documentFiles.fileOf(document);
  await (file.content as PackedContent).packed;
  rename(document, 'a', 'unsaved');
  // A change that leaves the file's size and time as they were.
  fs.writeFileSync(path, text.replace(',5,', ',6,'));
  fs.utimesSync(path, 1, 1);
  await expect(first.save(document)).rejects.toMatchObject({ code: 'file-changed' });
  file.refresh();
  expect(file.outsideChange).toEqual({ kind: 'changed' });
  for (const theirs of [text.replace(',199999', ',199990'), `${text} `]) {
    first.changeOutside({ 'level.scene': theirs });
    await expect(first.save(document)).rejects.toMatchObject({ code: 'file-changed' });
  }
  expect(writeDocument(file.divergence().base) === text.slice(1)).toBe(true);
  first.changeOutside({ 'level.scene': text });

  const second = await first.crash();
  const recovered = await recover(second);
  await second.save(recovered);
  expect(second.read('level.scene') === textOf(document)).toBe(true);
  await (second.session.documentFiles.fileOf(recovered).content as PackedContent).packed;
  recovered.edit({ label: 'Add' }, (tx) => tx.spawn({ id: 'c' }));
  await second.save(recovered);
  expect(second.read('level.scene') === textOf(recovered)).toBe(true);
});

test('a saved file of many entities, whose text is not kept, is still the exact base of saves, merges and backups', async () => {
  const components = { 'game.note': 'x'.repeat(2000) };
  const many = Array.from({ length: 2500 }, (_, n) => ({ id: `e${n}`, components }));
  const first = TestEditor.onDisk({ 'level.scene': sceneText({ a: 'A' }, ...many), 'row.ts': '' });
  const document = first.open('level.scene');
  const file = first.session.documentFiles.fileOf(document);
  const path = join(first.files.root, 'level.scene');
  const isSaved = (): boolean => first.read('level.scene') === textOf(document);

  // Twice alone, and then in one change with a script.
  rename(document, 'a', 'alone');
  await first.save(document);
  expect(isSaved()).toBe(true);
  rename(document, 'e2000', 'in part copied from the old file');
  await first.save(document);
  expect(isSaved()).toBe(true);
  rename(document, 'a', 'saved');
  await first.send('scripts.edit', { path: 'row.ts', text: '// edited' });
  await first.save(document);
  expect([isSaved(), first.read('row.ts')]).toEqual([true, '// edited']);

  const text = textOf(document);
  rename(document, 'a', 'unsaved');
  // Another program writes during the save.
  const flush = vi.spyOn(fs, 'fsyncSync');
  flush.mockImplementationOnce(() => fs.writeFileSync(path, text.replace('"e1234"', '"f1234"')));
  await expect(first.save(document)).rejects.toMatchObject({ code: 'file-changed' });
  flush.mockRestore();
  expect(writeDocument(file.divergence().base) === text).toBe(true);
  first.changeOutside({ 'level.scene': text });
  expect(file.outsideChange).toBeUndefined();

  // Nothing is copied from a file that is not as it was written.
  const { content } = file.serialise();
  fs.writeFileSync(join(first.files.root, 'other.scene'), text.replaceAll('x', 'y'));
  const other = { path: 'other.scene', target: join(first.files.root, 'other.scene') };
  replaceFile({ ...other, content, replaces: file.content });
  expect(first.read('other.scene') === textOf(document)).toBe(true);

  const second = await first.crash();
  expect(textOf(await recover(second)) === textOf(document)).toBe(true);
  expect(second.last('files.outside')?.change).toBeUndefined();
});
