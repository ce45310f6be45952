import { describe, expect, it } from 'vitest';
import { ownerOf } from '../../core/build';
import { encodeText } from '../../core/json/text';
import { getPath } from '../../core/json/value';
import { builder, Project, scene, SCENE, SCRIPT, target } from './project';

const tower = (x = 1): string =>
  builder(
    `const base = spawn('base', { position: [${x}, 0] });\nspawn('top', { parent: base, position: [0, 2] });`,
  );
const codes = (project: Project): (string | undefined)[] => project.session.problems.map(({ code }) => code);

/** `base` was moved to (5, 6) by hand, and a run has since put it at (2, 0). */
async function withNote(): Promise<Project> {
  const project = await Project.baked(tower());
  await project.move(project.ids().base, 5, 6);
  await project.type(tower(2));
  return project;
}

describe('B3: a hand edit of a built entity', () => {
  it('holds until the next run, also across a save, and then stands beside what the build says', async () => {
    let project = await Project.baked(tower());
    await project.move(project.ids().base, 5, 6);
    project = await project.reopen();
    expect([project.position('base'), project.notes()]).toMatchObject([[5, 6], [{ pending: true }]]);
    await project.type(tower(2));
    project = await project.reopen();
    await project.type(tower(3));
    expect(project.position('base')).toEqual([3, 0]);
    expect(project.notes()).toMatchObject([
      { key: 'base', field: 'position', value: [5, 6, 0], built: [3, 0, 0], pending: false },
    ]);
    expect(codes(project)).toEqual(['undecided-note']);
  });

  it('leaves no note when it is put back, or undone', async () => {
    const project = await Project.baked(tower());
    const bytes = project.text();
    await project.move(project.ids().base, 5, 6);
    await project.move(project.ids().base, 1, 0);
    expect(project.text()).toBe(bytes);
    await project.move(project.ids().base, 5, 6);
    project.document.undo();
    expect(project.text()).toBe(bytes);
  });

  it('can be kept, as a pin that follows later edits and can be removed', async () => {
    const project = await withNote();
    await project.decide('keep');
    await project.type(tower(3));
    expect([project.position('base'), project.notes()]).toEqual([[5, 6], []]);
    await project.move(project.ids().base, 8, 8);
    await project.rebuild();
    expect(project.pins()).toMatchObject([{ key: 'base', value: [8, 8, 0], trouble: undefined }]);
    const steps = project.steps;
    await project.session.request('builders.unpin', {
      ...project.on,
      target: 't',
      pins: [{ key: 'base', field: 'position' }],
    });
    expect([project.position('base'), project.pins(), project.steps]).toEqual([[3, 0], [], steps + 1]);
  });

  it('can be discarded, before or after the run', async () => {
    const project = await withNote();
    await project.move(project.ids()['base/top'], 9, 9);
    await project.decide('discard');
    expect([project.position('base'), project.position('base/top'), project.notes()]).toEqual([
      [2, 0],
      [0, 2],
      [],
    ]);
  });

  it('on an instance, if discarded while the builder fails, leaves the run due that drops its override', async () => {
    const script = builder(`place('coin.prefab', 'coin');`);
    const project = await Project.baked(script);
    const before = project.text();
    await project.send('edit.rename', { entities: [`${project.ids().coin}/sparkle`], name: 'Mine' });
    await project.type(builder(`throw new Error('broken');`));
    await project.decide('discard');
    await project.save();
    project.session.dispose();
    project.files.write([{ path: SCRIPT, content: [encodeText(script)] }]);
    const mended = await new Project(project.files).show(SCENE);
    expect(mended.status().state).toBe('outdated');
    await mended.rebuild();
    expect(mended.text()).toBe(before);
  });

  it('can be detached, with what lies under it', async () => {
    const project = await withNote();
    const { base } = project.ids();
    await project.decide('detach');
    await project.type(tower(3));
    expect([project.keys(), project.world.size, project.entity(base).transform!.position]).toEqual([
      [],
      3,
      [5, 6, 0],
    ]);
  });

  it('is decided singly', async () => {
    const project = await withNote();
    await project.session.request('edit.rename', {
      ...project.on,
      entities: [project.ids().base],
      name: 'Keep',
    });
    await project.decide(
      'keep',
      't',
      project.notes().filter(({ field }) => field === 'name'),
    );
    await project.rebuild();
    expect([project.built('base').name, project.notes().map(({ field }) => field)]).toEqual([
      'Keep',
      ['position'],
    ]);
  });
});

