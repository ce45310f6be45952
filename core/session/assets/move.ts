/** Moves files and folders, and makes every reference in the project follow. */
import { KilnError } from '../../base/problem';
import { finish, type Steps } from '../../base/steps';
import { Relocation, roleOf } from '../../content';
import {
  checkNewPaths,
  fileKindOf,
  fileNameOf,
  folderOf,
  foldersUpFrom,
  isInside,
  type FileIndex,
} from '../../project';
import type { Move, MoveReport } from '../../protocol/features/assets';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { rewriteProject } from './rewrites';

/** All of them, or none. */
export function* moveAssets(session: Session, wanted: readonly Move[]): Steps<MoveReport> {
  const { index } = session;
  const asked = wanted.filter(([from, to]) => from !== to);
  if (asked.length === 0) return { moved: 0, rewritten: [], computed: [] };
  const [moves, renames] = [new Map<string, string>(), new Map<string, string>()];
  for (const [from, to] of asked) {
    for (const [old, next] of movesOf(index, from, to)) {
      moves.set(old, next);
      if (index.has(from)) renames.set(old, next);
    }
    renames.set(from, to);
  }
  checkFree(index, moves, renames);
  checkNewPaths(
    index,
    asked.map(([from, path]) => ({ path, from })),
  );
  // What reached a file through a linked folder must follow it too.
  for (const [old, next] of renames) {
    for (const alias of session.files.otherNamesOf?.(old) ?? [])
      for (const path of session.index.paths)
        if (path === alias || isInside(path, alias)) moves.set(path, next + path.slice(alias.length));
  }
  const [[from, to]] = asked;
  const place = fileNameOf(from) === fileNameOf(to) ? to : fileNameOf(to);
  const report = yield* rewriteProject(session, {
    label: asked.length > 1 ? `Follow ${moves.size} moved files` : `Follow ${fileNameOf(from)} to ${place}`,
    rewrite: (project) => new Relocation(project, asked, moves),
    moves,
    renames,
  });
  session.hooks.moved.emit(moves);
  session.jobs.renamed({
    nameOf: (path) => (index.has(path) ? path : (moves.get(path) ?? renames.get(path) ?? path)),
  });
  session.emit('assets.moved', { moves: [...moves] });
  return { ...report, moved: moves.size };
}

/** Respells what a document names, and what its prefabs and scripts do, so that it works from `path` as well. */
export function prepareForFolder(session: Session, document: OpenDocument, path: string): void {
  if (folderOf(path) === folderOf(document.path)) return;
  const { rewritten } = finish(
    rewriteProject(session, {
      label: `Follow ${fileNameOf(document.path)} to ${path}`,
      rewrite: (project) => new Relocation(project, [[document.path, path]]),
      leaving: document,
    }),
  );
  const others = rewritten.filter((file) => file !== document.path);
  if (others.length === 0) return;
  const files = others.length === 1 ? others[0] : `${others.length} other files`;
  session.emit('notice', {
    severity: 'info',
    message: `Updated the paths in ${files}, so that they work from both folders.`,
  });
}

/** The new path of every file that moves, by its old one. */
function movesOf(index: FileIndex, from: string, to: string): Map<string, string> {
  const moves = new Map<string, string>();
  if (index.has(from)) {
    const kind = fileKindOf(from);
    if (kind !== 'other' && fileKindOf(to) !== kind)
      throw new KilnError('kind-changed', `"${to}" would no longer be a ${kind} file. Keep its extension.`);
    moves.set(from, to);
    const [before, after] = [from, to].map((path) => roleOf(from)?.companions?.(path) ?? []);
    before.forEach((companion, at) => {
      if (index.has(companion) && companion !== after[at]) moves.set(companion, after[at]);
    });
  } else
    for (const path of index.paths) if (isInside(path, from)) moves.set(path, to + path.slice(from.length));

  if (moves.size === 0) throw new KilnError('missing-file', `There is no file or folder "${from}".`);
  if (isInside(to, from)) throw new KilnError('move-into-itself', `"${from}" cannot be moved into itself.`);
  return moves;
}

function checkFree(index: FileIndex, moves: Map<string, string>, renames: Map<string, string>): void {
  const taken = new Set<string>();
  for (const [from, to] of renames) {
    if (taken.has(to)) throw new KilnError('file-exists', `Two of them would be "${to}".`);
    taken.add(to);
    const outer = [from, to]
      .flatMap((path) => foldersUpFrom(folderOf(path)))
      .find((path) => renames.has(path));
    if (outer !== undefined)
      throw new KilnError('move-into-itself', `"${outer}" cannot move along with "${from}".`);
  }
  const folders = new Set([...index.paths].flatMap((path) => foldersUpFrom(folderOf(path))));
  for (const path of moves.values()) {
    const obstacle = folders.has(path) ? path : foldersUpFrom(path).find((other) => index.has(other));
    if (obstacle !== undefined) throw new KilnError('file-exists', `"${obstacle}" already exists.`);
  }
}
