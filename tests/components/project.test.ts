import { describe, expect, test } from 'vitest';
import { COMPONENTS_FILE, payloadTypes, readDeclaredComponents } from '../../core/components';
import { decodeText, encodeText } from '../../core/json/text';
import { openScene } from '../edit/support';

const ENEMY = {
  fields: {
    speed: { kind: 'number', default: 2, min: 0 },
    lives: { kind: 'number', int: true },
    target: { kind: 'entity' },
  },
};
const file = (components: object) => JSON.stringify({ components }, null, 2);

async function setUp(entities: object[], files: Record<string, string> = {}) {
  const editor = openScene(entities, files);
  const { session, document } = editor;
  return {
    ...editor,
    document,
    disk: editor.files,
    write: (path: string, text?: string) =>
      session.writeFiles([{ path, content: text === undefined ? undefined : [encodeText(text)] }]),
    problems() {
      session.checks.flush();
      return session.problems.map(({ message }) => message);
    },
  };
}

describe('declared components', () => {
  test('they are created, spelt, checked and typed like built-in ones', async () => {
    const { session, edit, refused, payload, disk } = await setUp([{ id: 'a' }]);
    await session.request('components.declare', { type: 'game.enemy', declaration: ENEMY });
    expect(decodeText(disk.read(COMPONENTS_FILE)!)).toBe(`${file({ 'game.enemy': ENEMY })}\n`);
    const on = { entities: ['a'], component: 'game.enemy' };
    await edit('edit.addComponent', on);
    expect(payload('a', 'game.enemy')).toBe('{"speed":2.0,"lives":0,"target":""}');
    await refused('edit.setField', { ...on, path: ['speed'], value: -1 }, /at least 0/);
    expect(payloadTypes(session.components.registry.declared)).toContain('speed?: number;');
  });

  test.each([
    [{ kind: 'colour' }, /kind must be one of/],
    [{ kind: 'number', maximum: 1 }, /unknown key "maximum"/],
    [{ kind: 'number', min: 2, max: 1 }, /min above its max/],
    [{ kind: 'number', default: 'fast' }, /default must be a number/],
    [{ kind: 'choice', options: [] }, /at least one option/],
    [{ kind: 'list' }, /item is missing/],
    [7, /must be an object/],
  ])('the faulty field %j is reported at its component, and the others still load', (field, reason) => {
    const { registry, problems } = readDeclaredComponents(
      file({ 'game.bad': { fields: { x: field } }, 'game.enemy': ENEMY }),
    );
    expect(problems).toMatchObject([
      { file: COMPONENTS_FILE, line: 3, message: expect.stringMatching(reason) },
    ]);
    expect(registry.declared.map(({ type }) => type)).toEqual(['game.enemy']);
  });

  test('a change to the file applies at once; a broken file keeps the last definitions and is never overwritten', async () => {
    const { session, write, problems } = await setUp([
      { id: 'a', components: { 'game.enemy': { speed: 'fast' } } },
    ]);
    expect(problems()).toEqual([]);
    write(COMPONENTS_FILE, file({ 'game.enemy': ENEMY }));
    expect(problems()).toEqual(['a: game.enemy: speed must be a number, not the text "fast".']);
    write(COMPONENTS_FILE, '{"components": {');
    expect(problems()).toHaveLength(2);
    await expect(
      session.request('components.declare', { type: 'game.door', declaration: {} }),
    ).rejects.toThrow(/Mend this file/);
    write(COMPONENTS_FILE);
    expect(problems()).toEqual([]);
  });
});

describe('problems', () => {
  const sprite = (id: string, texture: string) => ({ id, components: { 'sindri.sprite': { texture } } });

  test('a missing texture is listed once, until its file comes or its users go', async () => {
    const { problems, write, send, document } = await setUp([
      sprite('a', 'x.png#run'),
      sprite('b', 'x.png#idle'),
      sprite('c', 'procedural:checkerboard'),
    ]);
    expect(problems()).toEqual([expect.stringMatching(/^[ab] and 1 more: The image "x.png" is missing\.$/)]);
    write('x.sheet', '{"format_version":1,"grid":{"columns":2,"rows":1,"names":["run","idle"]}}');
    write('x.png', '');
    expect(problems()).toEqual([]);
    write('x.png');
    expect(problems()).toHaveLength(1);
    await send('edit.delete', { entities: ['a', 'b'] });
    expect(problems()).toEqual([]);
    document.undo();
    expect(problems()).toHaveLength(1);
  });

  test('a reference dangles for as long as its target is gone', async () => {
    const { problems, send, document, session } = await setUp([
      { id: 'hero' },
      { id: 'eye', components: { 'sindri.camera.behavior': { follow: { target: 'hero' } } } },
    ]);
    expect(problems()).toEqual([]);
    await send('edit.delete', { entities: ['hero'] });
    problems();
    expect(session.problems).toMatchObject([
      { severity: 'warning', code: 'missing-entity', file: 'a.scene', entity: 'eye' },
    ]);
    document.undo();
    expect(problems()).toEqual([]);
  });

  test('a path in the wrong letter case is a warning', async () => {
    const { problems } = await setUp([sprite('a', 'Hero.png')], { 'hero.png': '' });
    expect(problems()).toEqual([
      'a: "Hero.png" differs in letter case from the file hero.png, so other tools may not find it.',
    ]);
  });
});
