// A cave of `side` by `side` cells: seeded noise, five cellular passes, the largest hollow kept, and its tiles as JSON.
import { ScriptCompiler } from '../../core/build';
import { appPath } from '../../electron/paths';
import { createSandbox } from '../../electron/sandbox';
import { check, median, timed, type Figures } from '../figures';

const ROUNDS = 25;

const builder = (side: number): string => `import { createGrid, defineBuilder } from 'kiln';
export default defineBuilder({ build({ spawn }) {
  const cave = createGrid(${side}, ${side}).sprinkle(1, 0.45).step({ alive: 1, dead: 0, passes: 5 });
  cave.floodFill(cave.regions(0)[0].first, 2);
  const map = cave.toTilemap({ texture: 'cave.png' }, (value) => (value === 2 ? null : 'rock'));
  spawn('cave', { components: { 'sindri.tilemap': map } });
} });`;

function plainCave(side: number, seed: number): string {
  let cells = new Uint8Array(side * side);
  for (let at = 0; at < cells.length; at++) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    cells[at] = seed / 2 ** 32 < 0.45 ? 1 : 0;
  }
  for (let pass = 0; pass < 5; pass++) {
    const next = new Uint8Array(cells.length);
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) {
        let rock = 0;
        for (let v = y - 1; v <= y + 1; v++)
          for (let u = x - 1; u <= x + 1; u++)
            rock += u < 0 || v < 0 || u >= side || v >= side ? 1 : cells[v * side + u];
        next[y * side + x] = rock >= 5 ? 1 : 0;
      }
    }
    cells = next;
  }
  let largest: number[] = [];
  for (let start = 0; start < cells.length; start++) {
    if (cells[start] !== 0) continue;
    const hollow: number[] = [];
    const enter = (at: number): void => {
      if (cells[at] !== 0) return;
      cells[at] = 1;
      hollow.push(at);
    };
    enter(start);
    for (const at of hollow) {
      if (at % side > 0) enter(at - 1);
      if (at % side < side - 1) enter(at + 1);
      if (at >= side) enter(at - side);
      if (at < cells.length - side) enter(at + side);
    }
    if (hollow.length > largest.length) largest = hollow;
  }
  const tiles = new Array<number | null>(cells.length).fill(0);
  for (const at of largest) tiles[at] = null;
  return JSON.stringify(tiles);
}

/** `library` is the whole round trip to the sandbox's worker. */
export async function cave(side: number): Promise<Figures> {
  const sandbox = createSandbox(appPath('out/main/sandbox-worker.js'));
  const [{ code }] = new ScriptCompiler(() => builder(side)).compile('cave.ts').modules;
  const limits = { seconds: 60, memoryMb: 128, entities: 1 };
  const job = { script: 'cave.ts', modules: [{ code, imports: {} }], params: '{}', limits, tracedCalls: 1 };
  const [library, plain]: number[][] = [[], []];
  for (let seed = 0; seed < ROUNDS; seed++) {
    const outputs: (string | undefined)[] = [];
    library.push(
      await timed(async () => {
        const { output } = await sandbox.run({ ...job, seed: `${seed}` });
        outputs.push(typeof output === 'object' ? output.text : output);
      }),
    );
    // The worker wipes its memory meanwhile, as it does between keystrokes.
    await new Promise((resolve) => setTimeout(resolve, 30));
    plain.push(await timed(() => outputs.push(plainCave(side, seed))));
    for (const output of outputs)
      check(output && output.split('null').length > side * 8, 'the cave has a hollow');
  }
  sandbox.dispose();
  return { library: median(library), plain: median(plain) };
}
