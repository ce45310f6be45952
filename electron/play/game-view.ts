import { WebContentsView, type BrowserWindow, type Input, type Rectangle } from 'electron';
import { z } from 'zod';
import type { Problem } from '../../core/base/problem';
import { REPORT_PREFIX, type PlayerControl } from '../../core/play/page';
import type { GameUpdate } from '../../core/play/update';
import type { PlayState } from '../../core/protocol/features/play';
import { PAGE_URL, type SealedSession } from './sealed-session';

export interface GameListener {
  state(state: PlayState): void;
  problem(problem: Problem): void;
  scene(path: string): void;
  log(text: string): void;
  shortcut(key: string): void;
}

const PING_MS = 500;
const HUNG_AFTER_MS = 2500;
const EDITOR_KEYS = new Set(['F5', 'F6', 'F7', 'F8']);
const LONGEST_MESSAGE = 2000;

/** The page runs the project's scripts, so a report is checked like any other input. */
const report = z.union([
  z.object({ log: z.string().max(LONGEST_MESSAGE) }),
  z.object({ scene: z.string().max(LONGEST_MESSAGE) }),
  z.object({ busy: z.boolean() }),
  z.object({ state: z.enum(['running', 'paused']) }),
  z.object({
    problem: z.object({
      severity: z.enum(['error', 'warning']),
      message: z.string().transform((text) => text.slice(0, LONGEST_MESSAGE)),
      code: z.string().optional(),
      file: z.string().optional(),
      entity: z.string().optional(),
      line: z.int().positive().optional(),
      column: z.int().positive().optional(),
    }),
    fatal: z.boolean().optional(),
  }),
]);

/** One run of a game, in a process of its own that has no preload script and so no way to the editor. */
export class GameView {
  private readonly view: WebContentsView;
  private readonly watchdog: NodeJS.Timeout;
  private reported: PlayState = 'starting';
  /** When the ping that is still unanswered was sent. */
  private pingedAt: number | undefined;
  /** The page is loading or drawing for the first time, which may take long and is no script's fault. */
  private busy = false;
  /** Changed files that wait for the game to have started, or to have taken in the last ones. */
  private readonly unsent = new Map<string, Uint8Array>();
  private readonly unsentMoves: GameUpdate['moves'][number][] = [];
  private sending = false;
  private hung = false;
  private closed = false;

  constructor(
    private readonly window: BrowserWindow,
    { session }: SealedSession,
    private readonly listener: GameListener,
  ) {
    this.view = new WebContentsView({
      webPreferences: {
        session,
        sandbox: true,
        contextIsolation: true,
        disableDialogs: true,
        spellcheck: false,
      },
    });
    this.view.setBackgroundColor('#000000');
    this.view.setVisible(false);
    window.contentView.addChildView(this.view);

    const page = this.view.webContents;
    page.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    page.on('console-message', ({ message }) => this.hear(message));
    page.on('before-input-event', (event, input) => this.pressed(event, input));
    page.on('render-process-gone', (_event, { reason }) =>
      this.fail(`The game's process ended (${reason}).`),
    );
    page.loadURL(PAGE_URL).catch((error: Error) => this.fail(`The game did not load: ${error.message}`));
    this.watchdog = setInterval(() => this.ping(), PING_MS);
  }

  place(bounds: Rectangle | undefined): void {
    const appears = bounds !== undefined && !this.view.getVisible();
    if (bounds) this.view.setBounds(bounds);
    else if (this.view.webContents.isFocused()) this.window.webContents.focus();
    this.view.setVisible(bounds !== undefined);
    if (appears) this.view.webContents.focus();
  }

  control(control: PlayerControl): void {
    this.evaluate(`kilnPlayer.control(${JSON.stringify(control)})`).catch(() => undefined);
    if (this.view.getVisible()) this.view.webContents.focus();
  }

  update({ files, moves }: GameUpdate): void {
    for (const move of moves) {
      this.unsent.delete(move[0]);
      this.unsentMoves.push(move);
    }
    for (const [path, bytes] of files) this.unsent.set(path, bytes);
    this.send();
  }

  private send(): void {
    if (this.reported === 'starting' || this.sending || this.closed || this.unsent.size === 0) return;
    const list = [...this.unsent].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]);
    const moves = JSON.stringify(this.unsentMoves.splice(0));
    this.unsent.clear();
    this.sending = true;
    const sent = (): void => {
      this.sending = false;
      this.send();
    };
    this.evaluate(`kilnPlayer.update(${JSON.stringify(list)}, ${moves})`).then(sent, sent);
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    clearInterval(this.watchdog);
    const page = this.view.webContents;
    if (!this.window.isDestroyed()) {
      this.window.contentView.removeChildView(this.view);
      this.window.webContents.focus();
    }
    // A script that never returns would keep the process busy through a polite close.
    if (this.pingedAt !== undefined && !page.isCrashed()) page.forcefullyCrashRenderer();
    page.close();
  }

  /** Unlike the page's own method, a frame's does not wait for the load to end. */
  private async evaluate(code: string): Promise<unknown> {
    return this.view.webContents.mainFrame.executeJavaScript(code);
  }

  private ping(): void {
    if (this.pingedAt !== undefined)
      return this.setHung(!this.busy && Date.now() - this.pingedAt > HUNG_AFTER_MS);
    // While the page loads, a ping could go to the blank one before it and never be answered.
    if (this.reported === 'starting') return;
    this.pingedAt = Date.now();
    const answered = (): void => {
      this.pingedAt = undefined;
      this.setHung(false);
    };
    this.evaluate('0').then(answered, answered);
  }

  private setHung(hung: boolean): void {
    if (hung === this.hung || this.closed) return;
    this.hung = hung;
    this.listener.state(hung ? 'hung' : this.reported);
  }

  private hear(message: string): void {
    if (this.closed || !message.startsWith(REPORT_PREFIX)) return;
    const { data } = report.safeParse(parseOrUndefined(message.slice(REPORT_PREFIX.length)));
    if (!data) return;
    if ('log' in data) return this.listener.log(data.log);
    if ('scene' in data) return this.listener.scene(data.scene);
    if ('busy' in data) {
      this.busy = data.busy;
      this.pingedAt &&= Date.now();
      return;
    }
    if ('state' in data) {
      this.listener.state((this.reported = data.state));
      return this.send();
    }
    this.listener.problem(data.problem);
    if (data.fatal) this.listener.state('stopped');
  }

  private pressed(event: Electron.Event, { type, key, isAutoRepeat, meta }: Input): void {
    // A game's keys must not reach the editor's menu. Cmd+Q and the like still do.
    this.view.webContents.setIgnoreMenuShortcuts(!meta);
    if (!EDITOR_KEYS.has(key)) return;
    event.preventDefault();
    if (type === 'keyDown' && (!isAutoRepeat || key === 'F7')) this.listener.shortcut(key);
  }

  private fail(message: string): void {
    if (this.closed) return;
    this.listener.problem({ severity: 'error', code: 'game-crashed', message });
    this.listener.state('stopped');
  }
}

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
