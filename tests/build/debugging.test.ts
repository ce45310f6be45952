import { describe, expect, it } from 'vitest';
import { errorOf, evaluate } from './evaluate';
import { builder, Project, scene, SCENE, SCRIPT, target } from './project';

const lastRun = (project: Project, id = 't') => project.send('builders.lastRun', { target: id });

describe('debugging', () => {
  it('an error has its stack and names its targets', async () => {
    const files = {
      [SCENE]: scene(target('t'), target('u')),
      'builders/lib.ts': `export function dig(n: number) {\n  if (n === 0) throw new Error('deep');\n  dig(n - 1);\n}`,
    };
    const project = await Project.baked(builder(''), files);
    await project.type(builder('dig(5000);', { top: `import { dig } from './lib';` }));
    const [problem] = project.session.problems;
    expect(problem.message).toBe('Error: deep (in "t" and 1 more)');
    expect(problem.stack?.map(({ name, file, line }) => `${name} ${file}:${line}`)).toEqual([
      'dig builders/lib.ts:2',
      'dig builders/lib.ts:3',
      `build ${SCRIPT}:4`,
    ]);
  });

  it('a parent names the nested builder that failed', async () => {
    const script = builder(
      `for (let i = 0; i < 300; i++) spawn('a');\nspawn('b', { components: { 'kiln.builder': { source: 'inner.ts' } } });`,
    );
    expect(await errorOf(script, { 'inner.ts': builder('nope;') })).toMatchObject({
      file: 'inner.ts',
      message: expect.stringMatching(/^The nested builder inner.ts failed. .*'nope'/),
    });
    expect(await errorOf(script)).toMatchObject({ code: 'missing-script', file: SCRIPT, line: 5 });
  });

  it('the console says whose lines they are, and has tables', async () => {
    const script = builder(`console.table([{ a: params.n, b: 'x\\ty' }, { c: [1] }]);`, {
      params: '{ n: 1 }',
    });
    const project = await Project.baked(script, {
      [SCENE]: scene(target('t'), target('u', { params: { n: 2 } })),
    });
    expect(project.last('builders.log')).toMatchObject({
      targets: ['u'],
      lines: [{ table: true, line: 4, text: '\ta\tb\tc\n0\t2\tx y\t\n1\t\t\t[1]' }],
    });
  });

  it('drawings come with the run, also a failed one, and are never saved', async () => {
    const top = `import { debug, gridFrom } from 'kiln';`;
    const drawing = `debug.point([1, 2], 'red'); debug.line([0, 0], [1, 1, 5]); debug.box([0, 1], 2);
      debug.label([3, 3], 'never saved'); debug.grid(gridFrom([[1, 'wall']]), { cellSize: 0.5 });`;
    const project = await Project.baked(builder(`${drawing} spawn('a');`, { top }));
    expect(project.text()).not.toContain('never saved');
    await project.type(builder(`${drawing} throw new Error();`, { top }));
    const { drawings } = (await lastRun(project))!;
    expect(drawings).toMatchObject([
      { kind: 'point', points: [[1, 2]], color: 'red' },
      {
        kind: 'line',
        points: [
          [0, 0],
          [1, 1],
        ],
      },
      { kind: 'box', size: [2, 2] },
      { kind: 'label', text: 'never saved' },
      { kind: 'grid', columns: 2, size: [0.5, 0.5] },
    ]);
    expect([...drawings[4].cells!].map((code) => drawings[4].names[code] ?? code)).toEqual([1, 'wall']);
  });

  it('an undo brings back the drawings of the output that it restores', async () => {
    const script = builder(`debug.point([params.x, 0]); spawn('a' + params.x);`, {
      params: '{ x: 1 }',
      top: `import { debug } from 'kiln';`,
    });
    const project = await Project.baked(script);
    await project.send('builders.configure', { target: 't', path: ['params', 'x'], value: 2 });
    expect((await lastRun(project))!.drawings[0].points).toEqual([[2, 0]]);
    project.document.undo();
    expect((await lastRun(project))!.drawings[0].points).toEqual([[1, 0]]);
  });

  it('a large build finds its spawn lines only when asked', async () => {
    const many = `for (let i = 0; i < 300; i++) spawn('a');\n`;
    const project = await Project.baked(builder(`${many}spawn('last');`));
    expect(project.runs).toBe(1);
    expect(await project.send('builders.spawnedAt', { id: project.ids().last })).toMatchObject({ line: 5 });
    expect(await project.send('builders.madeAt', { path: SCRIPT, line: 4 })).toHaveLength(300);
    expect(project.runs).toBe(2);
    expect(await errorOf(builder(`${many}spawn('last', { postion: 1 });`))).toMatchObject({ line: 5 });
  });
});

describe('honest work', () => {
  it('a cellular automaton in plain JavaScript passes the usual limit, with room to spare', async () => {
    const body = `let map = Array.from({ length: 256 }, () => Array.from({ length: 256 }, () => random() < 0.45));
      const isRock = (x, y) => map[y]?.[x] ?? true;
      for (let pass = 0; pass < 5; pass++) map = map.map((row, y) => row.map((_, x) => {
        let near = 0;
        for (let dy = -1; dy <= 1; dy++) for (let dx = -1; dx <= 1; dx++) if (isRock(x + dx, y + dy)) near++;
        return near >= 5;
      }));`;
    const project = await Project.baked(builder(body), { [SCENE]: scene(target('t', { limits: {} })) });
    expect((await lastRun(project))!.share).toBeLessThan(0.5);
  });

  it('is counted alike in every run', async () => {
    const script = builder(`for (let i = 0; i < 5000; i++) noise(i); scatter({ size: 20, radius: 1 });`);
    const [first, second] = [
      await lastRun(await Project.baked(script)),
      await lastRun(await Project.baked(script)),
    ];
    expect([first!.share > 0, second!.share]).toEqual([true, first!.share]);
  });

  it('may recurse 10,000 deep, and spawn on the way', async () => {
    const descend = `function descend(depth, x, y) { const [a, b] = [x + 1, y]; return depth === 0 ? a + b : descend(depth - 1, a, b) + 0; }`;
    expect(await evaluate('descend(10000, 0, 0)', 0, { top: descend })).toBe(10001);
    const body = `(function down(n) { if (n > 0) down(n - 1); if (n % 20 === 0) spawn('a' + n); })(10000);`;
    expect((await Project.baked(builder(body))).keys()).toHaveLength(501);
  });

  it('a long run shows its progress, and Stop leaves the last good output', async () => {
    const project = await Project.baked(builder(`spawn('a');`));
    await project.session.request('scripts.edit', { path: SCRIPT, text: builder('for (;;);') });
    await expect
      .poll(() => project.last('builders.progress')?.progress?.share, { timeout: 20_000 })
      .toBeGreaterThan(0);
    await project.session.request('builders.stop', project.on);
    await expect.poll(() => project.last('builders.progress')?.progress, { timeout: 20_000 }).toBeUndefined();
    await project.settled();
    expect([project.keys(), project.status().state]).toEqual([['a'], 'outdated']);
  });
});
