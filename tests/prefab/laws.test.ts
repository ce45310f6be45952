import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KilnError } from '../../core/base/problem';
import { stringifyJson } from '../../core/json/stringify';
import { isInstanceRoot } from '../../core/prefab';
import type { World } from '../../core/world';
import { picture, pose } from '../support/worlds';
import { TestEditor } from '../support/editor';
import { componentKey, payload, prefabEdit, project, value } from './random';

const RUNS = { seed: 7, numRuns: Number(process.env.KILN_RUNS ?? 60) };

const handEdit = fc.record({
  kind: fc.constantFrom(
    'rename',
    'move',
    'disable',
    'hide',
    'set',
    'field',
    'field',
    'remove',
    'delete',
    'add',
  ),
  target: fc.nat(),
  component: componentKey,
  payload,
  value,
});
type HandEdit = typeof handEdit extends fc.Arbitrary<infer T> ? T : never;
const handEdits = fc.array(handEdit, { maxLength: 6 });

/** A refusal is a fair answer to a random request; any other error is a bug. */
async function tolerating(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    (error: unknown) =>
      error instanceof KilnError && error.code !== 'stale-handle' ? false : Promise.reject(error),
  );
}

function pick(
  editor: TestEditor,
  choice: number,
  only = (_: { id?: string }): boolean => true,
): string | undefined {
  const entities = editor.world.entities().filter(only);
  return entities[choice % entities.length]?.id;
}

async function edited(files: Record<string, string>, edits: readonly HandEdit[]): Promise<TestEditor> {
  const editor = TestEditor.with(files);
  fc.pre(editor.document.failure === undefined);
  for (const { kind, target, component, payload, value } of edits) {
    const id = pick(editor, target);
    if (id === undefined) break;
    const entities = [id];
    const on = target % 2 === 0;
    const requests = {
      rename: () => editor.send('edit.rename', { entities, name: on ? 'A' : undefined }),
      move: () =>
        editor.send('edit.setTransforms', {
          transforms: [{ entity: id, transform: on ? pose(2, 1) : null }],
        }),
      disable: () => editor.send('edit.setFlag', { entities, flag: 'disabled', value: on }),
      hide: () => editor.send('edit.setFlag', { entities, flag: 'hidden', value: on }),
      set: () => editor.send('edit.setComponent', { entities, component, payload }),
      field: () =>
        editor.send('edit.setField', { entities, component, path: ['a'], value: on ? value : null }),
      remove: () => editor.send('edit.removeComponent', { entities, component }),
      delete: () => editor.send('edit.delete', { entities }),
      add: () => editor.send('edit.add', { parent: id }),
    };
    await tolerating(requests[kind]());
  }
  return editor;
}

async function expectReopensAlike(editor: TestEditor): Promise<void> {
  await editor.save();
  const reopened = TestEditor.with(editor.contents());
  expect(picture(reopened.world)).toEqual(picture(editor.world));
  expect(reopened.text()).toBe(editor.text());
  editor.checkLaws();
}

/** What a player would see, whichever prefabs it comes from. */
function appearance(world: World, only = (_: string): boolean => true): unknown {
  const entities = [...picture(world).entities] as [string, { payloads: { components: unknown } }][];
  return new Map(
    entities
      .filter(([id]) => only(id))
      .map(([id, entity]) => [id, { ...entity, payloads: entity.payloads.components }]),
  );
}

test('expanding and then collapsing is the identity', async () => {
  await fc.assert(
    fc.asyncProperty(project, async (files) => {
      expect((await edited(files, [])).text()).toBe(files['level.scene']);
    }),
    RUNS,
  );
});

test('saving and then loading gives the same world', async () => {
  await fc.assert(
    fc.asyncProperty(project, handEdits, async (files, edits) =>
      expectReopensAlike(await edited(files, edits)),
    ),
    RUNS,
  );
});

