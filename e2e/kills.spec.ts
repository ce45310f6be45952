import fs from 'node:fs';
import fc from 'fast-check';
import { sceneText } from '../tests/files/texts';
import { expect, temporaryFolder, test, type Kiln } from './support';

/** `npm run test:kills` asks for 100. */
const KILLS = Number(process.env.KILN_KILLS ?? (process.env.npm_lifecycle_event === 'test:kills' ? 100 : 8));
/** What a kill may cost. Backups are due after 0.4 s; the rest is room for a slow machine. */
const LAST_SECONDS_MS = 3000;

// The edited entities are the file's first and last, so a file with one half of each version would show.
const FILLER = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`filler-${n}`, `Filler ${n}`]));
const TEMPLATE = sceneText({ a: 'EDIT', ...FILLER, z: 'EDIT' });
const sceneAt = (edit: number): string => TEMPLATE.replaceAll('EDIT', `edit ${edit}`);
const scriptAt = (edit: number): string => `// edit ${edit}\n`;
const editIn = (text: string): number => Number(/edit (\d+)/.exec(text)?.[1]);

interface Progress {
  /** When each edit was confirmed, from the one that the run began with. */
  readonly confirmed: Map<number, number>;
  /** The last save that was confirmed, and one that was under way. */
  saved: number;
  saving: number;
}

async function editUntilKilled(
  kiln: Kiln,
  document: number,
  saveEvery: number,
  progress: Progress,
): Promise<void> {
  for (let edit = progress.saved + 1; ; edit++) {
    await kiln.request('scripts.edit', { path: 'notes.ts', text: scriptAt(edit) });
    await kiln.request('edit.rename', { document, entities: ['a', 'z'], name: `edit ${edit}` });
    progress.confirmed.set(edit, Date.now());
    if (edit % saveEvery !== 0) continue;
    progress.saving = edit;
    await kiln.request('files.save', { document });
    progress.saved = edit;
  }
}

test(`D4, D5: ${KILLS} kills at random moments leave whole files and cost only the last seconds`, async ({
  launch,
}) => {
  test.setTimeout(120_000 + KILLS * 60_000);
  const project = temporaryFolder({ 'level.scene': sceneAt(0), 'notes.ts': scriptAt(0) });
  const userData = temporaryFolder();
  const plan = fc.record({
    afterMs: fc.integer({ min: 0, max: 1200 }),
    saveEvery: fc.constantFrom(1, 1, 5, 50),
  });
  const rounds = fc.sample(fc.noBias(plan), { seed: 7, numRuns: KILLS });
  // Some runs never save and outlast what may be lost, so that only the backups can bring them back.
  for (let round = 3; round < KILLS; round += 10)
    rounds[round] = { afterMs: LAST_SECONDS_MS + 500, saveEvery: Infinity };
  let last = { confirmed: new Map<number, number>(), killedAt: 0 };
  let worstLossMs = 0;

  for (const round of [...rounds, undefined]) {
    const kiln = await launch({ project, userData });
    await kiln.page.waitForFunction(() => 'kiln' in window);
    await kiln.request('files.recover', { restore: true });
    const document = await kiln.request('files.open', { path: 'level.scene' });
    // A kill between the end of a save and the removal of its backup leaves an offer that is older than the file.
    await kiln.request('files.keepMine', { document });
    await kiln.request('scripts.resolve', { path: 'notes.ts', keep: 'mine' });
    await kiln.request('files.save', { document });

    const recovered = editIn(kiln.read('level.scene'));
    expect(kiln.read('level.scene') === sceneAt(recovered)).toBe(true);
    const firstLost = last.confirmed.get(Math.min(recovered, editIn(kiln.read('notes.ts'))) + 1);
    worstLossMs = Math.max(worstLossMs, last.killedAt - (firstLost ?? last.killedAt));
    expect(worstLossMs).toBeLessThan(LAST_SECONDS_MS);
    expect(fs.readdirSync(project).sort()).toEqual(['level.scene', 'notes.ts']);
    if (!round) break;

    const scriptBefore = kiln.read('notes.ts');
    const progress: Progress = { confirmed: new Map(), saved: recovered, saving: recovered };
    const editing = editUntilKilled(kiln, document, round.saveEvery, progress).catch((error: Error) => error);
    await new Promise((resolve) => setTimeout(resolve, round.afterMs));
    last = { confirmed: progress.confirmed, killedAt: Date.now() };
    await kiln.kill();
    expect((await editing)?.name).not.toBe('KilnError');

    const versions = [progress.saved, progress.saving];
    expect(versions.map(sceneAt).includes(kiln.read('level.scene'))).toBe(true);
    expect([scriptBefore, ...versions.map(scriptAt)]).toContain(kiln.read('notes.ts'));
  }
  console.log(`The longest stretch of edits lost to any of ${KILLS} kills: ${worstLossMs} ms`);
});
