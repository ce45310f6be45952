import type { Rectangle } from 'electron';
import type { Problem } from '../../core/base/problem';
import { fileKindOf } from '../../core/project';
import type { ArgsOf } from '../../core/protocol/table';
import { LiveFiles } from '../../core/session/play/live-files';
import { snapshotGame } from '../../core/session/play/snapshot';
import { gamePage } from '../export/page';
import type { Editor } from '../main/editor';
import { GameView } from './game-view';
import { SealedSession } from './sealed-session';

const MAX_PROBLEMS = 200;

const isScript = (path: string): boolean => fileKindOf(path) === 'script';

/** Starts and stops the game. It plays a copy, so nothing here touches a document. */
class Play {
  view: GameView | undefined;
  private sealed: SealedSession | undefined;
  private live: LiveFiles | undefined;
  private bounds: Rectangle | undefined;

  constructor(private readonly editor: Editor) {}

  start({ document, startAt, timeScale }: ArgsOf<'play.start'>): void {
    const { editor } = this;
    const { session } = editor.requireProject();
    const game = snapshotGame(session, session.document(document));
    // The editor lists missing files already; what the player then trips over is its own to report.
    let problems: readonly Problem[] = game.problems.filter(({ code }) => code === 'computed-path');
    session.setProblems('play', problems);

    this.view?.close();
    this.live?.dispose();
    this.live = new LiveFiles(session, game, (update) => {
      // Every script then runs anew, and says again what is still wrong with it.
      if ([...update.files.keys()].some(isScript))
        session.setProblems('play', (problems = problems.filter(({ file = '' }) => !isScript(file))));
      this.view?.update(update);
    });
    this.sealed ??= new SealedSession();
    this.sealed.page = gamePage(game, { startAt, timeScale });
    this.view = new GameView(editor.window, this.sealed, {
      state: (state) => (state === 'stopped' ? this.stop() : editor.emit('play.state', { state })),
      problem: (problem) => {
        if (problems.length < MAX_PROBLEMS) session.setProblems('play', (problems = [...problems, problem]));
      },
      scene: (path) => editor.emit('play.scene', { path }),
      log: (text) => editor.emit('play.log', { text }),
      shortcut: (key) => editor.emit('play.shortcut', { key }),
    });
    this.view.place(this.bounds);
    editor.emit('play.state', { state: 'starting' });
  }

  stop(): void {
    if (!this.view) return;
    this.view.close();
    this.live?.dispose();
    this.view = this.bounds = undefined;
    this.sealed!.page = new Map();
    if (!this.editor.window.isDestroyed()) this.editor.emit('play.state', { state: 'stopped' });
  }

  place({ bounds }: ArgsOf<'play.place'>): void {
    const zoom = this.editor.window.webContents.getZoomFactor();
    const [x, y, width, height] = [bounds?.x, bounds?.y, bounds?.width, bounds?.height].map((value = 0) =>
      Math.round(value * zoom),
    );
    this.bounds = bounds && { x, y, width, height };
    this.view?.place(this.bounds);
  }
}

export default function installPlay(editor: Editor): void {
  const play = new Play(editor);
  editor.router.handle('play.start', (args) => play.start(args));
  editor.router.handle('play.stop', () => play.stop());
  editor.router.handle('play.place', (args) => play.place(args));
  editor.router.handle('play.control', ({ control }) => play.view?.control(control));
  editor.projectClosing.on(() => play.stop());
  // A page that starts afresh knows of no game, and would be left covered by it.
  editor.window.webContents.on('did-start-loading', () => play.stop());
}
