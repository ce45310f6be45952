/** The long work that `stalls.ts` times: for each, a project of `count` cells, entities or files, and a request. */
import fs from 'node:fs';
import { gridOf } from '../../core/fields';
import { decode, encode } from '../../core/protocol/wire';
import type { Session } from '../../core/session';
import type { TerrainSet } from '../../core/sheet';
import type { Ink } from '../../core/tiles';
import type { World } from '../../core/world';
import { builderText, groupsOf, levelText, prefabText } from '../scenes';

export const SCENE = 'a.scene';

export interface LongWork {
  readonly files: Readonly<Record<string, string | Uint8Array>>;
  /** What happens before the clock starts, once the scene is open. */
  prepare?(session: Session, document: number): Promise<unknown>;
  run(session: Session, document: number): Promise<unknown>;
  /** Is given what the window shows of the scene. */
  isDone(mirror: World, session: Session): boolean;
  /** The scene that it makes, and whose opening it is held against. */
  readonly makes?: string;
}

const sceneOf = (...entities: object[]): string => JSON.stringify({ format_version: 10, entities });
const tile = (frame: string): { frame: string; flips: number } => ({ frame, flips: 0 });
const one = (frame: string): Ink => ({ kind: 'stamp', stamp: { columns: 1, rows: 1, tiles: [tile(frame)] } });
const SHEET = { 'a.sheet': '{ "format_version": 1, "grid": { "columns": 8, "rows": 8 } }' };

/** Two terrains on corners, with a tile for each way in which they meet, and three variants of the second. */
const GROUND: TerrainSet = {
  ...{
    name: 'Ground',
    kind: 'corner',
    shape: 'square',
    outside: 'joined',
    transforms: [],
    prefer_plain: true,
  },
  terrains: ['Grass', 'Sand'].map((name) => ({ name, color: '#808080' })),
  tiles: Array.from({ length: 18 }, (_, frame) => ({
    frame: String(frame),
    pattern: [0, 1, 2, 3].flatMap((corner) => [0, 1 + ((Math.min(frame, 15) >> corner) & 1)]).concat(0),
  })),
};

function mapOf(side: number, tiles: unknown = new Array(side * side).fill(0)): object {
  return { 'sindri.tilemap': { texture: 'a.png', palette: ['0'], columns: side, rows: side, tiles } };
}

/** One click of Fill on the square grid `entity`, after which `shown` must hold one of `frames` in its last cell. */
function fillOf(entity: string, ink: Ink, frames: string[], shown = entity): Omit<LongWork, 'files'> {
  const terrains = ink.kind === 'terrain' ? [GROUND] : [];
  const click = { label: 'Fill', shape: 'fill', origin: [0.5, -0.5, 0], points: [], ink, terrains } as const;
  return {
    run: (session, document) => session.request('tiles.paint', { document, entity, ...click }),
    isDone(mirror) {
      const grid = gridOf(mirror.get(mirror.require(shown)).components)!;
      return frames.includes(grid.at(grid.right - 1, grid.bottom - 1)!);
    },
  };
}

function plainFill(ink: Ink, frames: string[]): (cells: number) => LongWork {
  return (cells) => ({
    files: { ...SHEET, [SCENE]: sceneOf({ id: 'map', components: mapOf(sideOf(cells)) }) },
    ...fillOf('map', ink, frames),
  });
}

const sideOf = (cells: number): number => Math.round(Math.sqrt(cells));
const rebuild: LongWork['prepare'] = (session, document) => session.request('builders.rebuild', { document });

/** A level of `count` sprites in groups, and the ids of the groups. */
function level(count: number): { files: LongWork['files']; entities: string[]; size: number } {
  const groups = groupsOf(count);
  const entities = groups.map((_, index) => `g${index}`);
  return { files: { [SCENE]: levelText(groups) }, entities, size: count + groups.length };
}

/** A folder of prefabs, each of which names an image in it, and a scene that places them all. */
function prefabFolder(count: number): LongWork['files'] {
  const paths = Array.from({ length: count }, (_, index) => `props/p${index}.prefab`);
  const texts = paths.map((path, index) => [path, prefabText(index).replaceAll('a.png', 'props/art.png')]);
  return {
    ...(Object.fromEntries(texts) as Record<string, string>),
    'props/art.png': fs.readFileSync('a.png'),
    [SCENE]: sceneOf(...paths.map((source, index) => ({ id: `p${index}`, prefab: { source } }))),
  };
}

