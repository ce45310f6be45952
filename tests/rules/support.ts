import { expect } from 'vitest';
import { gridOf, readCellValue } from '../../core/fields';
import { encodePng } from '../../core/sheet/png';
import { TestEditor } from '../support/editor';

export const RULES = 'art.rules';

export function ruleSet(rules: object[], rest: object = {}): string {
  const numbered = rules.map((rule, index) => ({ id: index + 1, ...rule }));
  const groups = [{ id: 1, name: 'Main', rules: numbered }];
  return JSON.stringify(
    { format_version: 1, texture: 'tiles.png', cell_pixels: [4, 4], groups, ...rest },
    null,
    2,
  );
}

/** Rows of terms, in which a full stop ignores its cell. */
export const pattern = (...rows: string[]) =>
  rows.map((row) => row.split(' ').map((term) => (term === '.' ? '' : term)));

export const TOPS = [
  { pattern: pattern('. !wall .', '. wall .', '. . .'), outside: '', tiles: ['1'] },
  { pattern: pattern('wall'), tiles: ['0'] },
];

export function grid(id: string, rows: string[]): object {
  const values = { wall: { solid: true }, water: {} };
  return {
    id,
    name: id,
    components: { 'kiln.grid': { values, legend: { '#': 'wall', '~': 'water' }, rows } },
  };
}

export function layer(id: string, parent: string | undefined, source = RULES, params: object = {}): object {
  return { id, name: id, parent, components: { 'kiln.builder': { source, seed: 7, params } } };
}

export function project(entities: object[], files: Record<string, string>) {
  return {
    'level.scene': JSON.stringify({ format_version: 10, metadata: {}, entities }),
    'tiles.png': encodePng({ width: 16, height: 16, data: new Uint8Array(1024) }),
    'tiles.sheet': '{ "format_version": 1, "grid": { "columns": 4, "rows": 4 } }',
    ...files,
  };
}

/** All problems but those of pins that wait for a sprite to come back. */
export const troubles = (editor: TestEditor) => editor.problems.replace(/.* waits, since .*\n?/g, '');

export async function baked(entities: object[], files: Record<string, string>): Promise<TestEditor> {
  const editor = TestEditor.with(project(entities, files));
  await editor.send('builders.rebuild');
  expect(troubles(editor)).toBe('');
  await editor.save();
  return editor;
}

/** From one cell to another, counted from the world's origin. No name erases. */
export function stroke(entity: string, name: string | undefined, from: number[], to = from, shape = 'path') {
  const [origin, end] = [from, to].map(([column, row]) => [column + 0.5, -row - 0.5, 0]);
  const ink = name
    ? { kind: 'stamp', stamp: { columns: 1, rows: 1, tiles: [{ frame: name, flips: 0 }] } }
    : { kind: 'erase' };
  return { entity, label: 'Paint', shape, origin, points: [origin, end], ink, terrains: [] };
}

export const baseMap = (editor: TestEditor, id = 'art') =>
  editor.childrenOf(id).find(({ name }) => name === 'Tiles 01a');

/** A row of text for each row of a layer: each cell's frames from back to front, or a full stop. */
export function picture(editor: TestEditor, id = 'art'): string[] {
  const grids = editor
    .childrenOf(id)
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .flatMap(({ components }) => gridOf(components) ?? []);
  const [{ left, top, right, bottom }] = grids;
  const cell = (column, row) =>
    grids.flatMap((map) => readCellValue(map.at(column, row) ?? '')?.name ?? []).join('+');
  return Array.from({ length: bottom - top }, (_, row) =>
    Array.from({ length: right - left }, (_, column) => cell(left + column, top + row) || '.').join(' '),
  );
}

export const stateOf = (editor: TestEditor, id = 'art') =>
  editor.last('builders.status').targets.find((target) => target.id === id).state;
