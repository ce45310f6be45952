import fs from 'node:fs';
import { join } from 'node:path';
import type { Figures } from '../figures';
import { measureGodot } from '../peers/godot';
import { Peer } from '../peers/peer';
import { measureTiled } from '../peers/tiled';
import { ratio, type Series } from '../report';
import { seriesOf, type Suite } from '../suite';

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
