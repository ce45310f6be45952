import { expect } from 'vitest';
import { quatFromAngle } from '../../core/math';
import { Game, type GameOptions } from '../../core/play';
import { MemoryFiles, type ProjectFiles } from '../../core/project';
import { Engine, ManualClock } from '../../core/time';
import type { Transform3D } from '../../core/math';

export interface Running {
  readonly game: Game;
  readonly engine: Engine;
  /** Runs this many steps through the clock. */
  run(steps?: number): void;
  pose(id: string): Transform3D;
}

export async function start(
  files: ProjectFiles,
  options?: GameOptions,
  scene = 'level.scene',
): Promise<Running> {
  const game = await Game.open(files, scene, options);
  const clock = new ManualClock();
  const engine = new Engine(game, clock);
  engine.start();
  return {
    game,
    engine,
    run(steps = 1) {
      for (const goal = engine.steps + steps; engine.steps < goal; engine.tick()) clock.advance(1 / 60);
    },
    pose: (id) => game.world.worldTransform(game.world.require(id)),
  };
}

export function documentText(entities: readonly object[], version = 10): string {
  return JSON.stringify({ format_version: version, entities }, null, 2);
}

export function play(entities: readonly object[], files: Record<string, string> = {}): Promise<Running> {
  return start(new MemoryFiles({ 'level.scene': documentText(entities), ...files }));
}

export function at(x: number, y: number, z = 0): object {
  return { transform_3d: { position: [x, y, z] } };
}

/** Moved, turned a quarter and doubled: its local (x, y) is the world's (10 − 2y, 5 + 2x). */
export const PARENT = {
  id: 'parent',
  transform_3d: { position: [10, 5, 0], rotation: quatFromAngle(Math.PI / 2), scale: [2, 2, 1] },
};

export const body = (kind = 'dynamic', more: object = {}): object => ({
  'sindri.physics2d.rigid_body': { kind, gravity_scale: 1, ...more },
});

export const box = (halfWidth = 0.5, halfHeight = 0.5, more: object = {}): object => ({
  'sindri.physics2d.collider': {
    pieces: [{ shape: { shape: 'box', half_extents: [halfWidth, halfHeight] }, ...more }],
  },
});

export const script = (source: string, properties: object = {}): object => ({
  'kiln.script': { source, properties },
});

/** A script file whose definition begins on line 3. */
export const define = (members: string): string =>
  `import { defineScript } from "kiln";\nexport default defineScript({\n${members}\n});\n`;

export function expectNear(actual: unknown, expected: readonly number[], digits = 3): void {
  expect((actual as number[]).slice(0, expected.length)).toEqual(
    expected.map((value) => expect.closeTo(value, digits)),
  );
}
