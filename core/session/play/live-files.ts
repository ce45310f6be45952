import { Checker, Project } from '../../content';
import type { GameFiles } from '../../export';
import type { OpenDocument } from '../open-document';
import type { GameUpdate } from '../../play/update';
import { fileKindOf } from '../../project';
import type { Move } from '../../protocol/features/assets';
import type { Session } from '../session';
import { projectAsEdited } from '../unsaved';

const LEAST_PAUSE_MS = 60;
/** The share of the time that following edits may take, so that a stroke on a huge scene stays smooth. */
const TIME_SHARE = 0.2;
/** Code is handed over once the typing has paused for this long, and only if it compiles. */
const TYPING_PAUSE_MS = 700;

/** Hands a running game the files that change under it: documents and scripts as they are edited, the rest as saved. */
export class LiveFiles {
  private readonly held: Set<string>;
  private readonly changed = new Set<string>();
  private readonly typed = new Set<string>();
  private readonly moves: Move[] = [];
  /** The one that the game began in. */
  private scene: string;
  private readonly stops: (() => void)[];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private typing: ReturnType<typeof setTimeout> | undefined;
  private pause = LEAST_PAUSE_MS;

  constructor(
    private readonly session: Session,
    game: GameFiles,
    private readonly send: (update: GameUpdate) => void,
  ) {
    this.scene = game.scene;
    this.held = new Set(game.files.keys());
    const noteDocument = ({ path }: OpenDocument): void => this.note([path]);
    this.stops = [
      session.hooks.changed.on(noteDocument),
      session.hooks.closed.on(noteDocument),
      session.scripts.changed.on(({ path, cause }) =>
        cause === 'typing' ? this.noteTyping(path) : this.note([path]),
      ),
      session.hooks.filesChanged.on(({ paths }) => this.note([...paths])),
      session.hooks.moved.on((moves) => this.noteMoves(moves)),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    clearTimeout(this.typing);
    for (const stop of this.stops) stop();
  }

  private noteMoves(moves: ReadonlyMap<string, string>): void {
    this.scene = moves.get(this.scene) ?? this.scene;
    for (const [from, to] of moves) {
      if (!this.held.delete(from)) continue;
      this.held.add(to);
      this.moves.push([from, to]);
      this.note([to]);
    }
  }

  private noteTyping(path: string): void {
    if (!this.held.has(path)) return;
    this.typed.add(path);
    clearTimeout(this.typing);
    this.typing = setTimeout(() => {
      this.note([...this.typed].filter((script) => this.compiles(script) && this.typed.delete(script)));
    }, TYPING_PAUSE_MS);
  }

  private compiles(path: string): boolean {
    try {
      this.session.scripts.compiler.compile(path);
      return true;
    } catch {
      return false;
    }
  }

  private note(paths: readonly string[]): void {
    // Nothing names a sheet or a world map: a new one belongs to an image or a room that has not changed.
    for (const path of paths)
      if (this.held.has(path) || ['sheet', 'worldmap'].includes(fileKindOf(path))) this.changed.add(path);
    if (this.changed.size > 0) this.timer ??= setTimeout(() => this.flush(), this.pause);
  }

  private flush(): void {
    const began = Date.now();
    const { changed, held } = this;
    const { files, index } = projectAsEdited(this.session);
    const fresh = new Map<string, Uint8Array>();
    const checker = new Checker(new Project(files, index), {
      depth: 'game',
      generous: true,
      skip: (path) => held.has(path) && !changed.has(path),
      reached: (path, bytes) => fresh.set(path, bytes),
    });
    for (const path of changed) checker.check(path, this.scene);
    for (const path of fresh.keys()) held.add(path);
    changed.clear();
    this.timer = undefined;
    if (fresh.size > 0) this.send({ files: fresh, moves: this.moves.splice(0) });
    this.pause = Math.max(LEAST_PAUSE_MS, (Date.now() - began) / TIME_SHARE);
  }
}
