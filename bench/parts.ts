import fs from 'node:fs';
import { join } from 'node:path';
import type { Figures } from './figures';
import { measureGodot } from './peers/godot';
import { Peer } from './peers/peer';
import { measureTiled } from './peers/tiled';
import { ratio, type Series } from './report';
import { seriesOf, type Suite } from './suite';

function measurePeer(
  suite: Suite,
  program: string,
  measure: (peer: Peer, size: number) => Figures,
): (Figures | undefined)[] {
  const peer = new Peer(program, join(suite.folder, 'peer'));
  const { version } = peer;
  console.log(
    version === undefined ? `Skipping ${program}, which is not installed.\n` : `${program}: ${version}\n`,
  );
  return suite.sizes.map((size) => (version === undefined ? undefined : measure(peer, size)));
}

export function filesPart(suite: Suite): void {
  const { report, runs } = suite;
  const { TILED = 'tiled', GODOT = 'godot3-server' } = process.env;
  const image = fs.readFileSync(join(suite.project(suite.sizes[0]), 'a.png'));
  const floor = suite.atEachSize('floor', { argument: 'indented.scene' });
  const [indented, canonical, distinct, instances] = ['indented', 'canonical', 'distinct', 'instances'].map(
    (name) => suite.atEachSize('opening', { argument: `${name}.scene` }),
  );
  const [unsynced, synced] = ['unsynced', 'synced'].map((argument) =>
    suite.atEachSize('saving', { argument }),
  );
  const tiled = measurePeer(suite, TILED, (peer, size) => measureTiled(peer, size, image, runs));
  // Godot takes seconds, so its figures vary little and three runs are enough.
  const [godot, godotInstances] = [false, true].map((linked) =>
    measurePeer(suite, GODOT, (peer, size) => measureGodot(peer, size, linked, Math.min(runs, 3))),
  );

  const open = {
    'JSON.parse': seriesOf(floor, 'parse'),
    Kiln: seriesOf(indented, 'open'),
    'Kiln, canonical text': seriesOf(canonical, 'open'),
    'Kiln, no two payloads alike': seriesOf(distinct, 'open'),
    Tiled: seriesOf(tiled, 'open'),
    Godot: seriesOf(godot, 'open'),
    'Kiln, instances of three entities': seriesOf(instances, 'open'),
    'Godot, instances of three entities': seriesOf(godotInstances, 'open'),
  };
  const save = {
    'JSON.stringify': seriesOf(floor, 'stringify'),
    Kiln: seriesOf(unsynced, 'all'),
    'Kiln, after one edit': seriesOf(unsynced, 'one'),
    'Kiln, with fsync and rename': seriesOf(synced, 'all'),
    'Kiln, after one edit, with fsync and rename': seriesOf(synced, 'one'),
    Tiled: seriesOf(tiled, 'save'),
    Godot: seriesOf(godot, 'save'),
  };
  const heap = {
    'parsed JSON, heap': seriesOf(floor, 'heap'),
    'Kiln, heap': seriesOf(indented, 'heap'),
    'Kiln, buffers': seriesOf(indented, 'buffers'),
  };
  report.table('open (ms)', open);
  report.table('save (ms)', save);
  report.table('memory once open (MB)', heap);

  const versus = (ours: Series, theirs: Series, size = 100_000): number | undefined =>
    ratio(suite.at(size, ours), suite.at(size, theirs));
  for (const [work, rows, json] of [
    ['open', open, open['JSON.parse']],
    ['save', save, save['JSON.stringify']],
  ] as const) {
    report.goal(`${work} 100,000, against JSON`, versus(rows.Kiln, json), 1.5);
    report.goal(`${work} 100,000, against Tiled`, versus(rows.Kiln, rows.Tiled), 1);
    report.goal(`${work} 100,000, against Godot`, versus(rows.Kiln, rows.Godot), 1);
  }
  report.goal(
    'save after one edit, against JSON',
    versus(save['Kiln, after one edit'], save['JSON.stringify']),
    0.5,
  );
  report.goal(
    'open 10,000 instances, against Godot',
    versus(seriesOf(instances, 'open'), seriesOf(godotInstances, 'open'), 10_000),
    1,
  );
  report.goal(
    'heap at 100,000, against parsed JSON',
    versus(heap['Kiln, heap'], heap['parsed JSON, heap']),
    3,
  );
}

export function editsPart(suite: Suite): void {
  const { report } = suite;
  const results = suite.atEachSize('edits', { runs: Math.min(suite.runs, 3) });
  const edits = Object.fromEntries(
    Object.keys(results[0]).map((name) => [name.replace('.undo', ', undone'), seriesOf(results, name)]),
  );
  const reload = seriesOf(suite.atEachSize('prefabReload', { runs: 1 }), 'reload');
  report.table('request to updated mirror (ms)', {
    ...edits,
    'prefab with 1,000 instances reloaded': reload,
  });
  const costs = Object.values(edits).flatMap(
    (series) => ratio(suite.at(100_000, series), suite.at(1000, series)) ?? [],
  );
  report.goal(
    'dearest edit or undo at 100,000, against 1,000',
    costs.length > 0 ? Math.max(...costs) : undefined,
    2,
  );
  report.goal('prefab read to 1,000 instances in the mirror', reload.at(-1), 100, 'ms');

  const [small, large] = [100, 1000].map((count) => suite.run('stroke', { count, runs: 1 }).stroke);
  report.list('ten-tile stroke to updated mirror (ms)', {
    'map of 100 × 100': small,
    'map of 1,000 × 1,000': large,
  });
  report.goal('stroke on 1,000 × 1,000 tiles, against 100 × 100', large / small, 2);

  for (const side of [1000, 4096]) {
    const { opening, filling } = suite.run('fill', { count: side, runs: 1 });
    report.list(`a map of ${side} × ${side}, with its mirror (ms)`, { open: opening, fill: filling });
    report.goal(`fill of ${side} × ${side} tiles, against opening them`, filling / opening, 0.5);
  }

  const [few, many] = [32, 512].map((count) => suite.run('ruleStroke', { count, runs: 1 }).stroke);
  report.list('ten-cell stroke under 50 rules to updated mirror (ms)', {
    'grid of 32 × 32': few,
    'grid of 512 × 512': many,
  });
  report.goal('stroke under 50 rules on 512 × 512, against 32 × 32', many / few, 1.5);

  const forest = suite.run('forestDrag', { count: 5000, runs: 1 });
  report.list('a forest of 5,000 that reads the scene (ms)', {
    'whole build': forest.build,
    'one step of dragging a house': forest.step,
  });
  report.goal('a step of the house, against a whole build', forest.step / forest.build, 0.5);
}

export function rebuildsPart(suite: Suite): void {
  const { early, late } = suite.run('rebuilds', { runs: 1 });
  suite.report.list('heap while rebuilding 1,000 entities (MB)', {
    'after 100 rebuilds': early,
    'after 1,100': late,
  });
  suite.report.goal('heap after 1,000 more rebuilds', late / early, 1.1);

  const { library, plain } = suite.run('cave', { count: 256, runs: 1 });
  suite.report.list('a cave of 256 × 256 (ms)', {
    'grid library, in the sandbox': library,
    'plain Node': plain,
  });
  suite.report.goal('cave by the grid library, against the same loops in plain Node', library / plain, 2);
}

export function storagePart(suite: Suite): void {
  const results = suite.atEachSize('storage', { runs: 1 });
  suite.report.table(
    'entity storage (ms)',
    Object.fromEntries(
      Object.keys(results[0]).map((name) => [name.replace('.', ': '), seriesOf(results, name)]),
    ),
  );
}
