import { normaliseQuat } from '../math/quaternion';
import type { Quat, Transform3D } from '../math/transform';
import type { Handle, World } from '../world';

interface Move {
  readonly handle: Handle;
  readonly from: Transform3D;
  readonly to: Transform3D;
}

/** A longer move in one step is a jump to another place, which should not be seen on its way. */
const LONGEST_MOVE = 2;

/** The moves of the last step, so that slow motion and fast displays stay smooth. */
export class Motion {
  private moves: Move[] = [];

  constructor(private readonly world: World) {}

  record(step: () => void): void {
    const tracker = this.world.track();
    try {
      step();
    } finally {
      tracker.dispose();
    }
    this.moves = tracker.take().flatMap(({ handle, before, after }) => {
      const [from, to] = [before?.transform, after?.transform];
      if (!from || !to || from === to || before?.parent !== after?.parent) return [];
      const length = Math.hypot(...to.position.map((value, axis) => value - from.position[axis]));
      return length > LONGEST_MOVE ? [] : [{ handle, from, to }];
    });
  }

  /** The World is as it was once `draw` returns. */
  show(alpha: number, draw: () => void): void {
    const moves = this.moves.filter(({ handle, to }) => this.world.tryGet(handle)?.transform === to);
    for (const { handle, from, to } of moves) this.world.setTransform(handle, between(from, to, alpha));
    try {
      draw();
    } finally {
      for (const { handle, to } of moves) this.world.setTransform(handle, to);
    }
  }
}

function between(from: Transform3D, to: Transform3D, alpha: number): Transform3D {
  const mix = (a: number, b: number): number => a + (b - a) * alpha;
  const [x, y, z] = from.position.map((value, axis) => mix(value, to.position[axis]));
  // q and −q are one rotation; the nearer of them takes the short way.
  const side = from.rotation.reduce((dot, value, axis) => dot + value * to.rotation[axis], 0) < 0 ? -1 : 1;
  const rotation = from.rotation.map((value, axis) => mix(value, to.rotation[axis] * side));
  return { ...to, position: [x, y, z], rotation: normaliseQuat(rotation as unknown as Quat) };
}
