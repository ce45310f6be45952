import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import { layers } from '../../scripts/lint/layers.js';

function objections(file, source) {
  const config = {
    files: ['**/*.ts'],
    plugins: { kiln: { rules: { layers } } },
    rules: { 'kiln/layers': 2 },
  };
  return new Linter()
    .verify(`import '${source}';`, config, `${process.cwd()}/renderer/${file}`)
    .map(({ message }) => message);
}

test.each([
  ['kit/a.ts', '../shell/app', 'kit lies below shell/app.'],
  ['drawing/a.ts', '../kit', 'side by side'],
  ['shell/app/a.ts', '../workbench/menus', 'shell/app lies below shell/workbench.'],
  ['shell/fields/a.ts', '../../features/assets/store', 'shell/fields lies below features/assets.'],
  ['features/tiles/a.ts', '../viewport/stage', 'side by side'],
  ['player/a.ts', '../kit', 'only drawing'],
  ['shell/attic/a.ts', '../app', 'Give renderer/shell/attic a place'],
  ['features/tiles/a.ts', '../../../electron/main', 'may not import electron'],
])('%s may not import %s', (file, source, message) => {
  expect(objections(file, source)).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['features/viewport/tools/a.ts', '../stage'],
  ['features/tiles/a.ts', '../../shell/workbench/menus'],
  ['shell/fields/a.ts', '../app'],
  ['player/a.ts', '../drawing'],
  ['kit/a.ts', '../../core/base/same'],
])('%s may import %s', (file, source) => {
  expect(objections(file, source)).toEqual([]);
});
