import { describe, expect, it } from 'vitest';
import type { Choice } from '../../core/merge';
import { TestEditor } from '../support/editor';
import { at, mergeToText, scene, textOf, type Entities } from './support';

const path = 'a.scene';

async function open(text: string) {
  const editor = TestEditor.with({ [path]: text }, path);
  const { session, document } = editor;
  const { merges } = session;
  return {
    session,
    document,
    merges,
    shown: editor.text,
    onDisk: () => editor.read(path)!,
    rename: (name: string) =>
      document.edit({ label: 'Rename' }, (tx) => tx.setName(tx.world.require('a'), name)),
    replace: (entities: Entities) => editor.changeOutside({ [path]: textOf(entities) }),
    choose: (...sides: Choice[]) =>
      session.request('merge.resolve', {
        choices: sides.map((side, index) => [merges.pending!.conflicts[index].id, side] as const),
      }),
  };
}

describe('an outside change to a dirty scene', () => {
  it('D2: merges as one undo step, and can then be saved', async () => {
    const { session, document, shown, onDisk, rename, replace } = await open(textOf({ a: {} }));
    rename('Mine');
    replace({ a: at(1), b: {} });
    await session.request('merge.outside', { path });
    expect([shown(), document.dirty]).toEqual([textOf({ a: { name: 'Mine', ...at(1) }, b: {} }), true]);
    await session.request('files.save', { document: document.id });
    expect(onDisk()).toBe(shown());
    document.undo();
    expect(shown()).toBe(textOf({ a: { name: 'Mine' } }));
  });

  it('waits for a choice, and asks again if the file changes meanwhile', async () => {
    const { session, merges, shown, rename, replace, choose } = await open(textOf({ a: {} }));
    rename('Mine');
    replace({ a: { name: 'First' } });
    await session.request('merge.outside', { path });
    await choose();
    replace({ a: { name: 'Second' } });
    await choose('theirs');
    expect(shown()).toBe(textOf({ a: { name: 'Mine' } }));
    expect(merges.pending?.conflicts).toMatchObject([{ outcomes: { theirs: '"Second"' } }]);
    await choose('theirs');
    expect([shown(), merges.pending]).toEqual([textOf({ a: { name: 'Second' } }), undefined]);
  });
});

describe('a file with conflict markers', () => {
  it('D6: is untouched by a cancelled merge, and opens once each conflict is chosen', async () => {
    const version = (n: number): Entities => ({ a: at(n), b: at(n) });
    const { text } = mergeToText({
      base: scene(version(0)),
      ours: scene(version(1)),
      theirs: scene(version(2)),
    });
    const { session, document, shown, onDisk, choose } = await open(text);
    expect(document.failure).toMatchObject({ code: 'conflict-markers', line: 8 });

    await session.request('merge.markers', { path });
    await session.request('merge.cancel', {});
    await expect(choose()).rejects.toThrow(/No merge is waiting/);
    expect(onDisk()).toBe(text);

    await session.request('merge.markers', { path });
    await choose('ours', 'theirs');
    expect([onDisk(), shown()]).toEqual(Array(2).fill(textOf({ a: at(1), b: at(2) })));
    expect(session.documentAt(path)?.status).toMatchObject({ failure: undefined, dirty: false });
  });
});

describe('one id added on both sides', () => {
  const follows = (target: string) => ({ components: { 'sindri.camera.behavior': { follow: { target } } } });

  it('can be kept twice, each with its own children and references', async () => {
    const { session, document, merges, shown, replace, choose } = await open(textOf({ a: {} }));
    document.edit({ label: 'Add' }, (tx) => {
      const door = tx.spawn({ id: 'door', name: 'Mine' });
      tx.spawn({ id: 'knob', ...follows('door') }, door);
    });
    replace({ a: follows('door'), door: { name: 'Theirs' }, bell: { parent: 'door' }, 'door-2': {} });
    await session.request('merge.outside', { path });
    expect(merges.pending!.conflicts.map(({ outcomes }) => outcomes.both)).toEqual([
      'both, the second as "door-3"',
    ]);
    await choose('both');
    expect(shown()).toBe(
      textOf({
        a: follows('door-3'),
        door: { name: 'Mine' },
        knob: { parent: 'door', ...follows('door') },
        'door-2': {},
        'door-3': { name: 'Theirs' },
        bell: { parent: 'door-3' },
      }),
    );
  });

  it("from git's markers, which do not say whose a child is, asks about the child", async () => {
    const { text } = mergeToText({
      base: scene({}),
      ours: scene({ door: at(1) }),
      theirs: scene({ door: at(2), bell: { parent: 'door' } }),
    });
    const { session, merges, onDisk, choose } = await open(text);
    await session.request('merge.markers', { path });
    await choose('both');
    expect(merges.pending!.conflicts.map(({ entity }) => entity)).toEqual(['door', 'bell']);
    await choose('both', 'theirs');
    expect(onDisk()).toBe(textOf({ door: at(1), 'door-2': at(2), bell: { parent: 'door-2' } }));
  });

  it('is the only conflict that takes "both" for an answer', async () => {
    const { session, merges, rename, replace, choose } = await open(textOf({ a: {} }));
    rename('Mine');
    replace({ a: { name: 'Theirs' } });
    await session.request('merge.outside', { path });
    await choose('both');
    expect(merges.pending!.conflicts).toHaveLength(1);
  });
});
