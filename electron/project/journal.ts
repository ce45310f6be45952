/**
 * A change to several files is a row of renames, and a kill can fall between any two. So the new and the old
 * version of each file are first put in a work folder at the project's top, with a journal that lists them.
 * Whichever Kiln next opens the project finds the folder, and goes by what the files hold, not by how far the
 * row came: it replaces a file only while that holds one of the two versions. What moves is renamed, never
 * copied and deleted, so even without the work folder every file is in one place or the other.
 */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { toProblem, type Problem } from '../../core/base/problem';
import { mapInSteps, type Steps } from '../../core/base/steps';
import { flushFolder, stage, type PlacedWrite } from './atomic-write';
import { changedMeanwhile, writing } from './file-errors';
import { entryAt, isFolder, isRespelling, removeIfEmpty, stampOf, toProjectPath } from './locate';
import { isAbandoned, isTemporary, renameOver, temporaryBeside } from './temporary';

const JOURNAL = 'journal.json';
const IGNORE = '.gitignore';
/** Past this, the last step neither reads the files again, but goes by their stamps, nor deletes their old versions. */
const MANY_FILES = 200;
const OTHER = { before: 'after', after: 'before' } as const;
type Side = keyof typeof OTHER;

const sides = z.object({ before: z.string(), after: z.string() });
const journalSchema = z.object({
  /** Those that the change makes, outermost first. */
  folders: z.array(z.string()),
  moves: z.array(sides),
  /** The work folder holds the versions of file `n` as `n.before` and `n.after`. */
  files: z.array(z.object({ path: sides, digest: sides })),
});
type Journal = z.infer<typeof journalSchema>;

export function digestOf(content: Iterable<Uint8Array>): string {
  const hash = createHash('sha256');
  for (const piece of content) hash.update(piece);
  return hash.digest('hex');
}

/** What is at a path, without following a link. Empty if there is nothing. */
export function digestAt(path: string): string {
  const entry = entryAt(path);
  if (entry?.isFile()) return digestOf([fs.readFileSync(path)]);
  return entry?.isSymbolicLink() ? `link ${fs.readlinkSync(path)}` : entry ? 'other' : '';
}

/** The work folders of this process's changes, which may be paused between two steps. */
const inProgress = new Set<string>();

/** Makes all the moves and writes in its last step, or none. `check` looks at each file first, and may throw. */
export function* changeFiles(
  root: string,
  moves: ReadonlyMap<string, string>,
  writes: readonly PlacedWrite[],
  check: (write: PlacedWrite) => void,
): Steps {
  const work = temporaryBeside(join(root, JOURNAL));
  const relative = (path: string): string => toProjectPath(root, path);
  const name = writes[0]?.path ?? relative([...moves.values()][0]);
  const areMany = writes.length > MANY_FILES;
  let journal: Journal | undefined;
  // What is renamed onto must be free still, unless it is the same file by another spelling.
  const stamps = new Map([...moves].map(([from, to]) => [to, isRespelling(from, to) ? stampOf(to) : '']));
  inProgress.add(work);
  try {
    writing(name, () => {
      fs.mkdirSync(work);
      fs.writeFileSync(join(work, IGNORE), '*');
    });
    const files = yield* mapInSteps(writes, (write, index) =>
      writing(write.path, () => {
        const { target, source = target, content, link } = write;
        stamps.set(source, stampOf(source));
        if (areMany) check(write);
        stage(write, join(work, `${index}.after`));
        if (content || link) keepVersion(source, join(work, `${index}.before`));
        const after = content ? digestOf(content) : digestAt(join(work, `${index}.after`));
        return {
          path: { before: relative(source), after: relative(target) },
          digest: { before: digestAt(source), after },
        };
      }),
    );
    if (!areMany) writes.forEach(check);
    for (const [path, stamp] of stamps) if (stampOf(path) !== stamp) throw changedMeanwhile(relative(path));
    const created = writes.filter(({ content, inPlace, source }) => content && !inPlace && !source);
    const folders = new Set(
      [...moves.values(), ...created.map(({ target }) => target)].flatMap(missingAbove),
    );
    journal = {
      folders: [...folders].map(relative),
      moves: [...moves].map(([from, to]) => ({ before: relative(from), after: relative(to) })),
      files,
    };
    writing(name, () => fs.writeFileSync(join(work, JOURNAL), JSON.stringify(journal), { flush: true }));
    [work, root].forEach(flushFolder);

    for (const folder of folders) writing(relative(folder), () => fs.mkdirSync(folder));
    for (const [from, to] of moves) writing(relative(to), () => renameOver(from, to));
    writes.forEach(({ path, target }, index) =>
      writing(path, () => putVersion(work, index, 'after', files[index].digest.after, target)),
    );
    new Set([...[...moves].flat(), ...writes.map(({ target }) => target)].map(dirname)).forEach(flushFolder);
    journal = undefined;
  } finally {
    inProgress.delete(work);
    // If this fails too, the work folder stays for the next opening.
    if (journal) settle(work, journal, (path) => join(root, path), 'before');
    removeWork(work, areMany);
  }
}

