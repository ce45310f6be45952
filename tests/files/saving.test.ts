import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveAs } from '../../core/session/files/save';
import { DiskFiles } from '../../electron/project/disk-files';
import { writeTree } from '../support/folders';
import { TestEditor } from '../support/editor';
import { namesIn, rename } from './names';
import { sceneText } from './texts';

const SCENE = sceneText({ a: 'A', b: 'B' });

test('saving a clean document writes nothing, even if its file is not canonical', async () => {
  const loose = JSON.stringify(JSON.parse(SCENE));
  const project = TestEditor.onDisk({ 'level.scene': loose });
  const document = project.open('level.scene');
  rename(document, 'a', 'edited');
  document.undo();
  await project.save(document);
  expect(project.read('level.scene')).toBe(loose);
});

test('D7: a save moves the save point, under any name', async () => {
  const path = 'Niveau été~ #1/100% 地図/level #2.SCENE';
  const project = TestEditor.onDisk({ [path]: SCENE });
  const document = project.open(path);
  rename(document, 'a', 'a/b');
  await project.save(document);
  expect([project.read(path), document.dirty]).toEqual([sceneText({ a: 'a/b', b: 'B' }), false]);
  document.undo();
  await project.save(document);
  expect(project.read(path)).toBe(SCENE);
});

test('an older version is overwritten only with consent, which is asked once', async () => {
  const old = SCENE.replace('"format_version": 10', '"format_version": 4');
  const project = TestEditor.onDisk({ 'level.scene': old });
  const document = project.open('level.scene');
  rename(document, 'a', 'first');
  await expect(project.save(document)).rejects.toMatchObject({ code: 'old-version' });
  expect(project.read('level.scene')).toBe(old);
  await project.save(document, true);
  rename(document, 'a', 'second');
  await project.save(document);
  expect(project.read('level.scene')).toBe(sceneText({ a: 'second', b: 'B' }));
});

test.each([
  ['broken', '{\n  "format_version": 10,\n  "entities": [}\n', 3],
  ['newer', '{\n  "format_version": 11\n}\n', 2],
])('a %s document names its line, is never overwritten, and opens once mended', async (_, text, line) => {
  const project = TestEditor.onDisk({ 'bad.scene': text, 'good.scene': SCENE });
  const document = project.open('bad.scene');
  expect(project.session.problems).toMatchObject([{ file: 'bad.scene', line }]);
  expect(() => rename(document, 'a', 'x')).toThrow('cannot be edited');
  expect(() => saveAs(project.session, document, 'good.scene')).toThrow('not saved');
  await project.session.request('files.keepMine', { document: document.id });
  await project.save(document);
  expect([project.read('bad.scene'), project.read('good.scene')]).toEqual([text, SCENE]);

  project.changeOutside({ 'bad.scene': SCENE });
  expect(namesIn(project.session.active!)).toEqual({ a: 'A', b: 'B' });
  expect([project.session.problems, project.session.active!.history.canUndo]).toEqual([[], false]);
});

test.each([
  ['read-only', (folder: string) => fs.chmodSync(join(folder, 'level.scene'), 0o444)],
  ['folder-missing', (folder: string) => fs.rmSync(folder, { recursive: true })],
])(
  'D4: a save that fails (%s) stays dirty, writes no other file, and can go elsewhere',
  async (code, spoil) => {
    const project = TestEditor.onDisk({ 'first.scene': SCENE, 'levels/level.scene': SCENE });
    const documents = [project.open('first.scene'), project.open('levels/level.scene')];
    for (const document of documents) rename(document, 'a', 'edited');
    spoil(join(project.files.root, 'levels'));
    await expect(project.session.request('files.saveAll', {})).rejects.toMatchObject({ code });
    expect([project.read('first.scene'), ...documents.map(({ dirty }) => dirty)]).toEqual([
      SCENE,
      true,
      true,
    ]);

    saveAs(project.session, documents[1], 'rescued.scene');
    expect(documents[1].status).toMatchObject({ path: 'rescued.scene', dirty: false });
    expect(project.read('rescued.scene')).toBe(sceneText({ a: 'edited', b: 'B' }));
  },
);

test('two sessions on one project cannot overwrite each other unnoticed', async () => {
  const first = TestEditor.onDisk({ 'level.scene': SCENE });
  const second = new TestEditor(new DiskFiles(first.files.root), first.backups);
  const [mine, theirs] = [first.open('level.scene'), second.open('level.scene')];
  rename(mine, 'a', 'first');
  rename(theirs, 'b', 'second');
  await first.save(mine);
  await expect(second.save(theirs)).rejects.toMatchObject({ code: 'file-changed' });
  expect([first.read('level.scene'), theirs.dirty]).toEqual([sceneText({ a: 'first', b: 'B' }), true]);
});

test('closing unsaved work needs consent, and new files never replace old ones', async () => {
  const { session, files } = TestEditor.onDisk({ 'art/coin.png': 'old' });
  const { root } = files;
  const document = await session.request('files.create', { path: 'levels/new.scene' });
  rename(session.document(document), 'camera', 'edited');
  await expect(session.request('files.close', { document })).rejects.toMatchObject({ code: 'unsaved' });
  writeTree(root, { 'unseen.scene': SCENE });
  await expect(session.request('files.create', { path: 'unseen.scene' })).rejects.toThrow('exists already');
  const added = await session.request('files.add', { folder: 'art', name: 'coin.png', base64: btoa('new') });
  expect([added, fs.readFileSync(join(root, 'art/coin.png'), 'utf8')]).toEqual(['art/coin 2.png', 'old']);
});
