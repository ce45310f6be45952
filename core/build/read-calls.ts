/** Reads the calls that `guest/recorder.ts` wrote, or that a builder forged. `calls.ts` then checks them. */
import { setKey, type Json } from '../json/value';
import { ABSENT, CALL_ROW, NUMBER_ROW, TEXT_ROW, type CallLists } from './guest/call-wire';
import type { SandboxOutput } from './sandbox';

export type TakeCall = (name: string, options: Json, prefab: Json | undefined) => void;

export class Calls {
  private readonly lines: string[];
  private readonly lists: CallLists;

  constructor(private readonly output: SandboxOutput) {
    this.lines = output.text.split('\n');
    this.lists = JSON.parse(this.lines.pop()!) as CallLists;
  }

  /** One for each call, empty where it was not taken. */
  get stacks(): string[] {
    const { names, sites, stacks } = this.lists;
    const byCall = new Array<string>(names.length).fill('');
    for (const [call, stack] of sites) if (call in byCall) byCall[call] = String(stacks[stack]);
    return byCall;
  }

  /**
   * Calls that gave equal values get the same ones. A value costs the sandbox nothing to repeat, so this stops, and
   * answers false, once they would come to more than `mostText` if each were written out.
   */
  each(mostText: number, take: TakeCall): boolean {
    const { lines, lists, output } = this;
    const { rows } = output;
    const values = new Array<Json | undefined>(lines.length);
    let text = 0;
    const valueAt = (at: number): Json => {
      const line = lines[rows[at]];
      text += line.length;
      return (values[rows[at]] ??= JSON.parse(line) as Json);
    };
    // The options of a call that threw stay at the bottom, and a getter's own calls come and go on top.
    const keys: string[] = [];
    const given: Json[] = [];
    let top = 0;
    for (let at = 0, call = 0; at < rows.length && text <= mostText;) {
      const kind = rows[at];
      if (kind === TEXT_ROW || kind === NUMBER_ROW) {
        keys[top] = String(valueAt(at + 1));
        // Adding 0 takes away the sign of -0, as JSON does.
        given[top++] = kind === TEXT_ROW ? valueAt(at + 2) : rows[at + 2] + 0;
        at += 3;
        continue;
      }
      const options: Record<string, Json> = {};
      const end = top;
      top -= Math.min(top, rows[at + 1] >>> 0);
      for (let index = top; index < end; index++) setKey(options, keys[index], given[index]);
      const prefab = rows[at + 2] < 0 ? undefined : valueAt(at + 2);
      if (rows[at + 3] >= 0) options.components = valueAt(at + 3);
      if (!Object.is(rows[at + 4], ABSENT))
        options.position = [rows[at + 4] + 0, rows[at + 5] + 0, rows[at + 6] + 0];
      take(lists.names[call++] as string, kind === CALL_ROW ? options : options.components, prefab);
      at += 7;
    }
    return text <= mostText;
  }
}
