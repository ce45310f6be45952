import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { fromRoot } from '../../scripts/root';
import { temporaryFolder } from '../support/folders';
import { evaluate } from './evaluate';
import { builder, Project, scene, SCENE } from './project';

const TEMPLATES = fromRoot('resources/templates/builders');
const templates = readdirSync(TEMPLATES)
  .filter((name) => name.endsWith('.ts'))
  .map((name) => [name, readFileSync(join(TEMPLATES, name), 'utf8')]);

type Point = [number, number];

describe('the library', () => {
  it('random is even over [0, 1), and a key is not moved by other draws', async () => {
    const draws = await evaluate<number[]>(
      `Array.from({ length: 4000 }, (_, i) => (i % 2 ? random() : random('k' + i)))`,
    );
    for (let tenth = 0; tenth < 10; tenth++) {
      expect(draws.filter((n) => Math.floor(n * 10) === tenth).length).toBeGreaterThan(330);
    }
    expect(await evaluate(`random('k100')`)).toBe(draws[100]);
    expect(await evaluate(`random('k100')`, 1)).not.toBe(draws[100]);
  });

  it('noise is smooth, in range, and decided by the seed', async () => {
    const line = `Array.from({ length: 400 }, (_, i) => noise(i / 20 - 10, 0.3, { octaves: 2 }))`;
    const values = await evaluate<number[]>(line);
    expect(values.every((n, i) => n >= 0 && n < 1 && Math.abs(n - values[Math.max(0, i - 1)]) < 0.11)).toBe(
      true,
    );
    expect(Math.max(...values) - Math.min(...values)).toBeGreaterThan(0.4);
    expect(await evaluate(line, 1)).not.toEqual(values);
  });

  it('grid lists its cells', async () => {
    const cells = await evaluate(
      `grid({ columns: 2, rows: 2, spacing: [2, 4], centered: true }).map((cell) => cell.position)`,
    );
    expect(cells).toEqual([
      [-1, -2],
      [1, -2],
      [-1, 2],
      [1, 2],
    ]);
  });

  it('alongPath spaces its stops evenly round corners', async () => {
    const stops = (options: string): Promise<number[][]> =>
      evaluate(
        `alongPath([[0, 0], [2, 0], [2, 0], [2, 2]], ${options}).map((stop) => [...stop.position, stop.angle])`,
      );
    expect(await stops('{ spacing: 1.5 }')).toEqual([
      [0, 0, 0],
      [1.5, 0, 0],
      [2, 1, 90],
    ]);
    expect(await stops('{ count: 3 }')).toEqual([
      [0, 0, 0],
      [2, 0, 90],
      [2, 2, 90],
    ]);
    const curved = await stops('{ count: 9, smooth: true }');
    expect(curved[8][1]).toBeCloseTo(2);
    expect(curved.some(([, , angle]) => angle % 90 !== 0)).toBe(true);
  });

  it('scatter keeps its distance, fills the area, and mostly stays put as the area grows', async () => {
    const points = (size: string) =>
      evaluate<{ name: string; position: Point }[]>(`scatter({ size: ${size}, radius: 1 })`);
    const small = await points('[16, 10]');
    for (const {
      name,
      position: [x, y],
    } of small) {
      expect(Math.abs(x) <= 8 && Math.abs(y) <= 5).toBe(true);
      expect(
        small.every(
          (other) => other.name === name || Math.hypot(other.position[0] - x, other.position[1] - y) >= 1,
        ),
      ).toBe(true);
    }
    expect(small.length).toBeGreaterThan(70);
    const large = new Set((await points('[24, 20]')).map((point) => JSON.stringify(point)));
    expect(small.filter((point) => large.has(JSON.stringify(point))).length / small.length).toBeGreaterThan(
      0.97,
    );
  });

  it('pick goes by weight', async () => {
    const picks = await evaluate(
      `[0, 0.24, 0.26, 0.999].map((roll) => pick([['never', 0], ['a', 1], ['b', 3], ['nor', 0]], roll))`,
    );
    expect(picks).toEqual(['a', 'a', 'b', 'b']);
  });

  it('fillTilemap makes the palette and the tiles', async () => {
    const map = await evaluate(
      `fillTilemap({ texture: 't.png', columns: 2, rows: 2, palette: ['b'] }, (c, r) => (r ? 'ab'[c] : null))`,
    );
    expect(map).toEqual({
      texture: 't.png',
      columns: 2,
      rows: 2,
      palette: ['b', 'a'],
      tiles: [null, null, 1, 0],
    });
  });
});

describe('templates', () => {
  it.each(templates)('%s builds in an empty project, as one undo step', async (_, text) => {
    const project = await Project.open('', { [SCENE]: scene() });
    const id = await project.session.request('builders.create', { ...project.on, name: 'My Thing', text });
    expect([project.status(id), project.steps]).toMatchObject([
      { state: 'current', script: 'builders/my-thing.ts' },
      1,
    ]);
    expect(project.keys(id).length).toBeGreaterThan(5);

    const cave = project.status(id).params!.some(({ name }) => name === 'tile');
    const [name, value] = cave ? ['tile', 'tiles.png#rock'] : ['prefab', 'coin.prefab'];
    await project.session.request('builders.configure', {
      ...project.on,
      target: id,
      path: ['params', name],
      value,
    });
    expect(project.text()).toContain(cave ? '"sindri.tilemap"' : '"source": "coin.prefab"');
  });
});

describe('kiln.d.ts', () => {
  it('accepts the templates and finds mistakes, with the tsconfig that is written beside it', async () => {
    const project = await Project.open('', { 'art/hero.png': '' });
    expect(await project.session.request('scripts.writeTypings', {})).toEqual(['kiln.d.ts', 'tsconfig.json']);
    expect(await project.session.request('scripts.writeTypings', {})).toEqual(['kiln.d.ts']);
    const typings = project.files.text('kiln.d.ts')!;
    expect([typings.includes('| "coin.prefab"'), typings.includes('| "art/hero.png"')]).toEqual([true, true]);

    const mistakes = builder(
      `spawn('a', { postion: [1, 2] });
spawn('a', { components: { 'sindri.sprite': { texture: 3 } } });
params.count.toUpperCase();
if (params.kind === 'c') console.log(params.at[1]);
spawn('fine', { parent: target, components: { 'game.any': 1, 'sindri.camera.behavior': { follow: { target } } } });`,
      {
        params: `{ count: 3, kind: { value: 'a', options: ['a', 'b'] }, at: { type: 'point', value: [0, 0] } }`,
      },
    );
    const files = { ...Object.fromEntries(templates), 'kiln.d.ts': typings, 'mistakes.ts': mistakes };
    const folder = temporaryFolder(files);
    const { options, fileNames } = ts.parseJsonConfigFileContent(
      JSON.parse(project.files.text('tsconfig.json')!),
      ts.sys,
      folder,
    );
    const program = ts.createProgram(fileNames, options);
    const found = fileNames
      .flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name)))
      .map(
        ({ file, start }) =>
          `${file?.fileName.split('/').at(-1)}:${file!.getLineAndCharacterOfPosition(start!).line + 1}`,
      );
    expect(found).toEqual([4, 5, 6, 7].map((line) => `mistakes.ts:${line}`));
  });
});
