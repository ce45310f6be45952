import fs from 'node:fs';
import { join } from 'node:path';
import type { Figures } from '../figures';
import { measureGodot } from '../peers/godot';
import { Peer, type Workload } from '../peers/peer';
import { measureTiled } from '../peers/tiled';
import { ratio, type Series } from '../report';
import { EARLIER_LEVELS, groupsOf, levelText } from '../scenes';
import { seriesOf, type Suite } from '../suite';

function findPeer(suite: Suite, program: string): Peer | undefined {
  const peer = new Peer(program, join(suite.folder, 'peer'));
  const { version } = peer;
  console.log(
    version === undefined ? `Skipping ${program}, which is not installed.\n` : `${program}: ${version}\n`,
  );
  return version === undefined ? undefined : peer;
}

/** Every editor's figures at one size, by the name of its row. */
function measureAt(
  suite: Suite,
  size: number,
  tiled?: Peer,
  godot?: Peer,
): Record<string, Figures | undefined> {
  const project = suite.project(size);
  for (const { name, groups } of EARLIER_LEVELS)
    fs.writeFileSync(join(project, `${name}.scene`), levelText(groups));
  const image = fs.readFileSync(join(project, 'a.png'));
  const level = { name: 'level', groups: groupsOf(size) };
  // Work that takes seconds varies little, so the rows beside the headline are then run once.
  const few = size < 100_000 ? Math.min(suite.runs, 3) : 1;
  // Work that takes a few milliseconds varies much.
  const runs = size <= 1000 ? 3 * suite.runs : suite.runs;
  const running: Workload = { levels: [...EARLIER_LEVELS, level], runs };
  const plain = { size, argument: 'canonical.scene' };
  return {
    Kiln: suite.run('runningEditor', { ...plain, runs }),
    Tiled: tiled && measureTiled(tiled, running, image),
    Godot: godot && measureGodot(godot, { ...running, runs: few }, false),
    JSON: suite.run('floor', { ...plain, runs: few }),
    'Kiln, first file': suite.run('newEditor', { ...plain, runs: few }),
    'Tiled, first file': tiled && measureTiled(tiled, { levels: [level], runs: few }, image),
    'Kiln, instances of three': suite.run('runningEditor', { size, argument: 'instances.scene', runs: few }),
    'Godot, instances of three': godot && measureGodot(godot, { ...running, runs: few }, true),
  };
}

/** Opening and saving canonical text with distinct payloads. Every save is synced, but for Godot's, which cannot be. */
export function filesPart(suite: Suite): void {
  const { report } = suite;
  const { TILED = 'tiled', GODOT = 'godot3-server' } = process.env;
  const peers = [TILED, GODOT].map((program) => findPeer(suite, program));
  const results = suite.sizes.map((size) => measureAt(suite, size, ...peers));
  const row = (editor: string, figure: string): Series =>
    seriesOf(
      results.map((editors) => editors[editor]),
      figure,
    );
  const rows = (figure: string): Record<string, Series> =>
    Object.fromEntries(Object.keys(results[0]).map((editor) => [editor, row(editor, figure)]));

  report.table('open (ms)', { ...rows('open'), "Kiln, then the window's copy": row('Kiln', 'mirror') });
  report.table('save (ms)', { ...rows('save'), 'Kiln, after one edit': row('Kiln', 'resave') });
  const retained = suite.atEachSize('retained', { argument: 'canonical.scene', runs: 1 });
  const memory = {
    'Kiln, once open': seriesOf(retained, 'open'),
    'Kiln, once saved': seriesOf(retained, 'save'),
    'Kiln, with an undo step that moves everything': seriesOf(retained, 'moved'),
    'Kiln, with that step saved': seriesOf(retained, 'movedAndSaved'),
    JSON: row('JSON', 'retained'),
  };
  report.table('memory, buffers included (MB)', memory);

  const goal = (
    work: string,
    figure: string,
    size: number,
    other: string,
    limit: number,
    ours = 'Kiln',
  ): void => {
    const [a, b] = [ours, other].map((editor) => suite.at(size, row(editor, figure)));
    report.goal(`${work} ${size.toLocaleString('en')}, against ${other}`, ratio(a, b), limit);
  };
  for (const [work, atLargest] of Object.entries({ open: 0.5, save: 0.4 })) {
    goal(work, work, 1000, 'Tiled', 1);
    goal(work, work, 10_000, 'Tiled', 1);
    goal(work, work, 100_000, 'Tiled', atLargest);
    goal(work, work, 100_000, 'Godot', 1);
  }
  goal('open', 'open', 10_000, 'Godot, instances of three', 1, 'Kiln, instances of three');
  for (const state of ['once open', 'once saved'] as const) {
    const [ours, parsed] = [memory[`Kiln, ${state}`], memory.JSON].map((series) => suite.at(100_000, series));
    report.goal(`memory at 100,000 ${state}, against the parsed JSON`, ratio(ours, parsed), 1.5);
  }
}
