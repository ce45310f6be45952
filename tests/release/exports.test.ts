import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as kiln from '../../core';
import { projectTypings } from '../../core/session/scripts/typings';
import released from '../../fixtures/release/exports.json';

/** Types do not exist at run time, and `kiln/pixi` needs a browser. The type checker sees that these resolve. */
function listedIn(...files: string[]): string[] {
  const source = files.map((file) => readFileSync(file, 'utf8')).join('');
  const lists = source.match(/^export (type )?\{[^}]*\}|^export (type|interface) \w+/gm);
  return lists.join().match(/\w+\b(?! as )/g);
}

test('`kiln` still exports every name of version 0.1', () => {
  expect(released.kiln.values.filter((name) => kiln[name] === undefined)).toEqual([]);
  const listed = listedIn('core/index.ts', 'core/deprecated.ts');
  expect(released.kiln.types.filter((name) => !listed.includes(name))).toEqual([]);
});

test('so does `kiln/pixi`', () => {
  const { values, types } = released['kiln/pixi'];
  const listed = listedIn('renderer/drawing/index.ts');
  expect([...values, ...types].filter((name) => !listed.includes(name))).toEqual([]);
});

test("and so do the scripts' typings", () => {
  const declared = projectTypings([], kiln.BUILT_IN_COMPONENTS).match(/(?<=^ {2}export \w+ )\w+/gm);
  expect(released.scripts.filter((name) => !declared.includes(name))).toEqual([]);
});

test("`rebuild` takes a program's own sandbox, which answers as it did for version 0.1", async () => {
  const source = `import { defineBuilder } from 'kiln'; export default defineBuilder({ build() {} });`;
  const calls = [
    [0, 'post', { position: [1, 2] }],
    [0, 'flag', { parent: { $entity: 0 }, components: { 'game.flag': { wind: 3 } } }],
  ];
  const output = JSON.stringify({ stacks: [''], calls });
  const sandbox = { run: async () => ({ output, logs: [], seconds: 0 }), warm() {}, dispose() {} };
  const files = new kiln.MemoryFiles();
  const world = new kiln.World();
  world.spawn({ id: 'fence', components: { 'kiln.builder': { source: 'fence.ts' } } });
  const context = {
    sandbox,
    inputs: new kiln.InputReader(new kiln.ScriptCompiler(() => source), (path) => path),
    prefabs: kiln.projectLibrary(files, new kiln.FileIndex([]), 'level.scene'),
    registry: kiln.BUILT_IN_COMPONENTS,
  };
  const commit = (land) => void kiln.Transaction.run(world, land);
  expect([...(await kiln.rebuild(world, ['fence'], context, { commit })).failures]).toEqual([]);
  const [post, flag] = ['post', 'flag'].map((name) =>
    world.entities().find((entity) => entity.name === name),
  );
  expect([post.transform.position, flag.parent, flag.components]).toEqual([
    [1, 2, 0],
    post.handle,
    { 'game.flag': { wind: 3 } },
  ]);
});