function importOf(map: string, text: string, scene: string, makes: string, count: number): LongWork {
  let entities = 0;
  return {
    files: { [SCENE]: sceneOf(), [map]: text },
    run: async (session) => ({ entities } = await session.request('import.map', { map, scene })),
    isDone: (_, session) => entities > count && session.index.has(makes),
    makes,
  };
}

export const LONG_WORK = {
  fill: plainFill(one('1'), ['1']),
  randomFill: plainFill(
    { kind: 'random', seed: 1, tiles: ['1', '2', '3'].map((frame) => ({ ...tile(frame), weight: 1 })) },
    ['1', '2', '3'],
  ),
  terrainFill: plainFill({ kind: 'terrain', terrain: 0, number: 2 }, ['15', '16', '17']),

  instanceFill: (cells) => ({
    files: {
      ...SHEET,
      'map.prefab': JSON.stringify({
        format_version: 1,
        entities: [{ id: 'map', components: mapOf(sideOf(cells)) }],
      }),
      [SCENE]: sceneOf({ id: 'map', prefab: { source: 'map.prefab' } }),
    },
    ...fillOf('map', one('1'), ['1']),
  }),

  builtFill(cells) {
    const side = sideOf(cells);
    const marks = { buildOwner: 'target', buildKey: 'map' };
    return {
      files: {
        ...SHEET,
        'map.ts': `import { defineBuilder } from "kiln";
export default defineBuilder({
  build: ({ spawn }) => void spawn("map", { components: ${JSON.stringify(mapOf(side, '*')).replace('"*"', `new Array(${side * side}).fill(0)`)} }),
});`,
        [SCENE]: sceneOf(
          { id: 'target', components: { 'kiln.builder': { source: 'map.ts' } } },
          { id: 'map', parent: 'target', components: mapOf(side), editor: marks },
        ),
      },
      ...fillOf('map', one('1'), ['1']),
    };
  },

  ruleFill(cells) {
    const side = sideOf(cells);
    const grid = {
      values: { wall: {}, floor: {} },
      legend: { f: 'floor' },
      rows: new Array(side).fill('f'.repeat(side)),
    };
    const edge = [
      ['', 'floor', ''],
      ['', 'wall', ''],
      ['', '', ''],
    ];
    const rules = [
      { id: 1, pattern: edge, tiles: ['1'] },
      { id: 2, pattern: [['wall']], tiles: ['2', '3'] },
      { id: 3, pattern: [['floor']], tiles: ['4'] },
    ];
    const fill = fillOf('grid', one('wall'), ['wall']);
    return {
      files: {
        ...SHEET,
        'a.rules': JSON.stringify({
          format_version: 1,
          texture: 'a.png',
          cell_pixels: [2, 2],
          groups: [{ id: 1, name: 'All', rules }],
        }),
        [SCENE]: sceneOf(
          { id: 'grid', components: { 'kiln.grid': grid } },
          { id: 'art', parent: 'grid', components: { 'kiln.builder': { source: 'a.rules' } } },
        ),
      },
      prepare: rebuild,
      run: fill.run,
      isDone(mirror, session) {
        const [tiles] = mirror.childrenOf(mirror.require('art'));
        return fillOf('grid', one('wall'), ['2', '3'], mirror.get(tiles).id).isDone(mirror, session);
      },
    };
  },

  makePrefab(count) {
    const { files, entities, size } = level(count);
    return {
      files,
      run: (session, document) => session.request('prefabs.make', { document, entities, path: 'all.prefab' }),
      isDone: (mirror) => mirror.entities().filter(({ link }) => link).length === size + 1,
    };
  },

  unpack(count) {
    const { files, entities, size } = level(count);
    let id = '';
    return {
      files,
      prepare: async (session, document) =>
        ({ id } = await session.request('prefabs.make', { document, entities, path: 'all.prefab' })),
      run: (session, document) => session.request('prefabs.unpack', { document, instances: [id] }),
      isDone: (mirror) => mirror.entities().filter(({ link }) => !link).length === size + 1,
    };
  },

  build(count) {
    const limits = { seconds: 60, memory_mb: 512, entities: count };
    const target = { id: 'target', components: { 'kiln.builder': { source: 'field.ts', limits } } };
    return {
      files: { 'field.ts': builderText(count, 1), [SCENE]: sceneOf(target) },
      run: (session, document) => session.request('builders.rebuild', { document }),
      isDone: (mirror) => mirror.size === count + 1,
    };
  },

  duplicate(count) {
    const { files, entities, size } = level(count);
    return {
      files,
      run: (session, document) => session.request('edit.duplicate', { document, entities }),
      isDone: (mirror) => mirror.size === 2 * size,
    };
  },

  copy(count) {
    const { files, entities } = level(count);
    let answer = '';
    return {
      files,
      run: async (session, document) =>
        (answer = encode(await session.router.dispatch('edit.copy', { document, entities }))),
      isDone: () => answer.split('Sprite').length === count + 1,
    };
  },

  paste(count) {
    const { files, entities, size } = level(count);
    // As the window sends it.
    let sent = '';
    return {
      files,
      prepare: async (session, document) =>
        (sent = encode({ document, text: await session.request('edit.copy', { document, entities }) })),
      run: (session) => session.router.dispatch('edit.paste', decode(sent)),
      isDone: (mirror) => mirror.size === 2 * size,
    };
  },

  move(count) {
    const sprites = groupsOf(count).flat();
    const transforms = sprites.map(({ index, x, y }) => ({
      entity: `e${index}`,
      position: [x, y + 0.25, 0],
    }));
    // As the window sends it, for reading it is part of the work.
    const text = encode({ transforms });
    return {
      files: level(count).files,
      run: (session, document) =>
        session.router.dispatch('edit.setTransforms', { document, ...(decode(text) as object) }),
      isDone: (mirror) =>
        sprites.every(({ index, y }) => mirror.get(mirror.require(`e${index}`)).transform!.position[1] > y),
    };
  },

  remove(count) {
    const { files, entities } = level(count);
    return {
      files,
      run: (session, document) => session.request('edit.delete', { document, entities }),
      isDone: (mirror) => mirror.size === 0,
    };
  },

  rename: (count) => ({
    files: prefabFolder(count),
    run: (session) => session.request('assets.move', { from: 'props', to: 'things' }),
    isDone: (mirror) =>
      mirror.size === 3 * count &&
      mirror
        .entities()
        .every(
          ({ link, components }) =>
            link!.source.startsWith('things/') && JSON.stringify(components).includes('things/art.png'),
        ),
  }),

  findUses(count) {
    let found = 0;
    return {
      files: prefabFolder(count),
      run: async (session) =>
        (found = (await session.request('assets.uses', { path: 'props/art.png' })).length),
      isDone: () => found === 4 * count,
    };
  },

  importTiled(count) {
    const objects = groupsOf(count)
      .flat()
      .map(
        ({ index, x, y }) =>
          `<object id="${index + 1}" name="Sprite${index}" gid="1" x="${x}" y="${y}" width="16" height="16"/>`,
      );
    const map = `<map version="1.10" orientation="orthogonal" width="100" height="100" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="a" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="a.png" width="16" height="16"/></tileset>
<objectgroup id="1" name="Things">${objects.join('\n')}</objectgroup></map>`;
    return importOf('map.tmx', map, 'imported.scene', 'imported.scene', count);
  },

  importLdtk(count) {
    const size = { width: 16, height: 16 };
    const entityInstances = groupsOf(count)
      .flat()
      .map(({ index, x, y }) => ({ iid: `e${index}`, defUid: 2, px: [x, y], ...size }));
    const layer = {
      ...{ iid: 'things', layerDefUid: 1, __type: 'Entities', __cWid: 100, __cHei: 100, __opacity: 1 },
      ...{ __pxTotalOffsetX: 0, __pxTotalOffsetY: 0, entityInstances },
    };
    const project = {
      ...{ jsonVersion: '1.5.3', defaultGridSize: 16 },
      defs: {
        layers: [{ uid: 1, identifier: 'Things', gridSize: 16 }],
        entities: [
          {
            uid: 2,
            identifier: 'Thing',
            color: '#ff9447',
            ...size,
            pivotX: 0,
            pivotY: 0,
            renderMode: 'Rectangle',
          },
        ],
      },
      levels: [
        {
          iid: 'one',
          identifier: 'One',
          worldX: 0,
          worldY: 0,
          pxWid: 1600,
          pxHei: 1600,
          __bgColor: '#000000',
          layerInstances: [layer],
        },
      ],
    };
    return importOf('map.ldtk', JSON.stringify(project), 'imported.worldmap', 'One.scene', count);
  },
} satisfies Record<string, (count: number) => LongWork>;

export type LongWorkName = keyof typeof LONG_WORK;
