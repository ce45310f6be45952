/** Reads the calls that `guest/recorder.ts` wrote, or that a builder forged. `calls.ts` then checks them. */
import { SMALL_ITEMS, type Steps } from '../base/steps';
import { setKey, type Json } from '../json/value';
import {
  ABSENT,
  CALL_ROW,
  needsOf,
  NUMBER_ROW,
  ODD_CALL_ROW,
  TEXT_ROW,
  type CallLists,
} from './guest/call-wire';
import type { SandboxOutput } from './sandbox';

/** `components` is the line that holds that option, or -1 if it is among `options` or absent. */
type TakeCall = (name: string, options: Json, components: number, prefab: Json | undefined) => void;

type TextCall = [stack: number, name: Json, options: Json, prefab?: Json];

function fromText(text: string): SandboxOutput {
  const { stacks, calls } = JSON.parse(text) as { stacks: string[]; calls: TextCall[] };
  const lines: string[] = [];
  const lineOf = (value: unknown): number => lines.push(JSON.stringify(value)) - 1;
  const rows = calls.flatMap(([, , options, prefab]) => {
    return [
      ODD_CALL_ROW,
      0,
      prefab === undefined ? -1 : lineOf(prefab),
      lineOf(options),
      ABSENT,
      ABSENT,
      ABSENT,
    ];
  });
  const sites = calls.map(([stack], call) => [call, stack] as const);
  lineOf({ names: calls.map(([, name]) => name), stacks, sites } satisfies CallLists);
  return { text: lines.join('\n'), rows: Float64Array.from(rows) };
}

export class Calls {
  readonly lines: string[];
  private readonly output: SandboxOutput;
  private readonly lists: CallLists;
  private readonly values: (Json | undefined)[];

  /** A value costs the sandbox nothing to repeat, so `mostText` limits what they would come to, each written out. */
  constructor(
    output: SandboxOutput | string,
    private readonly mostText: number,
  ) {
    this.output = typeof output === 'string' ? fromText(output) : output;
    this.lines = this.output.text.split('\n');
    this.lists = JSON.parse(this.lines.pop()!) as CallLists;
    this.values = new Array<undefined>(this.lines.length);
  }

  /** One for each call, empty where it was not taken. */
  get stacks(): string[] {
    const { names, sites, stacks } = this.lists;
    const byCall = new Array<string>(names.length).fill('');
    for (const [call, stack] of sites) if (call in byCall) byCall[call] = String(stacks[stack]);
    return byCall;
  }

  /** Whether the sandbox had nothing to find in any value. */
  get isPlain(): boolean {
    const { text } = this.output;
    return needsOf(text.slice(0, text.lastIndexOf('\n') + 1)) === 0 && !this.lines.includes('{}');
  }

  valueOn(line: number): Json {
    return (this.values[line] ??= JSON.parse(this.lines[line]) as Json);
  }

  /** Answers false if it stopped at `mostText`. */
  *each(take: TakeCall): Steps<boolean> {
    const { lines, lists, mostText } = this;
    const { rows } = this.output;
    let text = 0;
    const lineAt = (at: number): number => {
      const line = rows[at] | 0;
      if (line >= 0) text += lines[line].length;
      return line;
    };
    // The options of a call that threw stay at the bottom, and a getter's own calls come and go on top.
    const keys: string[] = [];
    const given: Json[] = [];
    let top = 0;
    for (let at = 0, call = 0; at < rows.length && text <= mostText;) {
      const kind = rows[at];
      if (kind === TEXT_ROW || kind === NUMBER_ROW) {
        keys[top] = String(this.valueOn(lineAt(at + 1)));
        // Adding 0 takes away the sign of -0, as JSON does.
        given[top++] = kind === TEXT_ROW ? this.valueOn(lineAt(at + 2)) : rows[at + 2] + 0;
        at += 3;
        continue;
      }
      const options: Record<string, Json> = {};
      const end = top;
      top -= Math.min(top, rows[at + 1] >>> 0);
      for (let index = top; index < end; index++) setKey(options, keys[index], given[index]);
      if (!Number.isNaN(rows[at + 4]))
        options.position = [rows[at + 4] + 0, rows[at + 5] + 0, rows[at + 6] + 0];
      const name = lists.names[call++] as string;
      const prefab = rows[at + 2] < 0 ? undefined : this.valueOn(lineAt(at + 2));
      if (kind === CALL_ROW) take(name, options, lineAt(at + 3), prefab);
      else take(name, this.valueOn(lineAt(at + 3)), -1, prefab);
      at += 7;
      if (call % SMALL_ITEMS === 0) yield;
    }
    return text <= mostText;
  }
}
