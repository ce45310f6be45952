import { fromBase64 } from '@exodus/bytes/base64.js';
import { Container, Graphics, type Renderer } from 'pixi.js';
import { toProblem } from '../../core/base/problem';
import type { Vec2 } from '../../core/math';
import { Game } from '../../core/play';
import type { PageGame, PlayerControl, PlayerReport } from '../../core/play/page';
import { updateGame, type GameUpdate } from '../../core/play/update';
import type { MemoryFiles } from '../../core/project';
import { rectSize, roomOf, type Rect } from '../../core/rooms';
import { Engine, millisecondClock } from '../../core/time';
import type { World } from '../../core/world';
import { createRenderer, SceneView, type View, type WorldBounds } from '../drawing';
import { connectControls, pollGamepads } from './controls';
import { WebSpeaker } from './speaker';
import { drawWidgetMarks } from './widget-marks';

export interface PlayerOptions {
  readonly startAt?: Vec2;
  /** Sound need not wait for the first input. */
  readonly mayAutoplay?: boolean;
  report(report: PlayerReport): void;
}

interface Shown {
  readonly world: World;
  readonly view: SceneView;
  /** What a scene without a camera shows. Unknown until its assets have loaded. */
  bounds?: WorldBounds;
  ready: boolean;
  /** Since it was ready, or since files changed. */
  frames: number;
}

/** The first frames compile shaders and upload images, which takes seconds on a slow machine. */
const WARM_UP_FRAMES = 10;

/** The least height of a scene without a camera, so that a lone sprite has room to move. */
const LEAST_VIEW_HEIGHT = 12;

/** Runs a game in a canvas that fills the page. */
export class Player {
  readonly engine: Engine;
  private readonly pointer: () => Vec2 | undefined;
  private readonly speaker: WebSpeaker;
  private readonly marks = new Graphics();
  private readonly screen = new Container<Container>({ children: [this.marks] });
  private shown: Shown | undefined;

  private constructor(
    readonly game: Game,
    private readonly files: MemoryFiles,
    private readonly renderer: Renderer,
    private readonly report: PlayerOptions['report'],
    mayAutoplay: boolean,
  ) {
    this.engine = new Engine(
      game,
      millisecondClock(() => performance.now()),
    );
    this.engine.stateChanged.on((state) => report({ state: state === 'paused' ? state : 'running' }));
    this.speaker = game.mixer.speaker = new WebSpeaker(files, (problem) => game.report(problem), mayAutoplay);
    this.engine.stateChanged.on((state) => this.speaker.pause(state === 'paused'));
    game.busyChanged.on((busy) => report({ busy }));
    game.uiBoxesOf = (world) => {
      const { shown } = this;
      return shown?.world === world ? (handle) => shown.view.uiBoxOf(handle) : undefined;
    };
    for (const problem of game.problems) report({ problem });
    game.problemFound.on((problem) => report({ problem }));

    const { canvas } = renderer;
    canvas.dataset.renderer = renderer.name;
    this.pointer = connectControls(canvas, game);
  }

  static async open(
    files: MemoryFiles,
    scene: string,
    { startAt, report, mayAutoplay = false }: PlayerOptions,
  ): Promise<Player> {
    const [game, renderer] = await Promise.all([Game.open(files, scene, { startAt }), createRenderer()]);
    const player = new Player(game, files, renderer, report, mayAutoplay);
    await player.show();
    return player;
  }

  start(): void {
    document.body.append(this.renderer.canvas);
    // Said first, so that the editor is watching if a script's start never returns.
    this.report({ state: 'running' });
    this.engine.start();
    requestAnimationFrame(() => this.frame());
  }

  control(control: PlayerControl): void {
    const { engine } = this;
    if (typeof control === 'object') engine.timeScale = control.timeScale;
    else if (control === 'resume' && engine.state === 'paused') engine.resume();
    else if (control !== 'resume' && engine.state === 'running') engine.pause();
    if (control === 'step') engine.step();
  }

