import { describe, expect, it } from 'vitest';
import { sortedChildren } from '../../core/edit';
import { planImport, projectSource } from '../../core/import';
import { resolveEntityReference } from '../../core/prefab';
import { TestEditor } from '../support/editor';

const scene = (...entities: object[]) => JSON.stringify({ format_version: 10, entities });
const prefab = (...entities: object[]) => JSON.stringify({ format_version: 1, entities });
const DECLARED = JSON.stringify({
  components: { 'game.lever': { fields: { opens: { kind: 'entity' }, delay: { kind: 'number' } } } },
});
const lever = (opens: string, delay = 1) => ({ 'game.lever': { opens, delay } });
const saved = (editor: TestEditor, path: string, id: string) =>
  JSON.parse(editor.read(path)!).entities.find((entity) => entity.id === id);

function problemsOf(editor: TestEditor): string {
  editor.session.checks.flush();
  return editor.problems;
}

describe('a built key that names a built door', () => {
  async function baked() {
    const editor = TestEditor.with({
      'level.scene': scene({
        id: 't',
        components: { 'kiln.builder': { source: 'b.ts', limits: { seconds: 60 } } },
      }),
      'b.ts': `import { defineBuilder } from 'kiln';
        export default defineBuilder({ build({ spawn }) {
          const door = spawn('door');
          spawn('key', { components: { 'game.key': { door, knob: spawn('knob', { parent: door }) } } });
        } });`,
    });
    await editor.send('builders.rebuild');
    const child = (parent: string, name: string) =>
      editor.childrenOf(parent).find((other) => other.name === name)!;
    const door = child('t', 'door').id!;
    const named = (target = 't') => child(target, 'key').components['game.key'];
    return { editor, child, named, door, knob: child(door, 'knob').id! };
  }

  it('still names it and its children once it is detached, and so does a copy of both', async () => {
    const { editor, child, named, door, knob } = await baked();
    await editor.edit('builders.detach', { ids: [door] });
    const [copy] = await editor.edit('edit.duplicate', { entities: ['t'] });
    await editor.send('builders.rebuild');
    expect(named()).toEqual({ door, knob });
    const other = child(copy, 'door').id!;
    expect(named(copy)).toEqual({ door: other, knob: child(other, 'knob').id });
    expect(problemsOf(editor)).toBe('');
  });

  it('follows it into a prefab', async () => {
    const { editor, named, door, knob } = await baked();
    await editor.edit('builders.detach', { ids: [door] });
    await editor.edit('prefabs.make', { entities: [door], path: 'door.prefab' });
    await editor.send('builders.rebuild');
    expect(named()).toEqual({ door, knob: `${door}/${knob}` });
  });

  it('finds one that was detached before detached ids were saved', async () => {
    const { editor, named, door, knob } = await baked();
    await editor.edit('builders.detach', { ids: [door] });
    const older = JSON.parse(await editor.save(), (key, value) => (key === 'departed' ? undefined : value));
    await editor.write('level.scene', JSON.stringify(older));
    await editor.send('builders.rebuild');
    expect(named()).toEqual({ door, knob });
  });

  it('is a problem once the door is deleted, until it is restored', async () => {
    const { editor, named, door, knob } = await baked();
    await editor.remove(door);
    await editor.send('builders.rebuild');
    expect(named()).toEqual({ door, knob });
    expect(problemsOf(editor)).toContain('"key" names "door", which was deleted');
    await editor.send('builders.unpin', { target: 't', pins: [{ key: 'door' }] });
    await editor.send('builders.rebuild');
    expect(problemsOf(editor)).toBe('');
    expect(editor.text()).not.toContain('departed');
  });
});

describe("Tiled's object properties", () => {
  const MAP = `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"><objectgroup name="things">
    <object id="1" name="lever"><properties>
      <property name="opens" type="object" value="2"/><property name="next" value="level-2"/>
    </properties></object><object id="2" name="door"/></objectgroup></map>`;

  function imported(listed: boolean) {
    const editor = TestEditor.with({ 'm.tmx': MAP });
    const { files, session } = editor;
    const source = projectSource(files, session.index);
    session.writeFiles(planImport({ source, map: 'm.tmx', project: files, scene: 'level.scene' }).writes);
    const unlisted = JSON.parse(editor.read('level.scene')!, (key, value) =>
      key === 'tiled.references' ? undefined : value,
    );
    if (!listed) editor.changeOutside({ 'level.scene': JSON.stringify(unlisted) });
    editor.open('level.scene');
    return { editor, properties: (id: string) => editor.entity(id).components['tiled.properties'] };
  }

  it.each([true, false])('follow a copy, a prefab and its unpacking (listed: %s)', async (listed) => {
    const { editor, properties } = imported(listed);
    const [copy, door] = await editor.edit('edit.duplicate', { entities: ['lever-1', 'door-2'] });
    expect(properties(copy)).toEqual({ opens: door, next: 'level-2' });

    await editor.edit('prefabs.make', { entities: ['door-2', 'lever-1'], path: 'gate.prefab' });
    const { id } = await editor.edit('prefabs.place', { path: 'gate.prefab' });
    await editor.edit('prefabs.unpack', { instances: [id] });
    expect(properties(`${id}/lever-1`)).toEqual({ opens: `${id}/door-2`, next: 'level-2' });
  });

  it.each([true, false])(
    'are a problem once their object is deleted, and like text is not (listed: %s)',
    async (listed) => {
      const { editor } = imported(listed);
      expect(problemsOf(editor)).toBe('');
      await editor.remove('door-2');
      expect(problemsOf(editor)).toMatch(/^lever: .*opens names "door-2".*$/);
    },
  );
});

