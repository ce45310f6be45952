import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fromRoot } from '../../scripts/root';
import { kiln, type CliResult } from '../support/cli';
import { temporaryFolder, type FileTree } from '../support/folders';
import { ART, cells, layer, map, MAPS, PLAIN } from './maps';

const SAMPLES = fromRoot('../shared/samples/tiled');
const using = (image: string): string => map(PLAIN.replace('plain.png', image) + layer('A', cells([1])));

/** A project in `game`, and beside it whatever else `files` holds. */
function setUp(files: FileTree): {
  top: string;
  run: (...args: string[]) => CliResult;
  list: () => string[];
} {
  const top = temporaryFolder({ 'game/kiln.json': '{"format_version": 1}', ...files });
  return {
    top,
    run: (...args) => kiln(args, { cwd: join(top, 'game') }),
    list: () => (fs.readdirSync(top, { recursive: true }) as string[]).sort(),
  };
}

describe('kiln import', () => {
  it('copies images in once, and replaces a scene only when told to', () => {
    const { top, run, list } = setUp({
      'old/maps/a.tmx': using('..\\Art\\plain.png'),
      'old/art/plain.png': ART['plain.png'],
    });
    const command = ['import', '../old/maps/a.tmx', '--out', 'levels/a.scene'];
    expect(run(...command)).toMatchObject({ status: 0, stderr: '' });
    expect(fs.readdirSync(join(top, 'game/levels/art'))).toEqual(['plain.png', 'plain.sheet']);
    const files = list();
    fs.writeFileSync(join(top, 'game/levels/a.scene'), 'mine');
    expect(run(...command)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--force') as string,
    });
    expect(fs.readFileSync(join(top, 'game/levels/a.scene'), 'utf8')).toBe('mine');
    expect(run(...command, '--force').status).toBe(0);
    expect(list()).toEqual(files);
    expect(run('validate', '.')).toMatchObject({ status: 0, stderr: '' });
  });

  it('prints notes as warnings, a refusal as an error, and tells a wrong call apart', () => {
    const { run, list } = setUp({
      'game/a.tmx': map('<sparkle/>'),
      'game/b.tmx': map(PLAIN + layer('A', [1])),
      'game/plain.png': ART['plain.png'],
    });
    const before = list();
    expect(run('import', 'b.tmx', '--out', 'new/b.scene')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^b\.tmx:4:\d+: The layer holds 1 cells/) as string,
    });
    expect(run('import', 'gone.tmx', '--out', 'b.scene').status).toBe(1);
    expect(run('import', 'a.tmx', '--out', 'a.txt').status).toBe(2);
    expect(list()).toEqual(before);
    expect(run('import', 'a.tmx', '--out', 'a.scene')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^a\.tmx:2:1: warning: .*sparkle/) as string,
    });
  });

  it('reads nothing beyond the project or the surroundings of the map, unless allowed to', () => {
    const { top, run, list } = setUp({
      'private/photo.png': ART['plain.png'],
      'game/up.tmx': using('../private/photo.png'),
      'game/linked.tmx': using('link.png'),
      'downloads/pack/maps/far.tmx': using('../../../private/photo.png'),
    });
    fs.symlinkSync(join(top, 'private/photo.png'), join(top, 'game/link.png'));
    fs.writeFileSync(join(top, 'game/absolute.tmx'), using(join(top, 'private/photo.png')));
    const before = list();
    for (const name of ['up.tmx', 'linked.tmx', 'absolute.tmx', '../downloads/pack/maps/far.tmx'])
      expect(run('import', name, '--out', 'a.scene')).toMatchObject({
        status: 1,
        stderr: expect.stringContaining('--allow') as string,
      });
    expect(list()).toEqual(before);
    expect(run('import', 'up.tmx', '--out', 'a.scene', '--allow', '../private').status).toBe(0);
    expect(list()).toContain(join('game/art/photo.png'));
  });

  it('copies only images, and writes through no link that leaves the project', () => {
    const { top, run, list } = setUp({
      'old/a.tmx': using('plain.png'),
      'old/plain.png': ART['plain.png'],
      'old/b.tmx': using('key.png'),
      'old/key.png': 'not a picture '.repeat(9),
      'elsewhere/keep': '',
    });
    expect(run('import', '../old/b.tmx', '--out', 'b.scene').stderr).toContain('was not copied');
    fs.symlinkSync(join(top, 'elsewhere'), join(top, 'game/art'));
    const before = list();
    expect(run('import', '../old/a.tmx', '--out', 'a.scene')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('outside the project') as string,
    });
    expect(list()).toEqual(before);
  });

  it('makes valid scenes of our own maps', () => {
    const maps = Object.entries(MAPS).map(([name, text]) => [`old/${name}.tmx`, text] as const);
    const { run } = setUp(
      Object.fromEntries([
        ...maps,
        ...Object.entries(ART).map(([name, bytes]) => [`old/${name}`, bytes] as const),
      ]),
    );
    for (const name of ['tilesets', 'overlaps', 'groups', 'objects'])
      expect(run('import', `../old/${name}.tmx`, '--out', `${name}.scene`).status).toBe(0);
    expect(run('validate', '.')).toMatchObject({ status: 0, stderr: '' });
  });

  it('makes valid scenes of the samples', (test) => {
    test.skip(!fs.existsSync(SAMPLES), 'The Tiled samples are not in ../shared.');
    const { run } = setUp({});
    const maps = (fs.readdirSync(SAMPLES, { recursive: true }) as string[]).filter((path) =>
      path.endsWith('.tmx'),
    );
    expect(
      maps.map((path, index) => run('import', join(SAMPLES, path), '--out', `${index}.scene`).status),
    ).toEqual([0, 0, 0, 0, 0, 0]);
    expect(run('validate', '.')).toMatchObject({ status: 0, stderr: '' });
  });
});
