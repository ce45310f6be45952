import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readRules, withRule, writeRules } from '../../core/rules';
import { kiln } from '../support/cli';
import { temporaryFolder } from '../support/folders';
import { baked, grid, layer, project, RULES, ruleSet, stroke, TOPS } from './support';

it('bakes the bytes of the editor, merges rules for git, and validates them', async () => {
  const files = { [RULES]: ruleSet(TOPS) };
  const editor = await baked([grid('ground', ['....', '.##.']), layer('art', 'ground')], files);
  await editor.send('tiles.paint', stroke('ground', 'wall', [1, 0], [3, 0]));
  const base = readRules(files[RULES]);
  const cwd = temporaryFolder({
    ...project([], files),
    'kiln.json': '{ "format_version": 1 }',
    'level.scene': editor.text(),
    base: files[RULES],
    theirs: writeRules(withRule(base, 2, { tiles: ['99'] })),
  });
  expect(kiln(['bake', '--check', 'level.scene'], { cwd }).status).toBe(0);
  expect(kiln(['fmt', RULES], { cwd }).status).toBe(0);
  expect(fs.readFileSync(join(cwd, RULES), 'utf8')).toBe(writeRules(base));

  fs.writeFileSync(join(cwd, RULES), writeRules(withRule(base, 1, { chance: 0.5 })));
  expect(kiln(['merge', 'base', RULES, 'theirs', '--path', RULES], { cwd }).status).toBe(0);
  expect(readRules(fs.readFileSync(join(cwd, RULES))).groups[0].rules).toMatchObject([
    { chance: 0.5 },
    { tiles: ['99'] },
  ]);
  expect(kiln(['validate', RULES], { cwd }).stderr).toMatch(/art.rules:\d\d:\d+: .*the tile "99"/);
  const refused = kiln(['bake', 'level.scene'], { cwd });
  expect([refused.status, refused.stderr]).toEqual([
    1,
    expect.stringMatching(/art.rules:\d\d:\d+: .*the tile "99"/),
  ]);
  expect(fs.readFileSync(join(cwd, 'level.scene'), 'utf8')).toBe(editor.text());

  fs.writeFileSync(join(cwd, RULES), writeRules(withRule(base, 2, { pattern: [['lava']] })));
  const checked = kiln(['validate', '.'], { cwd });
  expect([checked.status, checked.stderr]).toEqual([
    1,
    expect.stringMatching(/art.rules:\d\d:\d+: .*the value "lava"/),
  ]);
});
