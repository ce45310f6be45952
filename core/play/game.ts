import { KilnError, toProblem, type Problem } from '../base/problem';
import { Signal } from '../base/signal';
import { readDocument } from '../document';
import type { Vec2 } from '../math/transform';
import { loadWorld, prefabProblems, projectLibrary } from '../prefab';
import { FileIndex, type ProjectFiles } from '../project';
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
import type { StageHost } from './stage-host';

/** How a `Game` begins. */
export interface GameOptions {
  /** Where the player begins instead of where it was placed, in world units. */
  readonly startAt?: Vec2;
}

/** A game with no window: give it to an Engine, feed its `input`, and draw its `world`. */
export class Game implements Simulation, StageHost {
  readonly index: FileIndex;
  readonly input = new Input();
  readonly modules: ScriptModules;
  readonly shared: Record<string, unknown> = {};
  /** Each distinct problem, once. */
  readonly problems: Problem[] = [];
  readonly problemFound = new Signal<[problem: Problem]>();
  /** The view's width over its height, for cameras that keep their whole view in bounds. */
  aspect = DEFAULT_ASPECT;

  private stage: Stage;
  private motion: Motion;
  private nextScene: string | undefined;
  private readonly reported = new Set<string>();

  private constructor(
    private readonly files: ProjectFiles,
    scene: string,
  ) {
    this.index = new FileIndex(files.list());
    this.modules = new ScriptModules(ScriptCompiler.over({ files, index: this.index }));
    this.stage = this.openStage(scene);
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
    if (this.nextScene !== undefined) this.changeScene(this.nextScene);
  }

  stop(): void {
    this.stage.dispose();
  }

  /** Calls `draw` with everything that the last step moved `alpha` of the way along that move. */
  drawBetweenSteps(alpha: number, draw: () => void): void {
    this.motion.show(alpha, draw);
  }

  /** Changes to another scene when the current step ends. */
  load(path: string): void {
    this.nextScene = path;
  }

  report(problem: Problem): void {
    const key = [problem.file, problem.line, problem.line ?? problem.message].join();
    if (this.reported.has(key)) return;
    this.reported.add(key);
    this.problems.push(problem);
    this.problemFound.emit(problem);
  }

  private changeScene(path: string): void {
    this.nextScene = undefined;
    try {
      const stage = this.openStage(path);
      this.stage.dispose();
      this.stage = stage;
      this.motion = new Motion(stage.world);
      stage.start();
    } catch (error) {
      this.report(toProblem(error, { file: path }));
    }
  }

  private openStage(path: string): Stage {
    const bytes = this.files.read(path);
    if (!bytes) throw new KilnError('missing-asset', `The scene "${path}" is missing.`);
    const { document } = readDocument(bytes, { file: path });
    const library = projectLibrary(this.files, this.index, path);
    for (const problem of prefabProblems(document, library)) {
      if (problem.severity === 'error') this.report({ file: path, ...problem });
    }
    return new Stage(this, path, loadWorld(document, library), library);
  }
}