test('a prefab edit changes no byte of the scene, and its undo restores the same world', async () => {
  await fc.assert(
    fc.asyncProperty(project, handEdits, prefabEdit, async (files, edits, { path, text }) => {
      const editor = await edited(files, edits);
      const [saved, before, steps] = [await editor.save(), picture(editor.world), editor.labels.length];
      editor.write(path, text);
      expect([editor.text(), editor.document.dirty]).toEqual([saved, false]);
      expect(editor.labels.length - steps).toBeLessThanOrEqual(1);
      if (editor.placed.every(({ failure, behind }) => !failure && !behind)) await expectReopensAlike(editor);
      editor.document.goTo(steps);
      expect([editor.text(), picture(editor.world)]).toEqual([saved, before]);
      editor.checkLaws();
    }),
    RUNS,
  );
});

function anonymous(entities: ReturnType<typeof appearance>): string[] {
  return Array.from(entities.values(), (entity) => JSON.stringify({ ...entity, parent: undefined })).sort();
}

test('unpacking changes nothing that can be seen, and undoes to the same bytes', async () => {
  await fc.assert(
    fc.asyncProperty(project, handEdits, fc.nat(), fc.boolean(), async (files, edits, choice, completely) => {
      const editor = await edited(files, edits);
      const id = pick(editor, choice, isInstanceRoot);
      fc.pre(id !== undefined);
      const [text, before] = [editor.text(), appearance(editor.world)];
      fc.pre(await tolerating(editor.send('prefabs.unpack', { instances: [id!], completely })));
      const after = appearance(editor.world);
      // Where a variant and its base share an id, the two entities get others.
      if ([...before.keys()].every((id) => after.has(id))) expect(after).toEqual(before);
      else expect(anonymous(after)).toEqual(anonymous(before));
      await expectReopensAlike(editor);
      editor.document.undo();
      expect(editor.text()).toBe(text);
    }),
    RUNS,
  );
});

test('reverting any one override leaves the others, and reverting all leaves none', async () => {
  await fc.assert(
    fc.asyncProperty(project, handEdits, fc.nat(), fc.nat(), async (files, edits, choice, which) => {
      const editor = await edited(files, edits);
      const instance = pick(editor, choice, isInstanceRoot)!;
      fc.pre(instance !== undefined);
      const list = async (): Promise<string[]> =>
        (await editor.send('prefabs.describe', { instance })).overrides
          .filter(({ stale, placement }) => !stale && !placement)
          .map(({ key, field }) => stringifyJson({ key, field }));
      const before = await list();
      fc.pre(before.length > 0);
      const chosen = before[which % before.length];
      await editor.send('prefabs.revert', { scopes: [{ instance, ...JSON.parse(chosen) }] });
      const after = await list();
      expect(after).not.toContain(chosen);
      expect(after).toEqual(expect.arrayContaining(before.filter((other) => other !== chosen)));
      await editor.send('prefabs.revert', { scopes: [{ instance }] });
      expect(await list()).toEqual([]);
      await expectReopensAlike(editor);
    }),
    RUNS,
  );
});

test('applying an override to any prefab keeps its entity as it was, and undo restores every file', async () => {
  await fc.assert(
    fc.asyncProperty(project, handEdits, fc.nat(), fc.nat(), async (files, edits, choice, which) => {
      const editor = await edited(files, edits);
      const instance = pick(editor, choice, isInstanceRoot)!;
      fc.pre(instance !== undefined);
      const rows = (await editor.send('prefabs.describe', { instance })).overrides.filter(
        ({ stale }) => !stale,
      );
      fc.pre(rows.length > 0);
      const { key, field, entity, receivers } = rows[which % rows.length];
      const isEntity = (id: string): boolean => id === entity;
      const [text, before, steps] = [editor.text(), appearance(editor.world, isEntity), editor.labels.length];
      await editor.send('prefabs.apply', {
        instance,
        key,
        field,
        receiver: receivers[choice % receivers.length],
      });
      expect(appearance(editor.world, isEntity)).toEqual(before);
      await expectReopensAlike(editor);
      editor.document.goTo(steps);
      expect(editor.text()).toBe(text);
      for (const path of ['p0.prefab', 'p1.prefab', 'p2.prefab'])
        expect(editor.files.text(path)).toBe(files[path]);
    }),
    RUNS,
  );
});
