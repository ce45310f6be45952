import { KilnError, toProblem, type Problem } from '../base/problem';
import { Signal } from '../base/signal';
import { Project } from '../content';
import { readDocument } from '../document';
import type { Vec2 } from '../math/transform';
import { loadWorld, prefabProblems } from '../prefab';
import { fileKindOf, type FileIndex, type ProjectFiles } from '../project';
import type { Simulation } from '../time';
import type { World } from '../world';
import { DEFAULT_ASPECT } from './camera';
import { Input } from './input';
import { Motion } from './motion';
import { loadPhysics } from './physics/physics';
import { findPlayer } from './player';
import { setWorldPosition } from './pose';
import { ScriptCompiler } from '../build/compile';
import { ScriptModules } from './scripts/modules';
import { Stage } from './stage';
import { Mixer } from './sound';
import type { StageHost } from './stage-host';
import { arrive, bringPlayer, type Arrival } from './travel';
import type { Widgets } from './widgets';

/** How a `Game` begins. */
export interface GameOptions {
  /** Where the player begins instead of where it was placed, in world units. */
  readonly startAt?: Vec2;
}

/** A game with no window: give it to an Engine, feed its `input`, and draw its `world`. */
export class Game implements Simulation, StageHost {
  project: Project;
  readonly input = new Input();
  /** Give it a `speaker` before the engine starts, for the game to be heard. */
  readonly mixer = new Mixer();
  modules: ScriptModules;
  readonly memories = new Map<string, Record<string, unknown>>();
  /** True before work of Kiln's own that may take long, and false after it. */
  readonly busyChanged = new Signal<[busy: boolean]>();
  uiBoxesOf: StageHost['uiBoxesOf'];
  readonly shared: Record<string, unknown> = {};
  /** Each distinct problem, once. */
  readonly problems: Problem[] = [];
  readonly problemFound = new Signal<[problem: Problem]>();
  /** The view's width over its height, for cameras that keep their whole view in bounds. */
  aspect = DEFAULT_ASPECT;

  private stage: Stage;
  private motion: Motion;
  private next: { readonly path: string; readonly arrival?: Arrival } | undefined;
  private busyDepth = 0;
  private readonly reported = new Set<string>();

  private constructor(
    private readonly files: ProjectFiles,
    scene: string,
  ) {
    this.project = new Project(files);
    this.modules = this.freshModules();
    this.stage = new Stage(this, scene, this.readScene(scene));
    this.motion = new Motion(this.world);
  }

  /** Reads a scene and expands its prefabs, once. No script runs until the engine starts. */
  static async open(files: ProjectFiles, scene: string, { startAt }: GameOptions = {}): Promise<Game> {
    await loadPhysics();
    const game = new Game(files, scene);
    const player = startAt && findPlayer(game.world);
    if (startAt && player !== undefined) setWorldPosition(game.world, player, startAt);
    return game;
  }

  get index(): FileIndex {
    return this.project.index;
  }

  get widgets(): Widgets {
    return this.stage.widgets;
  }

  /** Another World takes its place when a scene is loaded. */
  get world(): World {
    return this.stage.world;
  }

  get scene(): string {
    return this.stage.path;
  }

  /** Seconds since the scene began. */
  get time(): number {
    return this.stage.time;
  }

  start(): void {
    this.stage.start();
  }

  step(seconds: number): void {
    this.motion.record(() => this.stage.step(seconds));
    this.input.endStep();
    if (this.next) this.changeScene(this.next.path, this.next.arrival);
  }

  stop(): void {
    this.stage.dispose();
    this.mixer.stopAll();
  }

  /** Takes in files that were changed or added since the game began, without a restart. `moves` are its renamed files. */
  filesChanged(paths: readonly string[], moves: readonly (readonly [from: string, to: string])[] = []): void {
    for (const [from, to] of moves) this.fileMoved(from, to);
    try {
      this.busy(() => {
        this.project = new Project(this.files);
        this.stage.follow(this.readScene(this.scene));
        this.motion = new Motion(this.world);
      });
    } catch (error) {
      this.report(toProblem(error, { file: this.scene }));
    }
    if (!paths.some((path) => fileKindOf(path) === 'script' || this.modules.uses(path))) return;
    this.modules = this.freshModules();
    this.reported.clear();
    this.stage.scripts.reload();
  }

  busy<T>(work: () => T): T {
    if (this.busyDepth++ === 0) this.busyChanged.emit(true);
    try {
      return work();
    } finally {
      if (--this.busyDepth === 0) this.busyChanged.emit(false);
    }
  }

  /** Calls `draw` with everything that the last step moved `alpha` of the way along that move. */
  drawBetweenSteps(alpha: number, draw: () => void): void {
    this.motion.show(alpha, draw);
  }

  /** Changes to another scene when the current step ends. With an `arrival`, the player goes along. */
  load(path: string, arrival?: Arrival): void {
    this.next = { path, arrival };
  }

  report(problem: Problem): void {
    const key = [problem.file, problem.line, problem.line ?? problem.message].join();
    if (this.reported.has(key)) return;
    this.reported.add(key);
    this.problems.push(problem);
    this.problemFound.emit(problem);
  }

  private fileMoved(from: string, to: string): void {
    this.stage.fileMoved(from, to);
    if (this.next?.path === from) this.next = { ...this.next, path: to };
    if (fileKindOf(from) !== 'scene') return;
    for (const [key, memory] of [...this.memories])
      if (key.startsWith(`${from}#`)) this.memories.set(to + key.slice(from.length), memory);
  }

  private changeScene(path: string, arrival: Arrival | undefined): void {
    this.next = undefined;
    if (arrival && path === this.scene) {
      arrive(this.stage, arrival);
      this.stage.moveCameras(Infinity);
      this.motion = new Motion(this.world);
      return;
    }
    try {
      this.busy(() => {
        const stage = new Stage(this, path, this.readScene(path));
        if (arrival) bringPlayer(this.stage, stage);
        if (arrival) arrive(stage, arrival);
        this.stage.dispose();
        [this.stage, this.motion] = [stage, new Motion(stage.world)];
      });
      this.mixer.changeScene(() => this.stage.start());
    } catch (error) {
      this.report(toProblem(error, { file: path }));
    }
  }

  private freshModules(): ScriptModules {
    const compiler = ScriptCompiler.over({ files: this.files, index: this.index });
    return new ScriptModules(compiler, (work) => this.busy(work));
  }

  private readScene(path: string): World {
    const bytes = this.files.read(path);
    if (!bytes) throw new KilnError('missing-asset', `The scene "${path}" is missing.`);
    const { document } = readDocument(bytes, { file: path });
    const library = this.project.prefabs.libraryFor(path);
    for (const problem of prefabProblems(document, library)) {
      if (problem.severity === 'error') this.report({ file: path, ...problem });
    }
    return loadWorld(document, library);
  }
}