describe('a reference to an entity outside a prefab stays an override', () => {
  const instance = (id: string, overrides = {}) => ({ id, prefab: { source: 'lever.prefab', overrides } });
  const project = (...entities: object[]) =>
    TestEditor.with({
      'kiln.components.json': DECLARED,
      'lever.prefab': prefab({ id: 'root', components: lever('bell') }, { id: 'bell', parent: 'root' }),
      'level.scene': scene({ id: 'door' }, ...entities),
    });

  it('when the rest is applied', async () => {
    const editor = project(instance('a', { root: { components: lever('door', 5) } }), instance('b'));
    await editor.edit('prefabs.apply', { instance: 'a' });
    expect(saved(editor, 'lever.prefab', 'root').components).toEqual(lever('bell', 5));
    expect(editor.entity('b').components).toEqual(lever('bell', 5));
    await editor.save();
    expect(saved(editor, 'level.scene', 'a').prefab.overrides).toEqual({
      root: { components: { 'game.lever': { opens: 'door' } } },
    });
    expect(editor.notices.join()).toContain('stays an override');
  });

  it('when it is in an added component or an added entity', async () => {
    const editor = project(instance('a', { bell: { components: lever('door', 2) } }), instance('b'), {
      id: 'extra',
      parent: 'a',
      components: lever('door', 3),
    });
    await editor.edit('prefabs.apply', { instance: 'a' });
    await editor.edit('prefabs.applyAdded', { entity: 'extra' });
    expect(['a/bell', 'a/extra', 'b/bell', 'b/extra'].map((id) => editor.entity(id).components)).toEqual([
      lever('door', 2),
      lever('door', 3),
      lever('', 2),
      lever('', 3),
    ]);
  });

  it('when a prefab is made, in nested instances too', async () => {
    const nested = { ...instance('a', { root: { components: lever('door') } }), parent: 'wall' };
    const editor = project({ id: 'wall', components: lever('door') }, nested, {
      id: 'own',
      parent: 'wall',
      components: lever('a/bell'),
    });
    await editor.edit('prefabs.make', { entities: ['wall'], path: 'wall.prefab' });
    expect(editor.read('wall.prefab')).not.toContain('door');
    const target = (id: string) =>
      editor.world.get(
        resolveEntityReference(
          editor.world,
          editor.world.require(id),
          editor.entity(id).components['game.lever'].opens,
        )!,
      ).id;
    expect(['wall', 'wall/a', 'wall/own'].map(target)).toEqual(['door', 'door', 'wall/a/bell']);
  });
});

describe.each([
  ['by order', ['start', 'options', 'exit'].map((id, order) => ({ id, name: id, editor: { order } }))],
  ['by id', ['start', 'options', 'exit'].map((name, index) => ({ id: `b${index}`, name }))],
])('a menu whose buttons go %s keeps their order', (_, buttons) => {
  const open = () => {
    const editor = TestEditor.with({
      'level.scene': scene(
        { id: 'menu', components: { 'sindri.ui.layout': { direction: 'column' } } },
        { id: 'empty' },
        ...buttons.map((button) => ({ ...button, parent: 'menu', components: { 'sindri.ui.shape': {} } })),
      ),
    });
    const names = (id: string) =>
      sortedChildren(editor.world, editor.world.require(id)).map(({ name }) => name);
    return { editor, names };
  };
  const WANTED = ['start', 'options', 'exit'];

  it('in a duplicate, and where the buttons are pasted', async () => {
    const { editor, names } = open();
    expect(names((await editor.edit('edit.duplicate', { entities: ['menu'] }))[0])).toEqual(WANTED);
    const text = await editor.send('edit.copy', { entities: buttons.map(({ id }) => id).reverse() });
    await editor.edit('edit.paste', { text, parent: 'empty' });
    expect(names('empty')).toEqual(WANTED);
  });

  it('in every instance of its prefab, nested, copied out or unpacked', async () => {
    const { editor, names } = open();
    await editor.edit('prefabs.make', { entities: ['menu'], path: 'menu.prefab' });
    expect(names('menu')).toEqual(WANTED);
    const { id } = await editor.edit('prefabs.place', { path: 'menu.prefab', parent: 'empty' });
    await editor.edit('prefabs.make', { entities: ['empty'], path: 'screen.prefab' });
    expect(names(`empty/${id}`)).toEqual(WANTED);
    expect(names((await editor.edit('edit.duplicate', { entities: [`empty/${id}`] }))[0])).toEqual(WANTED);
    await editor.edit('prefabs.unpack', { instances: ['empty'], completely: true });
    expect(names(`empty/${id}`)).toEqual(WANTED);
  });
});
