import { describe, expect, it, vi } from 'vitest';
import { builder, Project, SCENE, SCRIPT } from './project';

const named = (name: string): string => builder(`spawn('${name}');`);

describe('script buffers', () => {
  it('are saved with the scene and before it, once the rebuild has landed', async () => {
    const project = await Project.baked(named('a'));
    const write = vi.spyOn(project.files, 'write');
    await project.session.request('scripts.edit', { path: SCRIPT, text: named('b') });
    expect([project.files.text(SCRIPT), project.last('scripts.changed')]).toMatchObject([
      named('a'),
      { dirty: true },
    ]);
    await project.save();
    expect(write.mock.calls.flatMap(([writes]) => writes.map(({ path }) => path))).toEqual([SCRIPT, SCENE]);
    expect(project.files.text(SCENE)).toContain('"buildKey": "b"');
    expect([project.files.text(SCRIPT), project.last('scripts.changed')]).toMatchObject([
      named('b'),
      { dirty: false },
    ]);
  });

  it('follow an outside change when clean, and undoing its rebuild writes nothing', async () => {
    const project = await Project.baked(named('a'));
    await project.write(SCRIPT, named('b'));
    expect([project.keys(), project.last('scripts.changed')]).toMatchObject([
      ['b'],
      { text: named('b'), dirty: false },
    ]);
    project.document.undo();
    expect([project.keys(), project.script(), project.files.text(SCRIPT)]).toEqual([
      ['a'],
      named('a'),
      named('b'),
    ]);
  });

  it.each([
    ['mine', 'b'],
    ['disk', 'c'],
  ] as const)('offer a comparison for an outside change under unsaved edits: keep %s', async (keep, name) => {
    const project = await Project.baked(named('a'));
    await project.type(named('b'));
    await project.write(SCRIPT, named('c'));
    expect([project.keys(), project.last('scripts.changed')]).toMatchObject([
      ['b'],
      { diskText: named('c') },
    ]);
    await expect(project.save()).rejects.toThrow(/Another program/);
    await project.session.request('scripts.resolve', { path: SCRIPT, keep });
    await project.save();
    expect([project.keys(), project.files.text(SCRIPT)]).toEqual([[name], named(name)]);
  });

  it('never overwrite a change that nobody has reported', async () => {
    const project = await Project.baked(named('a'));
    await project.type(named('b'));
    project.files.set(SCRIPT, named('c'));
    await expect(project.session.request('scripts.save', {})).rejects.toThrow(/Another program/);
    expect(project.files.text(SCRIPT)).toBe(named('c'));
  });

  it('keep unsaved text when the file is deleted', async () => {
    const project = await Project.baked(named('a'));
    await project.type(named('b'));
    await project.write(SCRIPT, undefined);
    await project.save();
    expect(project.files.text(SCRIPT)).toBe(named('b'));
  });

  it('are only for scripts inside the project', async () => {
    const project = await Project.open('');
    for (const path of [SCENE, '../outside.ts']) {
      await expect(project.session.request('scripts.open', { path })).rejects.toThrow(/no such/);
    }
  });

  it('a checkout that brings a script and its baked scene runs nothing', async () => {
    const branch = await Project.baked(named('b'));
    const project = await Project.baked(named('a'));
    const runs = project.runs;
    for (const path of [SCRIPT, SCENE]) project.files.set(path, branch.files.text(path));
    project.session.filesChanged({ present: [SCRIPT, SCENE], removed: [] });
    await project.settled();
    expect([project.keys(), project.runs, project.document.dirty]).toEqual([['b'], runs, false]);
  });
});
