import { IDENTITY } from '../../core/math';
import { MemoryFiles } from '../../core/project';
import { createSession } from '../../core/session';
import { check, sample, timed, type Figures } from '../figures';
import { attachMirror, open, sandboxed } from './project';

/** Scatter points at this radius come to about one in each such area. */
const [RADIUS, AREA_A_TREE] = [1.5, 4.2];

const FOREST = `import { defineBuilder, scatter } from 'kiln';
export default defineBuilder({
  params: { ground: { type: 'entity' }, side: 1 },
  build({ scene, params, place }) {
    const houses = scene.findByTag('house');
    for (const { name, position } of scatter({ size: params.side, radius: ${RADIUS} })) {
      if (params.ground.tiles.at(position) !== 'grass') continue;
      if (houses.some((house) => house.distanceTo(position) < 2)) continue;
      place('oak.prefab', 'tree_' + name, { position });
    }
  },
});`;

/** To the updated mirror: building `count` trees from nothing, and one step of dragging a house through them. */
export async function forestDrag(count: number): Promise<Figures> {
  const side = Math.ceil(Math.sqrt(count * AREA_A_TREE));
  const map = {
    texture: 'a.png',
    palette: ['grass'],
    columns: side,
    rows: side,
    tiles: Array(side * side).fill(0),
  };
  const builder = { source: 'forest.ts', params: { ground: 'ground', side }, limits: { seconds: 60 } };
  const sprite = { 'sindri.sprite': { texture: 'a.png' } };
  const entities = [
    {
      id: 'ground',
      transform_3d: { position: [-side / 2, side / 2, 0] },
      components: { 'sindri.tilemap': map },
    },
    { id: 'house', transform_3d: {}, components: { ...sprite, 'sindri.tags': { tags: ['house'] } } },
    { id: 'forest', components: { 'kiln.builder': builder } },
  ];
  const files = new MemoryFiles({
    'a.scene': JSON.stringify({ format_version: 10, entities }),
    'oak.prefab': JSON.stringify({ format_version: 1, entities: [{ id: 'oak', components: sprite }] }),
    'forest.ts': FOREST,
    'a.png': '',
  });
  const session = createSession(files, sandboxed());
  const { id: document } = await open(session, 'a.scene');
  const mirror = attachMirror(session);

  const build = await sample(9, async (round) => {
    if (round > 0) await session.request('history.undo', { document });
    // Another seed, so that no earlier run serves.
    return timed(() =>
      session.request('builders.configure', { document, target: 'forest', path: ['seed'], value: round + 1 }),
    );
  });
  check(mirror.size > count * 0.9, `the forest has about ${count} trees, not ${mirror.size}`);

  await session.request('gesture.begin', { document });
  const step = await sample(25, async (round) => {
    const before = mirror.get(mirror.require('forest'));
    const transforms = [
      { entity: 'house', transform: { ...IDENTITY, position: [round + 1, 0, 0] as const } },
    ];
    const time = await timed(async () => {
      await session.request('edit.setTransforms', { document, transforms });
      await session.builders.settled();
    });
    check(mirror.get(before.handle) !== before, 'the forest follows');
    return time;
  });
  session.dispose();
  return { build, step, trees: mirror.size - entities.length };
}