/**
 * Takes back what a killed Kiln left half done, or finishes it if someone has since edited a file that it had
 * rewritten. `locate` must refuse a path that leaves the project: a journal may come with a download.
 */
export function settleInterrupted(root: string, locate: (path: string) => string): Problem[] {
  const found = (isFolder(root) ? fs.readdirSync(root) : []).filter(isTemporary);
  return found.flatMap((name): Problem[] => {
    const work = join(root, name);
    if (!entryAt(work)?.isDirectory() || inProgress.has(work) || !isAbandoned(work)) return [];
    const warning = (message: string): Problem[] => [{ severity: 'warning', code: 'interrupted', message }];
    try {
      const journal = readJournal(work);
      const side = journal && sideToTake(work, journal, locate);
      const left = side ? settle(work, journal, locate, side) : [];
      removeWork(work);
      if (!side) return [];
      const outcome = side === 'before' ? 'taken back' : 'finished';
      const rest = left.length > 0 ? ` Changed since, and left as they are: ${left.join(', ')}.` : '';
      return warning(
        `Kiln was stopped while it changed several files. That change has been ${outcome}.${rest}`,
      );
    } catch (error) {
      return warning(
        `An interrupted change, kept in ${name}, could not be settled. ${toProblem(error).message}`,
      );
    }
  });
}

/** One that is absent or cut short was never acted on, or has been carried out in full. */
function readJournal(work: string): Journal | undefined {
  if (!entryAt(join(work, JOURNAL))?.isFile()) return undefined;
  try {
    return journalSchema.parse(JSON.parse(fs.readFileSync(join(work, JOURNAL), 'utf8')));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function sideToTake(work: string, { files }: Journal, locate: (path: string) => string): Side {
  const edited = files.flatMap(({ path, digest }, index) => {
    const now = digestAt(locate(path.after)) || digestAt(locate(path.before));
    return now === digest.before || now === digest.after ? [] : [index];
  });
  const rewritten = (index: number): boolean =>
    files[index].digest.after !== '' && !entryAt(join(work, `${index}.after`));
  return edited.length > 0 && edited.every(rewritten) ? 'after' : 'before';
}

/** Brings everything to one side. It can be cut short and run again. Answers with what it had to leave. */
function settle(work: string, journal: Journal, locate: (path: string) => string, side: Side): string[] {
  const left: string[] = [];
  const other = OTHER[side];
  for (const move of journal.moves) {
    const [from, to] = [locate(move[other]), locate(move[side])];
    if (!entryAt(from)) continue;
    if (entryAt(to) && !isRespelling(from, to)) left.push(move[other]);
    else {
      fs.mkdirSync(dirname(to), { recursive: true });
      renameOver(from, to);
    }
  }
  journal.files.forEach(({ path, digest }, index) => {
    const target = locate(path[side]);
    const now = digestAt(target);
    if (now === digest[side]) return;
    const kept = digestAt(join(work, `${index}.${side}`)) === digest[side];
    if (now !== digest[other] || !kept) return void left.push(path[side]);
    fs.mkdirSync(dirname(target), { recursive: true });
    putVersion(work, index, side, digest[side], target);
  });
  if (side === 'before') journal.folders.map(locate).reverse().forEach(removeIfEmpty);
  return left;
}

/** A file that has no such version is put away as its other one. */
function putVersion(work: string, index: number, side: Side, digest: string, target: string): void {
  if (digest !== '') renameOver(join(work, `${index}.${side}`), target);
  else if (entryAt(target)) renameOver(target, join(work, `${index}.${OTHER[side]}`));
}

function keepVersion(file: string, kept: string): void {
  const entry = entryAt(file);
  if (entry?.isSymbolicLink()) return fs.symlinkSync(fs.readlinkSync(file), kept);
  try {
    if (entry) fs.linkSync(file, kept);
  } catch {
    fs.copyFileSync(file, kept);
  }
}

function missingAbove(path: string): string[] {
  const folder = dirname(path);
  return entryAt(folder) ? [] : [...missingAbove(folder), folder];
}

/** The journal goes first: it must never outlast the versions that it lists. */
function removeWork(work: string, atLeisure = false): void {
  if (!entryAt(work)) return;
  fs.rmSync(join(work, JOURNAL), { force: true });
  if (atLeisure) void emptyAndRemove(work).catch(() => undefined);
  else fs.rmSync(work, { recursive: true, force: true });
}

/** One file at a time, so that backups do not queue behind it. What a quit leaves, the next opening removes. */
async function emptyAndRemove(work: string): Promise<void> {
  for (const name of await fs.promises.readdir(work))
    if (name !== IGNORE) await fs.promises.unlink(join(work, name));
  await fs.promises.rm(work, { recursive: true });
}
