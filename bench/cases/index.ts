// Runs one case in this process, inside a project that `writeProject` made: `NAME COUNT [ARGUMENT]`.
import type { Figures } from '../figures';
import { figuresLine } from '../process';
import { cave } from './cave';
import { edits, prefabReload, rebuilds, stroke } from './edits';
import { floor, newEditor, retained, runningEditor } from './files';
import { forestDrag } from './forest';
import { ruleStroke } from './rules';
import { fill, stall } from './stalls';
import { storage } from './storage';

const CASES = {
  cave,
  edits,
  fill,
  floor,
  forestDrag,
  newEditor,
  prefabReload,
  rebuilds,
  retained,
  ruleStroke,
  runningEditor,
  stall,
  storage,
  stroke,
};
export type CaseName = keyof typeof CASES;

const [name, count, argument] = process.argv.slice(2);
const run: (count: number, argument: string) => Figures | Promise<Figures> = CASES[name as CaseName];
console.log(figuresLine(JSON.stringify(await run(Number(count), argument))));
process.exit();
