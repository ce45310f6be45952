import { expect, test } from 'vitest';
import { TestEditor } from '../support/editor';
import { documentText } from './texts';

const code = (name: string) =>
  `import { defineBuilder } from 'kiln'; export default defineBuilder({ build({ spawn }) { spawn('${name}'); } });`;

test.each([
  ['a clean buffer', async () => undefined],
  ['saved typing', (editor) => editor.send('files.saveAll')],
  ['typing that is given up', async () => undefined],
])("undo and save never take back another program's text, after %s", async (name, settle) => {
  const target = { id: 't', components: { 'kiln.builder': { source: 'b.ts' } } };
  const editor = TestEditor.with({ 'level.scene': documentText('scene', [target]), 'b.ts': code('old') });
  await editor.send('builders.rebuild');
  if (name.includes('typing')) await editor.send('scripts.edit', { path: 'b.ts', text: code('typed') });
  await editor.settled();
  await settle(editor);
  await editor.write('b.ts', code('theirs'));
  await editor.send('scripts.resolve', { path: 'b.ts', keep: 'disk' });
  await editor.send('scripts.edit', { path: 'b.ts', text: code('theirs and more') });
  await editor.settled();
  while (editor.steps > 0) {
    await editor.send('history.undo');
    await editor.send('files.saveAll').catch(({ code }) => expect(code).toBe('script-changed'));
    expect(editor.read('b.ts')).toContain('theirs');
  }
});

test('typings that Kiln did not write are kept', async () => {
  const editor = TestEditor.with({ 'kiln.d.ts': '// mine' });
  await expect(editor.send('scripts.writeTypings')).rejects.toThrow('Kiln did not write');
  expect(editor.read('kiln.d.ts')).toBe('// mine');
});
