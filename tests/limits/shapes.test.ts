import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { TestEditor } from '../support/editor';
import { temporaryFolder } from '../support/folders';
import { cappedKiln, chained, documentText } from './capped';

const step = { transform_3d: { position: [1, 0, 0] } };

describe.each<[string, number, (index: number) => object, number]>([
  ['a chain 10,000 deep', 10_000, (index) => ({ ...chained(index), ...step }), 10_000],
  [
    '100,000 children of one name',
    100_001,
    (index) => (index === 0 ? step : { name: 'Same', parent: 'e0', ...step }),
    2,
  ],
])('%s', (_, count, entity, farthest) => {
  let text: string | undefined;
  const original = (): string => (text ??= documentText(10, count, entity));
  const edited = (fields: object): string =>
    original().replace(/{"id":"e1",.*(?=,\n)/, JSON.stringify({ id: 'e1', ...entity(1), ...fields }));

  it('goes through the command line within 1 GB', () => {
    const cwd = temporaryFolder({
      base: original(),
      'a.scene': edited({ name: 'Ours' }),
      theirs: edited({ disabled: true }),
    });
    for (const args of ['fmt a.scene', 'merge base a.scene theirs', 'validate a.scene']) {
      expect(cappedKiln(cwd, ...args.split(' '))).toMatchObject({ status: 0, stderr: '' });
    }
    expect(JSON.parse(fs.readFileSync(join(cwd, 'a.scene'), 'utf8')).entities[1]).toMatchObject({
      name: 'Ours',
      disabled: true,
    });
    const { entities } = JSON.parse(cappedKiln(cwd, 'expand', '--world', 'a.scene').stdout);
    expect([entities.length, entities.at(-1).world_transform.position[0]]).toEqual([count, farthest]);
  });

  it('is duplicated, deleted and brought back', async () => {
    const editor = TestEditor.with({ 'level.scene': original() });
    await editor.send('edit.duplicate', { entities: ['e0'] });
    expect(editor.world.size).toBe(2 * count);
    await editor.send('edit.delete', { entities: Array.from({ length: count }, (_, index) => `e${index}`) });
    expect(editor.world.size).toBe(count);
    editor.document.goTo(0);
    expect([editor.world.size, editor.document.dirty]).toEqual([count, false]);
  });
});

it('30,000 missing prefabs are each named', () => {
  const cwd = temporaryFolder({
    'a.scene': documentText(10, 30_000, (index) => ({ prefab: { source: `${index}.prefab` } })),
  });
  const { status, stderr } = cappedKiln(cwd, 'validate', 'a.scene');
  expect([status, stderr.split('\n').length]).toEqual([1, 30_001]);
});

it("100,000 overrides of a variant's entities, in their longer spelling, all fit", () => {
  const overrides = Object.fromEntries(
    Array.from({ length: 99_999 }, (_, index) => [`v/e${index + 1}`, { name: 'x' }]),
  );
  const cwd = temporaryFolder({
    'base.prefab': documentText(1, 100_000, (index) => (index === 0 ? {} : { parent: 'e0' })),
    'variant.prefab': documentText(1, 1, () => ({ id: 'v', prefab: { source: 'base.prefab' } })),
    'a.scene': documentText(10, 1, () => ({ prefab: { source: 'variant.prefab', overrides } })),
  });
  expect(cappedKiln(cwd, 'validate', 'a.scene')).toMatchObject({ status: 0, stderr: '' });
});

it('references from every level of a prefab 90,000 deep are all found', () => {
  const components = { 'sindri.camera.behavior': { follow: { target: 'e1' } } };
  const cwd = temporaryFolder({
    'deep.prefab': documentText(1, 90_000, (index) => ({ ...chained(index), components })),
    'a.scene': documentText(10, 1, () => ({ prefab: { source: 'deep.prefab' } })),
  });
  expect(cappedKiln(cwd, 'validate', 'a.scene')).toMatchObject({ status: 0, stderr: '' });
});