describe('pins', () => {
  it('are reported while their entity is gone, and apply when it returns', async () => {
    let project = await withNote();
    await project.decide('keep');
    await project.type(builder(''));
    expect([project.pins()[0].trouble, codes(project)]).toEqual(['no-entity', ['idle-pin']]);
    project = await project.reopen();
    await project.type(tower());
    expect([project.position('base'), codes(project)]).toEqual([[5, 6], []]);
  });

  it('hold single fields and single tiles, while the rest follows the code', async () => {
    const map = (rock: string, layer: number): string =>
      builder(`const map = fillTilemap({ texture: 'procedural:checkerboard', columns: 40, rows: 40, layer: ${layer} }, (c, r) => (${rock} ? 'rock' : null));
spawn('map', { components: { 'sindri.tilemap': map } });`);
    const project = await Project.baked(map('r === 0', 1));
    for (const cell of [100, 101]) {
      project.document.edit({ label: 'Paint' }, (tx) =>
        tx.patchComponent(project.built('map').handle, 'sindri.tilemap', [
          { path: ['tiles', cell], value: 0 },
        ]),
      );
    }
    await project.setField(project.ids().map, 'sindri.tilemap', ['tint'], [1, 0, 0, 1]);
    expect(project.notes().map(({ field }) => field)).toEqual([
      'components/sindri.tilemap/cells',
      'components/sindri.tilemap/tint',
    ]);
    await project.decide('keep');
    await project.type(map('r === 1', 2));
    const at = (...path: (string | number)[]) =>
      getPath(project.built('map').components, ['sindri.tilemap', ...path]);
    expect([
      at('tiles', 0),
      at('tiles', 40),
      at('tiles', 100),
      at('tiles', 101),
      at('layer'),
      Number(at('tint', 1)),
    ]).toEqual([null, 0, 0, 0, 2, 0]);
  });

  it('reach inside a placed prefab, and leave the next run nothing to do', async () => {
    const coin = (x: number): string => builder(`place('coin.prefab', 'coin', { position: [${x}, 0] });`);
    let project = await Project.baked(coin(0));
    const sparkle = `${project.ids().coin}/sparkle`;
    await project.setField(sparkle, 'sindri.sprite', ['layer'], 3);
    await project.setField(project.ids().coin, 'sindri.sprite', ['layer'], 4);
    await project.session.request('edit.setFlag', {
      ...project.on,
      entities: [sparkle],
      flag: 'hidden',
      value: true,
    });
    await project.type(coin(1));
    expect(getPath(project.entity(sparkle).components, ['sindri.sprite', 'layer'])).toBeUndefined();
    await project.decide('keep');
    const [bytes, steps] = [project.text(), project.steps];
    await project.rebuild();
    expect([project.text(), project.steps]).toEqual([bytes, steps]);
    project = await project.reopen();
    await project.rebuild();
    expect(project.steps).toBe(0);
    await project.type(coin(2));
    expect(project.entity(sparkle)).toMatchObject({
      components: { 'sindri.sprite': { layer: 3 } },
      editor: { hidden: true },
    });
    await project.remove(sparkle);
    await project.type(coin(3));
    expect(project.world.find(sparkle)).toBeUndefined();
  });
});

describe('the hierarchy', () => {
  it('a deleted entity stays away until it is restored', async () => {
    const project = await Project.baked(tower());
    const ids = project.ids();
    await project.remove(ids.base);
    await project.type(tower(2));
    expect(project.keys()).toEqual([]);
    await project.session.request('builders.unpin', { ...project.on, target: 't', pins: [{ key: 'base' }] });
    expect(project.ids()).toEqual(ids);
  });

  it('an entity given another parent is detached, and leaves no ghost', async () => {
    const project = await Project.baked(tower());
    const top = project.ids()['base/top'];
    await project.session.request('edit.reparent', { ...project.on, entities: [top] });
    await project.rebuild();
    expect([project.keys(), ownerOf(project.world, top), project.world.size]).toEqual([
      ['base'],
      undefined,
      3,
    ]);
  });

  it('an authored child keeps its world pose when its parent goes, and returns with it', async () => {
    let project = await Project.baked(tower());
    const top = project.ids()['base/top'];
    const flag = await project.session.request('edit.add', {
      ...project.on,
      parent: top,
      position: [1.5, 3],
    });
    const parentOfFlag = (): string | undefined => project.world.get(project.entity(flag).parent!).id;
    const bytes = project.text();
    for (const [script, parent] of [
      [builder(`spawn('base', { position: [1, 0] });`), project.ids().base],
      [builder(''), 't'],
    ]) {
      await project.type(script);
      expect([parentOfFlag(), project.world.worldTransform(project.entity(flag).handle).position]).toEqual([
        parent,
        [1.5, 3, 0],
      ]);
      project = await project.reopen();
    }
    await project.type(tower());
    expect(project.text()).toBe(bytes);
  });

  it('removing the builder removes its output, and releasing it keeps the output', async () => {
    const project = await Project.baked(tower());
    await project.session.request('edit.removeComponent', {
      ...project.on,
      entities: ['t'],
      component: 'kiln.builder',
    });
    expect(project.world.size).toBe(1);
    project.document.undo();
    await project.session.request('builders.release', { ...project.on, target: 't' });
    expect(project.world.size).toBe(3);
    expect(project.text()).not.toMatch(/build/);
  });
});

