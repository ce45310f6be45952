import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { kiln } from '../support/cli';
import { temporaryFolder, writeTree } from '../support/folders';
import { builder, coinPrefab, Project, scene, SCENE, SCRIPT, target } from './project';

const level = (y: number): string =>
  builder(`const base = spawn('base', { rotation: 30, position: [random(), ${y}] });
for (let i = 0; i < 3; i++) place('coin.prefab', 'coin_' + i, { parent: base, position: [i, noise(i / 3)] });
spawn('inner', { components: { 'kiln.builder': { source: 'inner.ts', limits: { seconds: 60 } } } });`);
const FILES = {
  'inner.ts': builder(`spawn('part');`),
  'coin.prefab': coinPrefab(),
  [SCENE]: scene(target('t', { seed: 7 })),
};

function folderWith(files: Record<string, string>) {
  const cwd = temporaryFolder({ ...FILES, ...files });
  return {
    cwd,
    bake: (...flags: string[]) => kiln(['bake', ...flags, SCENE], { cwd }),
    read: () => readFileSync(join(cwd, SCENE), 'utf8'),
  };
}

describe('kiln bake', () => {
  it('writes the same bytes as the editor, and --check fails until it has', async () => {
    const { bake, read } = folderWith({ [SCRIPT]: level(1) });
    expect([bake('--check').status, read()]).toEqual([1, FILES[SCENE]]);
    expect(bake()).toMatchObject({ status: 0, stderr: '' });
    expect(read()).toBe((await Project.baked(level(1), FILES)).files.text(SCENE));
    expect(bake('--check').status).toBe(0);
  });

  it('honours pins and deletions, and warns of undecided notes and idle pins', async () => {
    const project = await Project.baked(level(1), FILES);
    await project.move(project.ids()['base/coin_0'], 5, 5);
    await project.move(project.ids()['base/coin_2'], 6, 6);
    await project.decide('keep');
    await project.remove(project.ids()['base/coin_1']);
    await project.move(project.ids().base, 9, 9);
    await project.save();
    const changed = level(2).replace('i < 3', 'i < 2');
    const { bake, read } = folderWith({ [SCRIPT]: changed, [SCENE]: project.text() });
    const { status, stderr } = bake();
    await project.type(changed);
    expect([status, read()]).toEqual([0, project.text()]);
    expect(stderr).toMatch(
      /^level.scene:\d+:\d+: warning: t: you set position of "base" to 9, 9, 0; the build says/m,
    );
    expect(stderr).toMatch(/warning: t: the pin on position of "base\/coin_2" waits/);
  });

  it('reports a failure at its line and leaves the file alone; a missing prefab or image only warns', () => {
    const { cwd, bake, read } = folderWith({ [SCRIPT]: builder(`spawn('a'); nope();`) });
    expect(bake()).toMatchObject({
      status: 1,
      stderr: `${SCRIPT}:4:13: ReferenceError: 'nope' is not defined\n`,
    });
    expect(read()).toBe(FILES[SCENE]);
    writeTree(cwd, {
      [SCRIPT]: builder(
        `place('gone.prefab', 'a'); spawn('b', { components: { 'sindri.sprite': { texture: 'gone.png' } } });`,
      ),
    });
    expect(bake()).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/warning: .*gone.prefab.*\n.*warning: .*gone.png/),
    });
  });

  it('bakes a folder in one go: prefabs before what places them, also where only a builder does', () => {
    const prefab = (source: string) =>
      JSON.stringify({ format_version: 1, entities: [target('p', { source })] });
    const { cwd, bake, read } = folderWith({
      [SCENE]: scene({ id: 'town', prefab: { source: 'a.prefab' } }),
      'a.prefab': prefab('town.ts'),
      'b.prefab': prefab('wall.ts'),
      'town.ts': builder(`place('b.prefab', 'wall', { params: { n: 2 } });`),
      'wall.ts': builder(`for (let i = 0; i < params.n; i++) spawn('brick');`, { params: '{ n: 3 }' }),
    });
    expect(bake().stderr).toContain('its output in "a.prefab" is out of date');
    expect(kiln(['bake', '.'], { cwd })).toMatchObject({ status: 0, stderr: '' });
    expect(kiln(['bake', '--check', '.'], { cwd })).toMatchObject({ status: 0, stderr: '' });
    expect(kiln(['expand', SCENE], { cwd }).stdout.match(/"name": "brick"/g)).toHaveLength(2);
    expect(kiln(['fmt', '.'], { cwd }).stdout).toContain(SCENE);
    expect(JSON.parse(read()).entities).toHaveLength(1);
  }, 60_000);
});
