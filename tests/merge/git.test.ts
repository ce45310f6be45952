import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readDocument, writeDocument } from '../../core/document';
import { mergeDocuments, readMarkers } from '../../core/merge';
import { CLI, kiln } from '../support/cli';
import { temporaryFolder } from '../support/folders';
import { divergedRepository, git } from '../support/git';
import { at, textOf, type Entities } from './support';

const FILE = "Niveau été~ #1/100% l'地図.scene";
const level = (entities: Entities): Record<string, string> => ({ [FILE]: textOf(entities) });
const read = (folder: string, file = FILE): string => fs.readFileSync(join(folder, file), 'utf8');
const conflicting = (): string =>
  divergedRepository(level({ a: at(0) }), level({ a: at(1) }), level({ a: at(2) }));
const asPrefab = (entities: Entities): string =>
  textOf(entities).replace('"format_version": 10', '"format_version": 1');

describe('git merge, after kiln git-setup', () => {
  it('D6: merges added entities and neighbouring fields, in scenes and prefabs', () => {
    const sprite = { components: { 'sindri.sprite': { texture: 'a.png' } } };
    const folder = divergedRepository(
      { ...level({ a: at(0) }), 'p.prefab': asPrefab({ r: sprite }) },
      {
        ...level({ a: at(1), 'b-x1': {} }),
        'p.prefab': asPrefab({ r: { ...sprite, name: 'R' } }),
        'new.scene': textOf({ m: {} }),
      },
      {
        ...level({ a: { transform_3d: { rotation: [0, 0, 1, 0] } }, 'b-y2': {} }),
        'p.prefab': asPrefab({ r: { ...sprite, ...at(1) } }),
        'new.scene': textOf({ n: {} }),
      },
    );
    expect(git(folder, 'merge', 'theirs').status).toBe(0);
    expect(read(folder)).toBe(
      textOf({
        a: { transform_3d: { position: [1, 0, 0], rotation: [0, 0, 1, 0] } },
        'b-x1': {},
        'b-y2': {},
      }),
    );
    expect(read(folder, 'p.prefab')).toBe(asPrefab({ r: { ...sprite, name: 'R', ...at(1) } }));
    expect(read(folder, 'new.scene')).toBe(textOf({ m: {}, n: {} }));
    expect(git(folder, 'status', '--porcelain').stdout).toBe('');
  });

  it('D6: stops at a real conflict, names it, and keeps both sides in the file', () => {
    const folder = divergedRepository(
      level({ a: at(0) }),
      level({ a: at(1), x: {} }),
      level({ a: at(2), y: {} }),
    );
    const { status, stderr } = git(folder, 'merge', 'theirs');
    expect(status).toBe(1);
    expect(stderr).toContain(`${FILE}:8:1: Conflict: transform_3d.position of entity "a"`);
    expect(kiln(['validate', FILE], { cwd: folder }).stderr).toContain(
      `${FILE}:8:1: Unresolved git merge conflict`,
    );
    const { ours, theirs } = readMarkers(read(folder));
    expect([ours, theirs].map(writeDocument)).toEqual([1, 2].map((x) => textOf({ a: at(x), x: {}, y: {} })));
  });

  it('merges two bakes of one builder into a scene that bakes to both changes', () => {
    const script = `import { defineBuilder } from "kiln";
      export default defineBuilder({ params: { count: 2, gap: 1 }, build({ spawn, params }) {
        for (let i = 0; i < params.count; i++) spawn("post_" + i, { position: [i * params.gap, params.count, 0] });
      } });`;
    const versions = { base: {}, ours: { count: 3 }, theirs: { gap: 5 }, both: { count: 3, gap: 5 } };
    const scenes = Object.entries(versions).map(([name, params]): [string, string] => [
      `${name}.scene`,
      textOf({ row: { components: { 'kiln.builder': { source: 'row.ts', params } } } }),
    ]);
    const bakery = temporaryFolder({ 'row.ts': script, ...Object.fromEntries(scenes) });
    expect(kiln(['bake', '.'], { cwd: bakery }).status).toBe(0);
    const baked = (name: string): Record<string, string> => ({
      'row.ts': script,
      'a.scene': read(bakery, `${name}.scene`),
    });
    const cwd = divergedRepository(baked('base'), baked('ours'), baked('theirs'));
    expect(git(cwd, 'merge', 'theirs').status).toBe(0);
    expect(kiln(['bake', '--check', 'a.scene'], { cwd }).status).toBe(1);
    kiln(['bake', 'a.scene'], { cwd });
    expect(read(cwd, 'a.scene')).toBe(baked('both')['a.scene']);
  });

  it('can be set up twice, and keeps other attributes', () => {
    const cwd = temporaryFolder({ '.gitattributes': '*.png binary' });
    git(cwd, 'init');
    expect([1, 2].map(() => kiln(['git-setup'], { cwd }).status)).toEqual([0, 0]);
    const text = read(cwd, '.gitattributes');
    expect(text).toMatch(
      /^\*.png binary\n\*.scene merge=kiln\n\*.scene.json merge=kiln\n\*.prefab merge=kiln\n/,
    );
    expect(new Set(text.split('\n')).size).toBe(text.split('\n').length);
    expect(git(cwd, 'check-attr', 'merge', 'diff', 'eol', '--', 'a.prefab.json').stdout).toMatch(
      /merge: kiln\n.*diff: kiln\n.*eol: lf/,
    );
  });

  it('keeps LF in an autocrlf checkout, and writes markers of the size that the repository asks for', () => {
    const cwd = conflicting();
    fs.appendFileSync(join(cwd, '.git/info/attributes'), '*.scene conflict-marker-size=12\n');
    fs.rmSync(join(cwd, FILE));
    git(cwd, '-c', 'core.autocrlf=true', 'checkout', '.');
    expect(kiln(['fmt', '--check', FILE], { cwd }).status).toBe(0);
    git(cwd, 'merge', 'theirs');
    expect(
      read(cwd)
        .match(/^[<|=>]+/gm)!
        .map(({ length }) => length),
    ).toEqual([12, 12, 12, 12]);
    expect(writeDocument(readMarkers(read(cwd)).theirs)).toBe(textOf({ a: at(2) }));
  });
});

