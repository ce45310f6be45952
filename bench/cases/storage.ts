import { IDENTITY, type Transform3D } from '../../core/math';
import { World, type Handle } from '../../core/world';
import { check, medians, type Figures } from '../figures';
import { GROUP_SIZE } from '../scenes';

const ROUNDS = 9;
/** Each round makes stores of this many entities in all, so that every size pays its share of collecting garbage. */
const TOTAL = 100_000;
const STRIDE = 10;

/** The four operations on `count` entities in groups of 100. The two that read return a sum of X. */
interface Storage {
  spawn(): void;
  iterate(): number;
  transforms(): number;
  despawn(): void;
}

function worldStorage(count: number): Storage {
  const world = new World();
  const groups: Handle[] = [];
  return {
    spawn() {
      for (let i = 0; i < count; i++) {
        const transform: Transform3D = {
          position: [i % 7, 1, 0],
          rotation: IDENTITY.rotation,
          scale: IDENTITY.scale,
        };
        if (i % GROUP_SIZE === 0) groups.push(world.spawn({ transform }));
        else world.spawn({ transform }, groups.at(-1));
      }
    },
    iterate: () => world.entities().reduce((sum, { transform }) => sum + transform!.position[0], 0),
    transforms: () =>
      world.entities().reduce((sum, { handle }) => sum + world.worldTransform(handle).position[0], 0),
    despawn: () => groups.forEach((group) => world.despawn(group)),
  };
}

/** The best case for an archetype store: one packed table, parents first, and no names, ids or payloads. */
function packedStorage(count: number): Storage {
  const local = new Float32Array(count * STRIDE);
  const folded = new Float32Array(count * STRIDE);
  const parents = new Int32Array(count);
  const generations = new Uint32Array(count);
  const sumOfX = (table: Float32Array): number => {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += table[i * STRIDE];
    return sum;
  };
  return {
    spawn() {
      for (let i = 0, at = 0; i < count; i++, at += STRIDE) {
        local[at] = i % 7;
        local[at + 1] = local[at + 6] = local[at + 7] = local[at + 8] = local[at + 9] = 1;
        parents[i] = i % GROUP_SIZE === 0 ? -1 : i - (i % GROUP_SIZE);
      }
    },
    iterate: () => sumOfX(local),
    transforms() {
      folded.set(local);
      for (let i = 0; i < count; i++) if (parents[i] >= 0) fold(folded, parents[i] * STRIDE, i * STRIDE);
      return sumOfX(folded);
    },
    despawn() {
      for (let i = 0; i < count; i++) generations[i]++;
      parents.fill(-1);
    },
  };
}

/** Folds the transform at `parent` into the one at `at`. */
function fold(t: Float32Array, parent: number, at: number): void {
  const x = t[parent + 3],
    y = t[parent + 4],
    z = t[parent + 5],
    w = t[parent + 6];
  const px = t[at] * t[parent + 7],
    py = t[at + 1] * t[parent + 8],
    pz = t[at + 2] * t[parent + 9];
  const cx = 2 * (y * pz - z * py),
    cy = 2 * (z * px - x * pz),
    cz = 2 * (x * py - y * px);
  const qx = t[at + 3],
    qy = t[at + 4],
    qz = t[at + 5],
    qw = t[at + 6];
  t[at] = t[parent] + px + w * cx + y * cz - z * cy;
  t[at + 1] = t[parent + 1] + py + w * cy + z * cx - x * cz;
  t[at + 2] = t[parent + 2] + pz + w * cz + x * cy - y * cx;
  t[at + 3] = w * qx + x * qw + y * qz - z * qy;
  t[at + 4] = w * qy - x * qz + y * qw + z * qx;
  t[at + 5] = w * qz + x * qy - y * qx + z * qw;
  t[at + 6] = w * qw - x * qx - y * qy - z * qz;
  for (let axis = 7; axis < STRIDE; axis++) t[at + axis] *= t[parent + axis];
}

export function storage(count: number): Figures {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const figures: Figures = {};
    const copies = Math.ceil(TOTAL / count);
    const stores = Object.entries({ world: worldStorage, packed: packedStorage }).map(
      ([name, make]) => [name, Array.from({ length: copies }, () => make(count))] as const,
    );
    for (const operation of ['spawn', 'iterate', 'transforms', 'despawn'] as const) {
      const [ours, theirs] = stores.map(([name, each]) => {
        globalThis.gc!();
        const start = performance.now();
        const results = each.map((store) => store[operation]());
        figures[`${name}.${operation}`] = (performance.now() - start) / copies;
        return results.join();
      });
      check(ours === theirs, `both stores agree on ${operation}`);
    }
    return figures;
  });
  return medians(rounds);
}