  /** Takes in files that were edited while the game runs. */
  update(files: PageGame['files'], moves: GameUpdate['moves']): void {
    const paths = files.map(([path]) => path);
    this.speaker.forget(paths);
    updateGame(this.game, this.files, {
      files: new Map(files.map(([path, content]) => [path, fromBase64(content)])),
      moves,
    });
    if (moves.length > 0) this.report({ scene: this.game.scene });
    this.shown!.view.assets.invalidate(paths);
    this.shown!.frames = 0;
  }

  private frame(): void {
    const { engine, game } = this;
    try {
      // The last picture stays, and the game waits, while a new scene's images load.
      if (this.shown?.world !== game.world) void this.show();
      else if (this.shown.ready) {
        this.aimPointer(this.shown.view);
        pollGamepads(game.input);
        engine.tick();
        if (this.shown.world === game.world)
          game.drawBetweenSteps(engine.state === 'paused' ? 1 : engine.alpha, () => this.draw(this.shown!));
      }
      requestAnimationFrame(() => this.frame());
    } catch (error) {
      this.report({ problem: toProblem(error, { file: game.scene }), fatal: true });
    }
  }

  private async show(): Promise<void> {
    const { game } = this;
    const { scene, world } = game;
    const assets = {
      url: (path: string) => game.index.resolve(path, game.scene)?.path,
      read: (path: string) => this.files.read(path),
    };
    this.report({ scene });
    this.report({ busy: true });
    const view = new SceneView({ world, assets, mode: 'play', animated: true });
    view.problemsChanged.on((problems) =>
      problems.forEach((problem) => this.game.report({ file: game.scene, ...problem })),
    );
    this.shown?.view.destroy();
    const shown: Shown = (this.shown = { world, view, ready: false, frames: 0 });
    this.screen.addChildAt(view.container, 0);
    view.update(this.viewOf(shown));
    await view.ready();
    Object.assign(shown, { bounds: view.boundsOf(), ready: true });
    this.report({ busy: false });
  }

  private draw(shown: Shown): void {
    const paint = (): void => {
      shown.view.update(this.viewOf(shown), this.game.time);
      drawWidgetMarks(this.marks, this.game, shown.view);
      this.renderer.render(this.screen);
    };
    if (shown.frames++ < WARM_UP_FRAMES) this.game.busy(paint);
    else paint();
  }

  private viewOf({ view: { camera }, bounds, world }: Shown): View {
    const room = camera === undefined ? roomOf(world)?.bounds : undefined;
    this.fitPage(room);
    const { width, height } = this.renderer.screen;
    if (camera !== undefined) return { camera, width, height };
    const { min, max } = (room && { min: [room.left, room.bottom], max: [room.right, room.top] }) ??
      bounds ?? { min: [0, 0], max: [0, 0] };
    const pixelsPerUnit = Math.min(
      width / (max[0] - min[0]),
      height / Math.max(max[1] - min[1], room ? 0 : LEAST_VIEW_HEIGHT),
    );
    return { centre: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2], pixelsPerUnit, width, height };
  }

  /** A room without a camera is the whole canvas, so that its UI lies over it and nothing shows beyond its edges. */
  private fitPage(room: Rect | undefined): void {
    const [across, up] = room ? rectSize(room) : [innerWidth, innerHeight];
    const scale = Math.min(innerWidth / across, innerHeight / up);
    const [width, height] = [across, up].map((side) => Math.max(1, Math.round(side * scale) || 1));
    const { screen, resolution } = this.renderer;
    if (
      Math.round(screen.width) !== width ||
      Math.round(screen.height) !== height ||
      resolution !== devicePixelRatio
    ) {
      this.renderer.resize(width, height, devicePixelRatio);
    }
    this.game.aspect = width / height;
  }

  /** Done every frame, since the world moves under a pointer that keeps still. */
  private aimPointer({ projection }: SceneView): void {
    const pixel = this.pointer();
    if (!pixel) return;
    const { width, height } = projection;
    const [x, y] = projection.toWorld(pixel) ?? this.game.input.pointer.world;
    this.game.input.movePointer([x, y], [(2 * pixel[0] - width) / height, 1 - (2 * pixel[1]) / height]);
  }
}
