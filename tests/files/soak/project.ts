/**
 * The project that the soak test works in. Each generated map says which version of its source made it, in
 * `game.version`, so the test knows what an unpainted cell must show without asking Kiln.
 */
import { documentText } from '../texts';

/** Sprites by `column,row`, in the world. An empty cell is absent. */
export type Picture = Map<string, string>;

/** The author's sprites are in no base, so that a base never comes to agree with a stroke. */
export const AUTHORS_SPRITES = ['lava', 'sand', 'thin ice'];
export const BASE_SPRITES = ['rock', 'grass', 'water'];

/** The column at which each map begins. */
const PLAIN_AT = 0;
const BUILT_AT = 100;
const INSTANCES_AT = [200, 300];

const SIZE = 5;
const tilemap = {
  texture: 'procedural:checkerboard',
  columns: SIZE,
  rows: SIZE,
  palette: ['rock'],
  tiles: Array(SIZE * SIZE).fill(0),
};

export function pictureOf(
  columns: number,
  rows: number,
  sprite: (column: number, row: number) => string,
): Picture {
  const cells = Array.from({ length: columns * rows }, (_, at) => [at % columns, Math.floor(at / columns)]);
  return new Map(cells.map(([column, row]) => [`${column},${row}`, sprite(column, row)]));
}

export const FIRST_PICTURE = pictureOf(SIZE, SIZE, () => 'rock');

/** Both the size and the order of the palette change with the version. */
export function builtPicture(version: number): Picture {
  return pictureOf(
    4 + (version % 3),
    4 + (version % 2),
    (column, row) => BASE_SPRITES[(column + row + version) % 3],
  );
}

/** `mark` is what the author typed last. */
export function builder(variant: number, mark: string, folder = 'parts'): string {
  return `import { defineBuilder } from 'kiln'; // ${mark}.
export default defineBuilder({ params: { posts: 2, shift: 0 }, build({ spawn, place, params }) {
  const version = ${variant} + params.shift, columns = 4 + version % 3, rows = 4 + version % 2;
  const palette = [0, 1, 2].map((n) => ${JSON.stringify(BASE_SPRITES)}[(n + version) % 3]);
  const tiles = Array.from({ length: columns * rows }, (_, n) => (n % columns + Math.floor(n / columns)) % 3);
  const map = { texture: '${tilemap.texture}', columns, rows, palette, tiles };
  spawn('cave', { position: [${BUILT_AT}, 0], components: { 'sindri.tilemap': map, 'game.version': { built: version } } });
  place('${folder}/room.prefab', 'annex', { position: [${INSTANCES_AT[1]}, 0] });
  const tower = spawn('tower', { position: [version, 9] });
  spawn('flag', { parent: tower, components: { 'game.coin': { worth: version } } });
  for (let n = 0; n < params.posts; n++) place('${folder}/coin.prefab', 'post' + n, { parent: tower, position: [n, version] });
  ${variant % 7 === 6 ? 'throw new Error("broken");' : ''}
} });`;
}

export function coin(version: number): string {
  const sparkle = { id: 'sparkle', name: `Sparkle ${version % 2}`, parent: 'coin' };
  const root = { id: 'coin', components: { 'game.coin': { worth: version % 3 } } };
  return documentText('prefab', version % 4 === 3 ? [root] : [root, sparkle]);
}

const at = (x: number): object => ({ transform_3d: { position: [x, 0, 0] } });
const instance = (name: string): object => ({ prefab: { source: `parts/${name}.prefab` } });

export const FILES: Readonly<Record<string, string>> = {
  'kiln.json': '{ "format_version": 1 }',
  'parts/row.ts': builder(0, 'untouched'),
  'parts/coin.prefab': coin(0),
  'parts/chest.prefab': documentText('prefab', [
    { id: 'chest' },
    { id: 'loot', parent: 'chest', ...instance('coin') },
  ]),
  'parts/room.prefab': documentText('prefab', [
    { id: 'room' },
    { id: 'floor', parent: 'room', components: { 'sindri.tilemap': tilemap, 'game.version': { room: 0 } } },
  ]),
  'levels/level.scene': documentText('scene', [
    { id: 'ground', ...at(PLAIN_AT), components: { 'sindri.tilemap': tilemap } },
    { id: 'row', components: { 'kiln.builder': { source: 'parts/row.ts', limits: { seconds: 60 } } } },
    { id: 'hall', ...at(INSTANCES_AT[0]), ...instance('room') },
    { id: 'coin-1', ...instance('coin') },
    { id: 'chest-1', ...instance('chest') },
  ]),
};