describe('when Kiln cannot merge', () => {
  function moved(cwd: string, path: string): void {
    const driver = git(cwd, 'config', 'merge.kiln.driver').stdout.trim();
    expect(driver).toContain(path);
    git(cwd, 'config', 'merge.kiln.driver', driver.replaceAll(path, `${path}.gone`).replace('try kiln', ':'));
  }

  it('because Node has moved, the one on the PATH runs it', () => {
    const cwd = divergedRepository(level({ a: {} }), level({ a: {}, x: {} }), level({ a: {}, y: {} }));
    moved(cwd, process.execPath);
    expect([git(cwd, 'merge', 'theirs').status, read(cwd)]).toEqual([0, textOf({ a: {}, x: {}, y: {} })]);
  });

  it('because Kiln has moved, the file shows the conflict', () => {
    const cwd = conflicting();
    moved(cwd, CLI);
    const { status, stderr } = git(cwd, 'merge', 'theirs');
    expect([status, stderr]).toEqual([1, expect.stringContaining(`Kiln did not run, so ${FILE} was merged`)]);
    const { ours, theirs } = readMarkers(read(cwd));
    expect([ours, theirs].map(writeDocument)).toEqual([1, 2].map((x) => textOf({ a: at(x) })));
  });

  it.each([false, true])('a side that git takes for binary is kept whole (Kiln moved: %s)', (gone) => {
    const cwd = divergedRepository(level({ a: at(0) }), level({ a: at(1) }), { [FILE]: 'THEIR\0WORK' });
    if (gone) moved(cwd, CLI);
    expect(git(cwd, 'merge', 'theirs').status).toBe(1);
    expect(read(cwd)).toBe(`<<<<<<< ours\n${textOf({ a: at(1) })}\n=======\nTHEIR\0WORK\n>>>>>>> theirs\n`);
  });
});

describe('without the driver', () => {
  it.each(['merge', 'diff3'])("D6: git's %s markers round two added entities resolve to both", (style) => {
    const [x, y] = [{ 'b-x1': at(1) }, { 'b-y2': at(2) }];
    const folder = divergedRepository(
      level({ a: {}, c: {} }),
      level({ a: {}, c: {}, ...x }),
      level({ a: {}, c: {}, ...y }),
      { driver: false },
    );
    expect(git(folder, '-c', `merge.conflictStyle=${style}`, 'merge', 'theirs').status).toBe(1);
    expect(() => readDocument(read(folder))).toThrow(/conflict marker/);
    const { document } = mergeDocuments(readMarkers(read(folder)), ({ suggested }) => suggested!);
    expect(writeDocument(document)).toBe(textOf({ a: {}, c: {}, ...x, ...y }));
  });
});

describe('kiln merge', () => {
  it('tells a prefab from a scene without an extension', () => {
    const cwd = temporaryFolder({
      base: asPrefab({ r: {} }),
      ours: asPrefab({ r: at(1) }),
      theirs: asPrefab({ r: { name: 'R' } }),
    });
    expect(kiln(['merge', 'base', 'ours', 'theirs'], { cwd }).status).toBe(0);
    expect(read(cwd, 'ours')).toBe(asPrefab({ r: { name: 'R', ...at(1) } }));
  });

  it('shows the conflict as git merge-file would when a side cannot be read', () => {
    const cwd = temporaryFolder({
      base: textOf({}),
      ours: textOf({ a: {} }),
      theirs: '{"format_version": 11}',
    });
    const byLine = git(cwd, 'merge-file', '--diff3', '--stdout', 'ours', 'base', 'theirs').stdout;
    const { status, stderr } = kiln(['merge', 'base', 'ours', 'theirs'], { cwd });
    expect([status, read(cwd, 'ours')]).toEqual([1, byLine]);
    expect(byLine).toMatch(/<<<<<<< ours[^]*"id": "a"[^]*=======[^]*"format_version": 11/);
    expect(stderr).toMatch(/^theirs:1:20: .*format version 11/);
  });
});
