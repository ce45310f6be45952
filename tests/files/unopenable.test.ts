import { expect, test } from 'vitest';
import { DocumentWriter, emptyDocument } from '../../core/document';
import { TestEditor } from '../support/editor';
import { createSession } from '../../core/session';
import { MemoryFiles } from '../../core/project';
import { documentText } from './texts';

test.each([0, 300_000])(
  'a save that would not open is refused, and the file kept (%i bytes more)',
  async (size) => {
    const text = documentText('scene', [{ id: 'a', name: 'x'.repeat(size) }]);
    const files = new MemoryFiles({ 'a.scene': text });
    const session = createSession(files);
    const document = session.documentFiles.open('a.scene');
    document.edit({ label: 'Add' }, (tx) => tx.spawn({ id: ' ' }));
    await expect(session.request('files.saveAll', {})).rejects.toThrow(
      /could not open a.scene again.*blank id/,
    );
    expect([files.text('a.scene'), document.dirty]).toEqual([text, true]);
    session.dispose();
  },
);

test('no request writes a document that expands past the limit, or a broken sheet', async () => {
  const many = (count: number, prefab?: object) =>
    Array.from({ length: count }, (_, n) => ({ id: `e${n}`, parent: n > 0 ? 'e0' : undefined, prefab }));
  const editor = TestEditor.with({ 'big.prefab': documentText('prefab', many(1001)) });
  const text = documentText('scene', many(1000, { source: 'big.prefab' }));
  await expect(editor.send('files.write', { path: 'a.scene', text })).rejects.toThrow('1,001,000 entities');
  await expect(editor.send('files.write', { path: 'a.sheet', text: '{}' })).rejects.toThrow();
  expect(editor.files.list()).toEqual(['big.prefab']);
});

test('the writer refuses text with more parts than the reader takes', () => {
  const lists = Array.from({ length: 2000 }, (_, n) => `${n}`);
  const rows = Array.from({ length: 4100 }, (_, n) => [`${n}`, ...lists]);
  const document = { ...emptyDocument('scene'), extra: { rows } };
  expect(() => new DocumentWriter().write(document)).toThrow('8,000,000 strings, lists and objects');
}, 60_000);
