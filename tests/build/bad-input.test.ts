import { describe, expect, it } from 'vitest';
import { builder, Project, scene, SCENE, SCRIPT, target } from './project';

const GOOD = builder(`spawn('a');`);

async function failureOf(
  script: string,
  limits: object = { seconds: 60 },
  files: Record<string, string> = {},
) {
  const project = await Project.baked(GOOD, { [SCENE]: scene(target('t', { limits })), ...files });
  const [bytes, steps] = [project.text(), project.steps];
  await project.type(script);
  expect([project.text(), project.steps]).toEqual([bytes, steps]);
  const problem = project.session.problems.find(({ severity }) => severity === 'error');

  // The project reopens with the bad script saved, and works once that is mended.
  const again = await project.reopen();
  expect([again.keys(), again.runs]).toEqual([['a'], 0]);
  await again.type(builder(`spawn('b');`));
  expect([again.keys(), again.session.problems]).toEqual([['b'], []]);
  return problem;
}

describe('a bad builder gets its own message at its line, and changes nothing', () => {
  it.each([
    [`spawn('b', { position: [1, });`, 'syntax-error', /Syntax error/],
    [`let twice; let twice;`, 'syntax-error', /redefinition/],
    [`const n: number = 1; throw new RangeError('too ' + n);`, 'build-threw', /RangeError: too 1/],
    [`spawn('b'); missing.thing;`, 'build-threw', /'missing' is not defined/],
    [`const again = (): number => again() + 1; again();`, 'build-recursion', /recursion/],
    [`spawn('b', { position: [0 / 0, 1] });`, 'not-finite', /position\[0\] of "b" is NaN/],
    [
      `spawn('b', { components: { 'game.x': { list: [1 / 0] } } });`,
      'not-finite',
      /list\[0\] of "b" is Infinity/,
    ],
    [`spawn('b', { scale: 1e60 });`, 'not-finite', /too large/],
    [
      `const x: any = {}; x.x = x; spawn('b', { components: { 'game.x': x } });`,
      'cyclic-payload',
      /contain themselves/,
    ],
    [`spawn('b', { components: { 'sindri.sprite': { texture: 3 } } });`, 'bad-payload', /texture must be/],
    [
      `place('coin.prefab', 'b', { components: { 'sindri.sprite': { tint: 'red' } } });`,
      'bad-payload',
      /tint must be/,
    ],
    [`spawn('b', { components: { 'game.x': 1n } });`, 'bad-payload', /not plain data/],
    [
      `let x = {}; for (let i = 0; i < 200; i++) x = { x }; spawn('b', { components: { x } });`,
      'bad-payload',
      /levels deep/,
    ],
    [`spawn('b', { postion: [1, 2] });`, 'bad-options', /no option "postion"/],
    [`spawn('b', { parent: 'a' });`, 'bad-options', /parent must be/],
    [`spawn('\\ud800');`, 'bad-options', /half of a character/],
    [`spawn(7);`, 'bad-name', /must be text/],
    ['spawn(`near ${spawn("b")}`);', 'reference-as-text', /cannot be text/],
    [`setTimeout(() => spawn('b'));`, 'build-threw', /needs Node or the DOM \("setTimeout"/],
    [`require('fs');`, 'import-missing', /import statement/],
    [
      `spawn('b', { components: { 'kiln.builder': { source: '${SCRIPT}' } } });`,
      'builder-loop',
      /main.ts → builders\/main.ts/,
    ],
    [`spawn('b', { components: { 'kiln.builder': { source: 'none.ts' } } });`, 'missing-script', /none.ts/],
  ])('%s', async (body, code, message) => {
    expect(await failureOf(builder(body))).toMatchObject({
      code,
      file: SCRIPT,
      line: 4,
      message: expect.stringMatching(message),
    });
  });

  it.each([
    [`import '../../outside';`, 'import-outside-project'],
    [`import '/outside.ts';`, 'import-outside-project'],
    [`import 'node:fs';`, 'import-package'],
    [`import './none';`, 'import-missing'],
  ])('%s', async (top, code) => {
    expect(await failureOf(builder('', { top }))).toMatchObject({ code, file: SCRIPT, line: 1 });
  });

  it.each([
    ['export const nothing = 1;', 'no-builder'],
    ['export default { async build() {} };', 'async-builder'],
    [builder('', { params: `{ at: { type: 'point', value: 3 } }` }), 'bad-param'],
    [builder(`throw 'text';`), 'build-threw'],
  ])('%s', async (script, code) => {
    expect(await failureOf(script)).toMatchObject({ code, file: SCRIPT });
  });

  it('an error in an import is placed in that file, at the column of the TypeScript', async () => {
    const files = {
      'builders/lib.ts': `type T = number;\nexport function f(a: T, b: T): T { return nope; }`,
    };
    const problem = await failureOf(
      builder('f(1, 2);', { top: `import { f } from './lib';` }),
      undefined,
      files,
    );
    expect(problem).toMatchObject({ file: 'builders/lib.ts', line: 2, column: 43 });
  });

  it('a loop through another builder is named in full', async () => {
    const nest = (source: string): string =>
      builder(`spawn('b', { components: { 'kiln.builder': { source: '${source}' } } });`);
    const problem = await failureOf(nest('other.ts'), undefined, { 'other.ts': nest(SCRIPT) });
    expect(problem?.message).toContain(`${SCRIPT} → other.ts → ${SCRIPT}`);
  });
});

describe('B1: a runaway builder is stopped', () => {
  it('an endless loop, by the usual limit', async () => {
    const problem = await failureOf(builder(`spawn('b');\nwhile (true) {}`), {});
    expect(problem).toMatchObject({
      code: 'build-timeout',
      line: 5,
      message: expect.stringContaining('1.5 s'),
    });
  });

  it('an endless loop is placed in the function that was running', async () => {
    const script = `${builder('for (const n of [1]) spawn(`b${n}`);')}while (true) {}`;
    expect(await failureOf(script, { seconds: 0.5 })).toMatchObject({ code: 'build-timeout', line: 6 });
  });

  it('a built-in call that never looks up, by killing the worker', async () => {
    const problem = await failureOf(builder(`Array.prototype.indexOf.call({ length: 2 ** 50 }, 1);`), {
      seconds: 0.1,
    });
    expect(problem?.code).toBe('build-timeout');
  });

  it('spawning without end', async () => {
    expect(await failureOf(builder(`for (;;) spawn('b');`))).toMatchObject({
      code: 'too-many-entities',
      line: 4,
    });
  });

  it.each([
    'const all = []; for (;;) all.push({ n: all.length });',
    'const all = []; for (;;) all.push(new Array(1e5).fill(1));',
    `let s = 'x'; for (;;) s += s;`,
  ])('allocating without end: %s', async (body) => {
    expect((await failureOf(builder(body), { seconds: 60, memory_mb: 32 }))?.code).toBe('build-memory');
  });

  it('nested builders that together make too much', async () => {
    const outer = builder(
      `for (let i = 0; i < 20; i++) spawn('b', { components: { 'kiln.builder': { source: 'inner.ts', limits: { entities: 100 } } } });`,
    );
    const files = { 'inner.ts': builder(`for (let i = 0; i < 20; i++) spawn('c');`) };
    expect((await failureOf(outer, { seconds: 60, entities: 100 }, files))?.code).toBe('too-many-entities');
  });

  it('prefabs that together make too much', async () => {
    const script = builder(`for (let i = 0; i < 60; i++) place('coin.prefab', 'b');`);
    expect((await failureOf(script, { seconds: 60, entities: 100 }))?.code).toBe('too-many-entities');
  });

  it('a chain whose keys would not fit in memory', async () => {
    const script = builder(
      `for (let i = 0, parent; i < 5000; i++) parent = spawn('link'.repeat(50), { parent });`,
    );
    expect(await failureOf(script)).toMatchObject({ code: 'limit', line: 4 });
  });

  it('a higher limit lets a heavy build through', async () => {
    const files = { [SCENE]: scene(target('t', { limits: { seconds: 60, entities: 5 } })) };
    const project = await Project.open(builder(`for (let i = 0; i < 9; i++) spawn('b');`), files);
    await project.rebuild();
    expect(project.status().state).toBe('failed');
    await project.session.request('builders.configure', {
      ...project.on,
      target: 't',
      path: ['limits', 'entities'],
      value: 9,
    });
    expect(project.keys().length).toBe(9);
  });
});

describe('the sandbox', () => {
  it('offers no files, network or timers, and keeps nothing between runs', async () => {
    const names = ['process', 'fetch', 'setTimeout', 'performance', 'std', 'os', 'leftBehind'];
    const body = `spawn(${JSON.stringify(names)}.filter((name) => name in globalThis).join() || 'none'); globalThis.leftBehind = 1;`;
    const project = await Project.baked(builder(body));
    await project.type(builder(`${body} spawn('again');`));
    expect(project.keys()).toEqual(['again', 'none']);
  });

  it('treats awkward names and keys as ordinary', async () => {
    const body = `for (const name of ['__proto__', 'constructor', '10', '', 'a/b']) spawn(name, { components: { x: JSON.parse('{"__proto__": 1e21}') } });`;
    const project = await Project.baked(builder(body));
    for (const id of Object.values(project.ids())) await project.move(id, 1, 1);
    await project.decide('keep');
    const again = await project.reopen();
    await again.rebuild();
    expect([again.pins().length, again.steps]).toEqual([5, 0]);
    expect(again.text()).toContain('"__proto__": 1e+21');
  });
});
