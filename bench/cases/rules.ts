import { encodeValues } from '../../core/fields';
import { MemoryFiles } from '../../core/project';
import { RULE_LAYOUTS, rulesFromLayout, writeRules, type NewRule } from '../../core/rules';
import { createSession } from '../../core/session';
import { check, sample, timed, type Figures } from '../figures';
import { attachMirror, open } from './project';

const STROKES = 600;

/** The 47 tiles of a blob, under three rules that stack: tufts, a stamp, and pebbles that lie off the grid. */
function fiftyRules(): string {
  const layout = RULE_LAYOUTS.find(({ columns }) => columns === 7)!;
  const blob = rulesFromLayout(layout, { kind: 'value', name: 'wall' }, '', (column, row) =>
    String(row * 7 + column),
  );
  const onGround = [
    ['', '', ''],
    ['', '!*', ''],
    ['', 'wall', ''],
  ];
  const decoration: NewRule[] = [
    { pattern: [['wall']], tiles: ['53'], chance: 0.02, jitter_x: [-3, 3], stack: true },
    { pattern: onGround, tiles: ['49', '50'], chance: 0.5, flip_x: true, stack: true },
    { pattern: onGround, tiles: [[['51'], ['52']]], chance: 0.2, pivot: [0, 1], stack: true },
  ];
  const rules = [...decoration, ...blob].map((rule, id) => ({ ...rule, id }));
  check(rules.length === 50, 'there are 50 rules');
  return writeRules({
    format_version: 1,
    texture: 'a.png',
    cell_pixels: [8, 8],
    groups: [{ id: 1, name: 'All', rules }],
  });
}

/** A stroke of ten cells with its tiles, on a square grid of `side` cells that is half wall. */
export async function ruleStroke(side: number): Promise<Figures> {
  const cells = encodeValues(side, side, (column, row) =>
    ((column >> 2) + (row >> 1)) % 2 ? 'wall' : undefined,
  );
  const entities = [
    { id: 'grid', components: { 'kiln.grid': { values: { wall: {} }, ...cells } } },
    { id: 'art', parent: 'grid', components: { 'kiln.builder': { source: 'a.rules' } } },
  ];
  const session = createSession(
    new MemoryFiles({
      'a.scene': JSON.stringify({ format_version: 10, entities }),
      'a.rules': fiftyRules(),
      'a.png': '',
      'a.sheet': '{ "format_version": 1, "grid": { "columns": 8, "rows": 8 } }',
    }),
  );
  const { id: document } = await open(session, 'a.scene');
  const bake = await timed(() => session.request('builders.rebuild', { document }));
  attachMirror(session);
  const wall = {
    kind: 'stamp',
    stamp: { columns: 1, rows: 1, tiles: [{ frame: 'wall', flips: 0 }] },
  } as const;
  const stroke = await sample(STROKES, (count) => {
    // Each of 24 places, all over the grid, is painted and erased in turn.
    const [across, down] = [(count * 7) % 24, count % 24].map((step) => step / 24);
    const [x, y] = [Math.floor(across * (side - 10)) + 0.5, -Math.floor(down * side) - 0.5];
    const points = [
      [x, y, 0],
      [x + 9, y, 0],
    ] as const;
    const ink = Math.floor(count / 24) % 2 ? ({ kind: 'erase' } as const) : wall;
    const request = {
      document,
      entity: 'grid',
      label: 'Paint',
      shape: 'path',
      origin: points[0],
      points,
      ink,
      terrains: [],
    } as const;
    return timed(async () => {
      await session.request('tiles.paint', request);
      await session.builders.settled();
    });
  });
  const { history, world } = session.active!;
  const { state } = history;
  await session.request('builders.rebuild', { document });
  check(world.size > 4 && history.state === state, 'the strokes gave what a fresh bake does');
  return { stroke, bake };
}
