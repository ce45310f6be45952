import { expect, it } from 'vitest';
import { TestEditor } from '../support/editor';
import { ART, cells, layer, map, PLAIN } from './maps';

it('importing again replaces an open scene only when asked to, and never its unsaved edits', async () => {
  const { files, session } = TestEditor.with({ ...ART, 'a.tmx': map(PLAIN + layer('Old', cells([1]))) });
  const request = { map: 'a.tmx', scene: 'a.scene' };
  expect(await session.request('import.map', request)).toMatchObject({ added: ['plain.sheet'], notes: [] });
  const document = await session.request('files.open', { path: 'a.scene' });

  files.set('a.tmx', map(PLAIN + layer('New', cells([2]))));
  await expect(session.request('import.map', request)).rejects.toMatchObject({ code: 'file-exists' });
  await session.request('import.map', { ...request, replace: true });
  expect(session.document(document).world.find('new')).toBeDefined();

  const change = { component: 'sindri.tilemap', label: 'Layer', path: ['layer'], value: 3 };
  await session.request('edit.setField', { document, entities: ['new'], ...change });
  await expect(session.request('import.map', { ...request, replace: true })).rejects.toMatchObject({
    code: 'unsaved',
  });
  await expect(session.request('import.map', { ...request, scene: '../b.scene' })).rejects.toMatchObject({
    code: 'outside-project',
  });
});
