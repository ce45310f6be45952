import fs from 'node:fs';
import { join } from 'node:path';
import ROT from 'rot-js';
import { createNoise2D } from 'simplex-noise';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ScriptCompiler } from '../../core/build';
import { collectGame } from '../../core/export';
import { ScriptModules } from '../../core/play/scripts/modules';
import { FileIndex, MemoryFiles } from '../../core/project';
import { encodePng } from '../../core/sheet/png';
import { DiskFiles } from '../../electron/project/disk-files';
import { ProjectWatcher } from '../../electron/project/watcher';
import { fromRoot } from '../../scripts/root';
import { temporaryFolder } from '../support/folders';
import { errorOf, evaluate } from './evaluate';
import { builder, Project, scene, SCENE, SCRIPT, target } from './project';

const imported = (name: string, content: string | Uint8Array, expression = 'data') =>
  evaluate(expression, 0, { top: `import data from '../${name}';`, files: { [name]: content } });

/** A package of one file. */
const installed = (name: string, code: string, manifest = {}) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({ name, ...manifest }),
  [`node_modules/${name}/index.js`]: code,
});

/** The code and declarations of a real package. */
function real(name: string): Record<string, string> {
  const paths = fs.readdirSync(fromRoot('node_modules', name), { recursive: true }) as string[];
  const wanted = paths.map((path) => `node_modules/${name}/${path.replaceAll('\\', '/')}`);
  const code = wanted.filter((path) => /package\.json$|\/(dist|lib)\/.*\.(js|ts)$/.test(path));
  return Object.fromEntries(code.map((path) => [path, fs.readFileSync(fromRoot(path), 'utf8')]));
}

describe('data files', () => {
  it.each([
    'name,hp,note\nbat,"1,5","says ""hi""\ntwice"\nörc,7,\n',
    '\ufeffname;hp;note\r\n;;\r\nbat;1,5;"says ""hi""\r\ntwice"\r\n\r\nörc;7;\r\n;;\r\n',
    'sep=|\n\nname |hp|note|\nbat|1,5|"says ""hi""\ntwice"|\nörc|7',
    'name; hp; note\nbat; 1,5;"says ""hi""\ntwice"\nörc; 7; ',
    Buffer.from('\ufeffname\thp\tnote\rbat\t1,5\t"says ""hi""\rtwice"\rörc\t7\t\r', 'utf16le'),
  ])('a .csv gives the same rows however it was saved: %#', async (text) => {
    expect(await imported('foes.csv', text)).toEqual([
      { name: 'bat', hp: '1,5', note: 'says "hi"\ntwice' },
      { name: 'örc', hp: '7', note: '' },
    ]);
  });

  it('a .png, a .txt and a .sheet', async () => {
    const png = encodePng({ width: 2, height: 2, data: Uint8Array.from({ length: 16 }, (_, at) => at * 17) });
    expect(await imported('map.png', png, '[data.width, data.pixel(1, 0), data.pixel(0, 1)[3]]')).toEqual([
      2,
      [68, 85, 102, 119],
      187,
    ]);
    expect(await imported('room.txt', '\ufeff#.\r\n.#')).toBe('#.\n.#');
    const sheet = JSON.stringify({ format_version: 1, grid: { columns: 2, rows: 1, names: ['a', 'b'] } });
    expect(await imported('art.sheet', sheet, '[data.names, data.tiles.b.weight, data.grid.rows]')).toEqual([
      ['a', 'b'],
      1,
      1,
    ]);
  });

  it.each([
    ['a.csv', 'a,b\n"x\ny",2\n\n1,2,3', 5, /"3" is in column 3/],
    ['a.csv', 'a,b\n1,"open\n2,3', 2, /not closed/],
    ['a.csv', 'a,b,a\n1,2,3', 1, /two columns named "a"/],
    ['a.csv', Buffer.from('a\nörc', 'latin1'), 2, /Save the file as UTF-8/],
    ['a.csv', '\n', undefined, /is empty/],
    ['a.png', 'GIF89a', undefined, /not a PNG/],
    ['a.sheet', '{"format_version": 1,\n"grid": }', 2, /./],
  ])('a malformed %s is named, and the output stays: %#', async (file, content, line, message) => {
    const problem = await errorOf(
      builder('spawn(String(data));', { top: `import data from '../${file}';` }),
      { [file]: content },
    );
    expect([problem?.file, problem?.line, problem?.message]).toEqual([
      file,
      line,
      expect.stringMatching(message),
    ]);
  });

  it('a change rebuilds, unless the data is the same, and a move is followed', async () => {
    const script = builder('for (const row of rows) spawn(row.name);', {
      top: `import rows from '../foes.csv';`,
    });
    const project = await Project.baked(script, { 'foes.csv': 'name,hp\nbat,1' });
    await project.write('foes.csv', 'name;hp\r\nbat;1\r\n');
    expect(project.runs).toBe(1);
    await project.write('foes.csv', 'name,hp\nrat,1');
    expect(project.keys()).toEqual(['rat']);
    await project.session.request('assets.move', { from: 'foes.csv', to: 'data/all.csv' });
    await project.settled();
    expect([project.script(), project.status().state]).toEqual([
      script.replace('foes', 'data/all'),
      'current',
    ]);
  });
});

