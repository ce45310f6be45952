import { fileKindOf, type MemoryFiles } from '../project';
import type { Game } from './game';

/** What has become of a running game's files in the editor. */
export interface GameUpdate {
  /** New and changed files, and all those that have moved. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** In the order in which they were made. */
  readonly moves: readonly (readonly [from: string, to: string])[];
}

/** `held` are the files that the game was opened on. */
export function updateGame(game: Game, held: MemoryFiles, { files, moves }: GameUpdate): void {
  // A script may still hold an old path, so files stay. But an old world map would compete for its rooms.
  for (const [from] of moves) if (fileKindOf(from) === 'worldmap') held.set(from, undefined);
  for (const [path, bytes] of files) held.set(path, bytes);
  game.filesChanged([...files.keys()], moves);
}
