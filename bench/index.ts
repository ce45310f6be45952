// npm run bench -- [PART…] [--sizes 1000,10000,100000] [--runs 5]
import fs from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { livePart } from './app/live';
import { dragAllPart } from './app/drag-all';
import { launchPart } from './app/launch';
import { framesPart } from './app/viewport';
import { worldMapPart } from './app/world-map';
import { rebuildsPart } from './parts/builds';
import { editsPart } from './parts/edits';
import { filesPart } from './parts/files';
import { stallsPart } from './parts/stalls';
import { storagePart } from './parts/storage';
import { Suite } from './suite';

const PARTS = new Map<string, (suite: Suite) => void | Promise<void>>([
  ['files', filesPart],
  ['edits', editsPart],
  ['rebuilds', rebuildsPart],
  ['stalls', stallsPart],
  ['storage', storagePart],
  ['launch', launchPart],
  ['frames', framesPart],
  ['dragall', dragAllPart],
  ['live', livePart],
  ['worldmap', worldMapPart],
]);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '1000,10000,100000' },
    runs: { type: 'string', default: '5' },
  },
});
const [runs, ...sizes] = [values.runs, ...values.sizes.split(',')].map(Number);
const parts = positionals.length > 0 ? positionals : [...PARTS.keys()];
if (!parts.every((part) => PARTS.has(part)) || ![runs, ...sizes].every((n) => Number.isInteger(n) && n > 0)) {
  console.error(`Usage: npm run bench -- [${[...PARTS.keys()].join(' ')}] [--sizes 1000,10000] [--runs 5]`);
  process.exit(2);
}

const suite = new Suite(fs.mkdtempSync(join(os.tmpdir(), 'kiln-bench-')), sizes, runs);
// Added when all else is done, so that it runs after any app has been ended.
const cleanUp = (): void => fs.rmSync(suite.folder, { recursive: true, force: true, maxRetries: 5 });
try {
  console.log(`${os.cpus().length} cores of ${os.cpus()[0].model}, Node ${process.version}\n`);
  await suite.prepare();
  for (const part of parts) await PARTS.get(part)!(suite);
  suite.report.finish();
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
process.once('exit', cleanUp).exit();
