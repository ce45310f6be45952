import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as kiln from '../../core';
import { projectTypings } from '../../core/session/scripts/typings';
import released from '../../fixtures/release/exports.json';

/** Types do not exist at run time, and `kiln/pixi` needs a browser. The type checker sees that these resolve. */
function listedIn(...files: string[]): string[] {
  const source = files.map((file) => readFileSync(file, 'utf8')).join('');
  const lists = source.match(/^export (type )?\{[^}]*\}|^export (type|interface) \w+/gm);
  return lists.join().match(/\w+\b(?! as )/g);
}

test('`kiln` still exports every name of version 0.1', () => {
  expect(released.kiln.values.filter((name) => kiln[name] === undefined)).toEqual([]);
  const listed = listedIn('core/index.ts', 'core/deprecated.ts');
  expect(released.kiln.types.filter((name) => !listed.includes(name))).toEqual([]);
});

test('so does `kiln/pixi`', () => {
  const { values, types } = released['kiln/pixi'];
  const listed = listedIn('renderer/drawing/index.ts');
  expect([...values, ...types].filter((name) => !listed.includes(name))).toEqual([]);
});

test("and so do the scripts' typings", () => {
  const declared = projectTypings([], kiln.BUILT_IN_COMPONENTS).match(/(?<=^ {2}export \w+ )\w+/gm);
  expect(released.scripts.filter((name) => !declared.includes(name))).toEqual([]);
});