describe('packages', () => {
  it('simplex-noise and rot-js give what they give in Node, with their declarations', async () => {
    const work = (rot: typeof ROT, noise2D: typeof createNoise2D) => {
      const cells: number[] = [];
      rot.RNG.setSeed(5);
      new rot.Map.Digger(30, 20, { timeLimit: 1e9 }).create((_x, _y, wall) => cells.push(wall));
      return [cells.join(''), noise2D(() => 0.25)(0.3, 0.7)];
    };
    const top = `import ROT from 'rot-js'; import { createNoise2D } from 'simplex-noise';`;
    const files = { ...real('rot-js'), ...real('simplex-noise') };
    expect(await evaluate(`(${work})(ROT, createNoise2D)`, 0, { top, files })).toEqual(
      work(ROT, createNoise2D),
    );

    const project = await Project.open(top, files);
    const types = await project.session.request('scripts.packageTypes', { paths: [SCRIPT] });
    expect(types.entries).toEqual({
      'rot-js': 'node_modules/rot-js/lib/index.d.ts',
      'simplex-noise': 'node_modules/simplex-noise/dist/esm/simplex-noise.d.ts',
    });
    expect(types.files.map(({ path }) => path)).toContain('node_modules/rot-js/lib/map/digger.d.ts');
    const display = await errorOf(builder('new ROT.Display();', { top }), files);
    expect(display).toMatchObject({
      file: SCRIPT,
      line: 4,
      message: expect.stringMatching(/"rot-js" needs the DOM/),
    });
  });

  it('the clock stands still, in UTC', async () => {
    expect(
      await evaluate('[Date.now(), new Date().toISOString(), new Date(2020, 6, 1).toISOString()]'),
    ).toEqual([946684800000, '2000-01-01T00:00:00.000Z', '2020-07-01T00:00:00.000Z']);
  });

  it('may have dependencies of their own, and try for Node and do without', async () => {
    const files = {
      ...installed('@a/outer', `export { default as value } from 'inner';`, {
        exports: { node: './no.js', import: './index.js' },
      }),
      ...installed(
        '@a/outer/node_modules/inner',
        `try { require('crypto'); } catch {} module.exports = process.env.NODE_ENV;`,
      ),
      ...installed('inner', `module.exports = 'the wrong one';`),
    };
    expect(await evaluate('value', 0, { top: `import { value } from '@a/outer';`, files })).toBe(
      'production',
    );
  });

  it.each([
    [installed('p', `require('fs');`), /"p" needs Node \("fs"/],
    [installed('p', `Buffer.from('');`), /"p" needs Node \("Buffer"/],
    [installed('p', `window.x = 1;`), /"p" needs the DOM/],
    [installed('p', `require('gone');`), /needs "gone", which is not installed/],
    [installed('p', '', { exports: { node: './index.js' } }), /only for Node/],
    [{}, /npm install p/],
  ])('one that cannot run says why, at the import: %#', async (files, message) => {
    expect(await errorOf(builder('', { top: `\nimport 'p';` }), files)).toMatchObject({
      code: 'import-package',
      file: SCRIPT,
      line: 2,
      message: expect.stringMatching(message),
    });
  });

  it('on disk, an install and an update rebuild, and a link out of the project is refused', async () => {
    const script = builder('spawn(name);', { top: `import name from 'p';` });
    const outer = temporaryFolder({
      [`game/${SCENE}`]: scene(target('t')),
      [`game/${SCRIPT}`]: script,
      ...installed('p', ''),
    });
    const files = new DiskFiles(join(outer, 'game'));
    const project = await new Project(files as never).show(SCENE);
    const changed = (present: string[]) => project.session.filesChanged({ present, removed: [] });
    const watcher = new ProjectWatcher(files, {
      known: () => files.list(),
      changed,
      polling: () => undefined,
    });
    onTestFinished(() => watcher.close());
    const soon = { timeout: 20_000 };
    expect(project.status().problem?.code).toBe('import-package');

    const folder = join(files.root, 'node_modules/p');
    for (const name of ['one', 'other']) {
      fs.rmSync(folder, { recursive: true, force: true });
      fs.mkdirSync(folder, { recursive: true });
      fs.writeFileSync(join(folder, 'index.js'), `module.exports = '${name}';`);
      fs.writeFileSync(join(folder, 'package.json'), '{}');
      await expect.poll(() => project.keys(), soon).toEqual([name]);
    }
    expect([...project.session.index.paths].filter((path) => path.includes('node_modules'))).toEqual([]);
    fs.rmSync(folder, { recursive: true });
    fs.symlinkSync(join(outer, 'node_modules/p'), folder, 'junction');
    await expect.poll(() => project.status().problem?.code, soon).toBe('import-outside-project');
    expect(project.keys()).toEqual(['other']);
  });
});

describe('TypeScript', () => {
  const lib = (text: string) => ({
    top: `import * as lib from './lib';`,
    files: { 'builders/lib.ts': text },
  });

  it('namespaces compile', async () => {
    const text = `import { pick } from 'kiln';
      export namespace A {
        export let count = 0, { x, y: [z] } = { x: 1, y: [2] };
        export function bump(): number { return ++count + A.x; }
        export enum Kind { Left, Right }
        export interface Shape { size: number }
        export namespace B { export class C { constructor(readonly size = pick([[4, 1]])) {} } }
        const hidden = 5;
      }
      export namespace A.B { export const more = A.z + 1; }
      namespace Types { export type T = number; }
      declare namespace Ambient { const nothing: number; }
      function f(): Types.T { return f.extra; }
      namespace f { export const extra = 9; }
      import Alias = A.B;
      export const all = [A.bump(), A.count, A.Kind.Right, new Alias.C().size, A.B.more, 'hidden' in A, f()];`;
    expect(await evaluate('[...lib.all, lib.A.bump()]', 0, lib(text))).toEqual([2, 1, 1, 4, 3, false, 9, 3]);
  });

  it.each([
    ['namespace A { export const a = 1; export const b = nope; }', /'nope' is not defined/, 52],
    ['namespace A { export const a = 1; } namespace A { export const b = a; }', /Write A\.a/, 68],
    ['const d = (x: any) => x; @d class A {}', /decorators/, 26],
    ['class A { accessor x = 1; }', /"accessor"/, 11],
    ['const a = await 1;', /top-level await/, 11],
    ['const a = import.meta;', /import\.meta/, 11],
  ])('%s is named at its place', async (text, message, column) => {
    const { top, files } = lib(`\n${text}`);
    expect(await errorOf(builder('lib;', { top }), files)).toMatchObject({
      file: 'builders/lib.ts',
      line: 2,
      column,
      message: expect.stringMatching(message),
    });
  });

  it("a script's own names win over those that the library has gained", async () => {
    const { top, files } = lib(`export * from 'kiln'; export * from './more'; export const debug = 'mine';`);
    const more = { ...files, 'builders/more.ts': `export function createGrid() { return 'mine too'; }` };
    const own = `${top} const debug = 1, scene = 2, host = 3; class Grid {}`;
    expect(
      await evaluate('[lib.debug, lib.createGrid(), typeof lib.noiseGrid, debug + host]', 0, {
        top: own,
        files: more,
      }),
    ).toEqual(['mine', 'mine too', 'function', 4]);
  });
});

it('a game takes along the data and packages of its scripts, which may have namespaces', async () => {
  const script = `import { defineScript } from 'kiln'; import rows from './foes.csv'; import twice from 'p';
    namespace Foes { export const hp = twice(rows[0].hp); }
    export default defineScript({ start() { throw new Error('hp ' + Foes.hp); } });`;
  const files = new MemoryFiles({
    [SCENE]: scene({ id: 'a', components: { 'kiln.script': { source: 'a.ts' } } }),
    'a.ts': script,
    'foes.csv': 'hp\n4',
    ...installed('p', 'module.exports = (n) => 2 * n;'),
  });
  const game = collectGame(files, SCENE);
  expect(game.problems).toEqual([]);
  const shipped = new MemoryFiles(Object.fromEntries(game.files));
  const modules = new ScriptModules(
    ScriptCompiler.over({ files: shipped, index: new FileIndex(shipped.list()) }),
    (work) => work(),
  );
  expect(() => modules.load('a.ts').start!({} as never)).toThrow('hp 8');
});
