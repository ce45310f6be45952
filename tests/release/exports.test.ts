import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as kiln from '../../core';
import released from '../../fixtures/release/exports.json';

test('`kiln` still exports every name of version 0.1', () => {
  expect(released.kiln.values.filter((name) => kiln[name] === undefined)).toEqual([]);
  const source = ['core/index.ts', 'core/deprecated.ts'].map((file) => readFileSync(file, 'utf8')).join('');
  const exported = source.match(/^export type (\{[^}]*\}|\w+)|^export interface \w+/gm).join(' ');
  expect(released.kiln.types.filter((name) => !new RegExp(`\\b${name}\\b`).test(exported))).toEqual([]);
});