describe('write to code', () => {
  it.each([
    [`spawn('a', { position: [ 1, /* up */ -2 ] });`, `spawn('a', { position: [ 1, /* up */ 6.1 ] });`],
    [
      `const n: number = 2; spawn('a', { position: [n / 2, 0, 0] as const });`,
      `const n: number = 2; spawn('a', { position: [n / 2, 6.1, 0] as const });`,
    ],
    [`const y = 3; spawn('a', { position: [1, y] });`, `const y = 6.1; spawn('a', { position: [1, y] });`],
    [`spawn('a');`, `spawn('a', { position: [1, 6.1] });`],
    [
      `place('coin.prefab', 'a', {\n  scale: 2,\n});`,
      `place('coin.prefab', 'a', {\n  scale: 2,\n  position: [1, 6.1],\n});`,
    ],
  ])('rewrites only the literal in %s', async (before, after) => {
    const project = await Project.baked(builder(before));
    await project.move(project.ids().a, 1, 6.1);
    const [bytes, steps] = [project.text(), project.steps];
    expect(await project.writeToCode()).toEqual([]);
    expect([project.script(), project.position('a'), project.notes(), project.steps]).toEqual([
      builder(after),
      [1, Math.fround(6.1)],
      [],
      steps + 1,
    ]);
    project.document.undo();
    expect([project.script(), project.text()]).toEqual([builder(before), bytes]);
  });

  it('writes several fields of several entities at once', async () => {
    const sprite = (layer: string): string =>
      `components: { 'sindri.sprite': { texture: 'procedural:checkerboard'${layer} } }`;
    const project = await Project.baked(
      builder(`spawn('a', { ${sprite('')} }); spawn('b', { rotation: 0 });`),
    );
    const { a, b } = project.ids();
    await project.setField(a, 'sindri.sprite', ['layer'], 4);
    await project.move(a, 10, 0);
    const transform = {
      position: [0, 0, 0],
      rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
      scale: [1, 1, 1],
    } as const;
    await project.session.request('edit.setTransforms', {
      ...project.on,
      transforms: [{ entity: b, transform }],
    });
    expect(await project.writeToCode()).toEqual([]);
    expect(project.script()).toBe(
      builder(`spawn('a', { ${sprite(', layer: 4')}, position: [10, 0] }); spawn('b', { rotation: 90 });`),
    );
  });

  it.each([
    [`spawn('a', { position: [random('x') * 4, 0] });`, /computes this value \(random\('x'\) \* 4, line 4\)/],
    [`for (const name of ['a', 'b']) spawn(name, { position: [0, 0] });`, /computes 2 entities/],
    [
      `const x = 2; spawn('a', { position: [x, 0] }); spawn('b', { position: [x, 1] });`,
      /comes from x, which other code uses/,
    ],
    [`const more = () => ({}); spawn('a', { position: [0, 0], ...more() });`, /computes this value/],
  ])('B5: declines %s, and the value can still be pinned', async (body, reason) => {
    const project = await Project.baked(builder(body));
    await project.move(project.ids().a, 9, 0);
    expect(await project.writeToCode()).toEqual([
      { key: 'a', field: 'position', reason: expect.stringMatching(reason) },
    ]);
    expect(project.script()).toBe(builder(body));
    await project.decide('keep');
    await project.rebuild();
    expect(project.position('a')).toEqual([9, 0]);
  });

  it.each([
    ['in this scene', { [SCENE]: scene(target('t'), target('u')) }, /"u" uses main.ts too/],
    [
      'in a closed scene',
      { 'other.scene': scene(target('u', { source: SCRIPT })) },
      /other.scene uses main.ts too/,
    ],
  ])('declines a literal that another target %s shares', async (_, files, reason) => {
    const project = await Project.baked(tower(), files);
    await project.move(project.ids().base, 9, 0);
    expect((await project.writeToCode())[0].reason).toMatch(reason);
  });

  it('moves an entity inside a placed prefab', async () => {
    const project = await Project.baked(builder(`place('coin.prefab', 'coin');`));
    for (const x of [3, 4]) {
      await project.move(`${project.ids().coin}/sparkle`, x, 1);
      expect(await project.writeToCode()).toEqual([]);
      expect(project.script()).toContain(`{ overrides: { sparkle: { position: [${x}, 1] } } }`);
      expect(project.notes()).toEqual([]);
    }
  });

  it("does not count a scene's exported copy as another target", async () => {
    const files = [{ export: SCENE, path: SCENE, sha256: '' }];
    const project = await Project.baked(tower(), {
      [`dist/${SCENE}`]: scene(target('t', { source: SCRIPT })),
      'dist/.kiln-export.json': JSON.stringify({ format_version: 1, files }),
    });
    await project.move(project.ids().base, 9, 0);
    expect(await project.writeToCode()).toEqual([]);
  });
});
