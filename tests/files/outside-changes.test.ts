import { expect, test } from 'vitest';
import type { OpenDocument } from '../../core/session';
import { TestEditor } from '../support/editor';
import { namesIn, rename } from './names';
import { documentText, sceneText } from './texts';

const SCENE = sceneText({ a: 'A', b: 'B' });
const THEIRS = sceneText({ a: 'A', b: 'theirs' });

async function opened(): Promise<[TestEditor, OpenDocument]> {
  const project = TestEditor.onDisk({ 'level.scene': SCENE });
  return [project, project.open('level.scene')];
}

async function diverged(): Promise<[TestEditor, OpenDocument]> {
  const [project, document] = await opened();
  rename(document, 'a', 'mine');
  project.changeOutside({ 'level.scene': THEIRS });
  return [project, document];
}

test('D2: a clean scene reloads as one undo step, and keeps its handles', async () => {
  const [project, document] = await opened();
  const handle = document.world.find('b');
  project.changeOutside({ 'level.scene': THEIRS });
  expect([namesIn(document).b, document.world.find('b'), document.dirty]).toEqual(['theirs', handle, false]);
  document.undo();
  expect([namesIn(document).b, document.dirty, document.history.canUndo]).toEqual(['B', true, false]);
});

test('D2: a dirty scene waits for a decision, and is not saved meanwhile', async () => {
  const [project, document] = await diverged();
  expect(project.last('files.outside')?.change).toEqual({ kind: 'changed' });
  await expect(project.save(document)).rejects.toMatchObject({ code: 'file-changed' });
  document.undo();
  expect([project.read('level.scene'), document.dirty]).toEqual([THEIRS, true]);
});

test('D2: keeping mine covers only the change that was seen', async () => {
  const [project, document] = await diverged();
  await project.session.request('files.keepMine', { document: document.id });
  project.changeOutside({ 'level.scene': sceneText({ c: 'again' }) });
  await expect(project.save(document)).rejects.toMatchObject({ code: 'file-changed' });
  await project.session.request('files.keepMine', { document: document.id });
  await project.save(document);
  expect(project.read('level.scene')).toBe(sceneText({ a: 'mine', b: 'B' }));
});

test('D2: taking theirs can be undone', async () => {
  const [project, document] = await diverged();
  await project.session.request('files.revert', { document: document.id });
  expect([namesIn(document), document.dirty]).toEqual([{ a: 'A', b: 'theirs' }, false]);
  document.undo();
  expect(namesIn(document)).toEqual({ a: 'mine', b: 'B' });
});

test('a file that changes back, or comes to hold my edits, needs no decision', async () => {
  const [project, document] = await diverged();
  project.changeOutside({ 'level.scene': SCENE });
  document.undo();
  expect([project.last('files.outside')?.change, document.dirty]).toEqual([undefined, false]);
  document.redo();
  project.changeOutside({ 'level.scene': sceneText({ a: 'mine', b: 'B' }) });
  expect([project.last('files.outside')?.change, document.dirty]).toEqual([undefined, false]);
});

test('D3: the last good version stays while the file is gone or half written', async () => {
  const [project, document] = await opened();
  project.changeOutside({ 'level.scene': undefined });
  expect(project.last('files.outside')?.change).toEqual({ kind: 'deleted' });
  const half = THEIRS.slice(0, 60);
  project.changeOutside({ 'level.scene': half });
  expect([namesIn(document), document.dirty]).toEqual([{ a: 'A', b: 'B' }, true]);
  await project.session.request('files.keepMine', { document: document.id });
  await expect(project.save(document)).rejects.toMatchObject({ code: 'broken-file' });
  expect(project.read('level.scene')).toBe(half);
  project.changeOutside({ 'level.scene': THEIRS });
  expect([namesIn(document).b, document.dirty, project.session.problems]).toEqual(['theirs', false, []]);
});

test('an outside change waits for a drag to end', async () => {
  const [project, document] = await opened();
  document.beginGesture();
  rename(document, 'a', 'dragging');
  project.changeOutside({ 'level.scene': THEIRS });
  expect(project.last('files.outside')?.change).toBeUndefined();
  document.endGesture({ cancel: true });
  expect([namesIn(document), document.dirty]).toEqual([{ a: 'A', b: 'theirs' }, false]);
});

test('D1: a checkout of the scene and 499 prefabs is one step after the five before it', async () => {
  const sources = Array.from({ length: 499 }, (_, n) => `prefabs/${n}.prefab`);
  const checkout = (name: string): Record<string, string> => ({
    'level.scene': sceneText(
      { a: name },
      ...sources.map((source, n) => ({ id: `i${n}`, prefab: { source } })),
    ),
    ...Object.fromEntries(sources.map((path) => [path, documentText('prefab', [{ id: 'root', name }])])),
  });
  const project = TestEditor.onDisk(checkout('old'));
  const document = project.open('level.scene');
  for (const name of '12345') rename(document, 'a', name);
  await project.save(document);

  project.changeOutside(checkout('new'));
  expect([new Set(Object.values(namesIn(document))), document.dirty]).toEqual([new Set(['new']), false]);
  expect(document.history.position).toBe(6);
  document.goTo(0);
  expect(new Set(Object.values(namesIn(document)))).toEqual(new Set(['old']));
});
