// Runs one case in this process, inside a project that `writeProject` made: `NAME COUNT [ARGUMENT]`.
import type { Figures } from '../figures';
import { figuresLine } from '../process';
import { plainBake } from './bake';
import { bareLoop } from './bare-loop';
import { cave } from './cave';
import { edits, prefabReload, rebuilds, stroke } from './edits';
import { floor, newEditor, retained, runningEditor } from './files';
import { forestDrag } from './forest';
import { keystroke, sharedScript } from './keystrokes';
import { ruleStroke } from './rules';
import { fill, stall } from './stalls';
import { storage } from './storage';

const CASES = {
  bareLoop,
  cave,
  edits,
  fill,
  floor,
  forestDrag,
  keystroke,
  newEditor,
  plainBake,
  prefabReload,
  rebuilds,
  retained,
  ruleStroke,
  runningEditor,
  sharedScript,
  stall,
  storage,
  stroke,
};
export type CaseName = keyof typeof CASES;

const [name, count, argument] = process.argv.slice(2);
const run: (count: number, argument: string) => Figures | Promise<Figures> = CASES[name as CaseName];
console.log(figuresLine(JSON.stringify(await run(Number(count), argument))));
process.exit();
