import { Checker, Project } from '../../content';
import type { GameFiles } from '../../export';
import type { OpenDocument } from '../open-document';
import { fileKindOf } from '../../project';
import type { FileChanges } from '../../protocol/features/documents';
import type { Session } from '../session';
import { filesAsEdited } from './snapshot';

const LEAST_PAUSE_MS = 60;
/** The share of the time that following edits may take, so that a stroke on a huge scene stays smooth. */
const TIME_SHARE = 0.2;

/** Hands a running game the files that change under it: scenes as they are edited, and all else as it is saved. */
export class LiveFiles {
  private readonly held: Set<string>;
  private readonly changed = new Set<string>();
  private readonly stops: (() => void)[];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private pause = LEAST_PAUSE_MS;

  constructor(
    private readonly session: Session,
    private readonly document: OpenDocument,
    private readonly game: GameFiles,
    private readonly send: (files: ReadonlyMap<string, Uint8Array>) => void,
  ) {
    this.held = new Set(game.files.keys());
    const noteDocument = (one: OpenDocument): void => {
      if (one === document || one.kind !== 'prefab') this.note([one.path]);
    };
    this.stops = [
      session.hooks.changed.on(noteDocument),
      session.hooks.closed.on(noteDocument),
      session.events.on((name, payload) => {
        if (name === 'project.files') this.note((payload as FileChanges).present);
      }),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const stop of this.stops) stop();
  }

  private note(paths: readonly string[]): void {
    // Nothing names a sheet: one that is new belongs to an image that has not changed.
    for (const path of paths) if (this.held.has(path) || fileKindOf(path) === 'sheet') this.changed.add(path);
    if (this.changed.size > 0) this.timer ??= setTimeout(() => this.flush(), this.pause);
  }

  private flush(): void {
    const began = Date.now();
    const { changed, held } = this;
    const { files, index } = filesAsEdited(this.session, this.document);
    const fresh = new Map<string, Uint8Array>();
    const checker = new Checker(new Project(files, index), {
      depth: 'game',
      generous: true,
      skip: (path) => held.has(path) && !changed.has(path),
      reached: (path, bytes) => fresh.set(path, bytes),
    });
    for (const path of changed) checker.check(path, this.game.scene);
    for (const path of fresh.keys()) held.add(path);
    changed.clear();
    this.timer = undefined;
    if (fresh.size > 0) this.send(fresh);
    this.pause = Math.max(LEAST_PAUSE_MS, (Date.now() - began) / TIME_SHARE);
  }
}
