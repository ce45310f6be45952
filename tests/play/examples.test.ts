import fs from 'node:fs';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { ComponentRegistry, declareComponent } from '../../core/components';
import { SCRIPT_TEMPLATES } from '../../core/session/play/templates';
import { GameEntity } from '../../core/play/scripts/game-entity';
import { GameScene } from '../../core/play/scripts/game-scene';
import { Input } from '../../core/play';
import { projectTypings } from '../../core/session/scripts/typings';
import { DiskFiles } from '../../electron/project/disk-files';
import scriptApi from '../../resources/script-api.json';
import { fromRoot } from '../../scripts/root';
import { kiln } from '../support/cli';
import { temporaryFolder } from '../support/folders';
import { start } from './support';

const folderOf = (example: string): string => fromRoot('resources/examples', example);

describe.each([
  ['platformer', 'level.scene'],
  ['island', 'island.scene'],
  ['woodland', 'woodland.scene'],
  ['adventure', 'rooms/village.scene'],
])('the %s example', (example, scene) => {
  it('is valid, canonical and baked', () => {
    for (const call of [
      ['validate', '.'],
      ['fmt', '--check', '.'],
      ['bake', '--check', '.'],
    ]) {
      expect(kiln(call, { cwd: folderOf(example) })).toMatchObject({ status: 0, stderr: '' });
    }
  }, 60_000);

  it('plays without a problem', async () => {
    const { game, run } = await start(new DiskFiles(folderOf(example)), {}, scene);
    run(120);
    expect(game.problems).toEqual([]);
  });
});

it("the examples' scripts, the templates and the manual's pass the type checker", () => {
  const manual = /```ts\n(.*?)```/s.exec(fs.readFileSync(fromRoot('docs/script-api.md'), 'utf8'))![1];
  const templates = Object.entries(SCRIPT_TEMPLATES);
  const declared = templates.flatMap(([, { fields }]) =>
    fields ? declareComponent(fields.type, fields.declaration) : [],
  );
  const own = JSON.parse(fs.readFileSync(folderOf('adventure/kiln.components.json'), 'utf8'));
  for (const type of ['game.hint', 'game.treasure'])
    declared.push(declareComponent(type, own.components[type], own.enums));
  const folder = temporaryFolder({
    'kiln.d.ts': projectTypings([], new ComponentRegistry(declared)),
    'manual.ts': manual,
    ...Object.fromEntries(templates.map(([name, { text }]) => [`${name}.ts`, text])),
  });
  const examples = new DiskFiles(folderOf('.'))
    .list()
    .filter((path) => path.endsWith('.ts'))
    .map(folderOf);
  // To a script, `kiln` is what the typings declare, and not the package that the examples lie in.
  const options = {
    strict: true,
    noEmit: true,
    types: [],
    lib: ['lib.es2023.d.ts'],
    paths: { kiln: [`${folder}/kiln.d.ts`] },
  };
  const program = ts.createProgram(
    [
      `${folder}/kiln.d.ts`,
      `${folder}/manual.ts`,
      ...templates.map(([name]) => `${folder}/${name}.ts`),
      ...examples,
    ],
    options,
  );
  const errors = ts
    .getPreEmitDiagnostics(program)
    .map(
      ({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  expect(errors).toEqual([]);
}, 60_000);

it.each([
  ['GameEntity', GameEntity, ['transform']],
  ['GameScene', GameScene, []],
  ['GameInput', Input, []],
])('all that the typings declare of %s exists', (name, type, fields: string[]) => {
  const declared = ts
    .createSourceFile('api.ts', scriptApi.join('\n'), ts.ScriptTarget.Latest, true)
    .statements.filter(ts.isInterfaceDeclaration)
    .find((declaration) => declaration.name.text === name)!;
  expect(
    declared.members.map((member) => member.name!.getText()).filter((member) => !(member in type.prototype)),
  ).toEqual(fields);
});
