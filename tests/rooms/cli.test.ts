import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ART, cells, layer, map, PLAIN } from '../import/maps';
import { kiln } from '../support/cli';
import { temporaryFolder, writeTree } from '../support/folders';
import { divergedRepository, git } from '../support/git';
import { GAME, room, thing, worldMap } from './support';

test('bake, fmt, export and validate take a world map, and reach its rooms', () => {
  const cwd = temporaryFolder();
  const builder = { components: { 'kiln.builder': { source: 'row.ts' } } };
  writeTree(cwd, {
    ...GAME,
    'kiln.json': '{"format_version": 1}',
    'row.ts':
      'import { defineBuilder } from "kiln";\nexport default defineBuilder({ build({ spawn }) { spawn("post", {}); } });',
    'yard.scene': room([thing('row', builder)]),
    'world.worldmap': worldMap({ cave: [10, 0], hall: [0, 0], yard: [5, 3] }, { start: 'yard' }),
  });
  const read = (file: string) => fs.readFileSync(join(cwd, file), 'utf8');
  expect(kiln(['bake', 'world.worldmap'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  expect(read('yard.scene')).toContain('"buildKey": "post"');
  expect(kiln(['fmt', 'world.worldmap'], { cwd }).stdout).toBe('cave.scene\nhall.scene\n');

  const out = temporaryFolder();
  expect(kiln(['export', 'world.worldmap', '--out', out, '--web'], { cwd }).status).toBe(0);
  expect(fs.readdirSync(out)).toEqual(
    expect.arrayContaining(['world.worldmap', 'cave.scene', 'hall.scene', 'yard.scene']),
  );
  expect(fs.readFileSync(join(out, 'kiln-game.js'), 'utf8')).toContain('"scene":"yard.scene"');

  writeTree(cwd, { 'cave.scene': room() });
  fs.rmSync(join(cwd, 'row.ts'));
  const { stderr } = kiln(['validate', 'world.worldmap'], { cwd });
  expect(stderr).toMatch(/world.worldmap:\d+.*"hall" and "yard" overlap/);
  expect(stderr).toMatch(/hall.scene:\d+.*cave.scene has no entity "door"/);
  fs.rmSync(join(cwd, 'cave.scene'));
  expect(kiln(['fmt', 'world.worldmap'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/world.worldmap:\d+.*"cave.scene", which is missing/),
  });
});

test('import writes a world map with its rooms beside it', () => {
  const [cwd, out] = [temporaryFolder(), temporaryFolder()];
  const tmx = map(PLAIN + layer('Ground', cells([1, 2])));
  const patterns = [{ regexp: '(\\d)-(\\d)', multiplierX: 128, multiplierY: 96 }];
  writeTree(cwd, { ...ART, '0-0.tmx': tmx, '1-0.tmx': tmx, 'a.world': JSON.stringify({ patterns }) });
  expect(kiln(['import', 'a.world', '--out', join(out, 'a.worldmap')], { cwd })).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(fs.readdirSync(out).filter((name) => name.includes('.'))).toEqual([
    '0-0.scene',
    '1-0.scene',
    'a.worldmap',
  ]);
  expect(kiln(['validate', 'a.worldmap'], { cwd: out })).toMatchObject({ status: 0, stderr: '' });
});

test('git merges a world map room by room', () => {
  const [base, ours, theirs] = [
    { a: [0, 0], b: [10, 0] },
    { a: [0, 6], b: [10, 0], c: [20, 0] },
    { a: [0, 0, 1], d: [30, 0] },
  ].map((places) => ({ 'w.worldmap': worldMap(places) }));
  const folder = divergedRepository(base, ours, theirs);
  expect(git(folder, 'merge', 'theirs').status).toBe(0);
  expect(fs.readFileSync(join(folder, 'w.worldmap'), 'utf8')).toBe(
    worldMap({ a: [0, 6, 1], c: [20, 0], d: [30, 0] }),
  );
});
