/** What a move comes to on a disk, where a name may be a symbolic link. All paths here are absolute. */
import fs from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { KilnError } from '../../core/base/problem';
import type { PlacedWrite } from './atomic-write';
import { entryAt, isInside, isRespelling, toProjectPath } from './locate';

type Moves = ReadonlyMap<string, string>;

export function movedPath(moves: Moves, path: string): string {
  for (const [from, to] of moves) if (isInside(from, path)) return join(to, relative(from, path));
  return path;
}

/** One rename takes a folder with all that is in it, unless it joins a folder that is there already. */
export function renamesFor(root: string, from: string, to: string): [string, string][] {
  if (isRespelling(from, to)) return [[from, to]];
  if (isInside(from, to)) throw new KilnError('move-into-itself', 'A folder cannot be moved into itself.');
  const obstacle = entryAt(to);
  if (!obstacle) return [[from, to]];
  if (!obstacle.isDirectory() || !entryAt(from)?.isDirectory())
    throw new KilnError('file-exists', `"${toProjectPath(root, to)}" already exists.`);
  return fs.readdirSync(from).flatMap((name) => renamesFor(root, join(from, name), join(to, name)));
}

/** Rewrites each link that would otherwise lose what it leads to, because either of the two moves. */
export function relink(root: string, links: readonly string[], moves: Moves): PlacedWrite[] {
  return links.flatMap((source) => {
    const text = fs.readlinkSync(source);
    const target = movedPath(moves, source);
    const goal = movedPath(moves, resolve(dirname(source), text));
    if (resolve(dirname(target), text) === goal) return [];
    const link = isAbsolute(text) ? goal : relative(dirname(target), goal) || '.';
    return [{ path: toProjectPath(root, target), source, target, link, content: undefined }];
  });
}
