// Small Tiled maps and their art, made here so that each shows what it tests.
import { deflateSync, gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import type { FileTree } from '../support/folders';

export const [H, V, D, TURN] = [0x80000000, 0x40000000, 0x20000000, 0x10000000];

export function picture(width: number, height: number, paint: (x: number, y: number) => number[]): Buffer {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    png.data.set([...paint(at % width, Math.floor(at / width)), 255].slice(0, 4), at * 4);
  return PNG.sync.write(png);
}

/** Tiles of unlike colours with a lopsided pattern, so that a wrong tile, flip or shift shows. */
export function tiles(
  columns: number,
  rows: number,
  [width, height]: number[],
  { margin = 0, spacing = 0, extra = 0, hue = 0, hole = [0, 0, 0, 0] } = {},
): Buffer {
  const side = (count: number, length: number): number =>
    2 * margin + count * (length + spacing) - spacing + extra;
  return picture(side(columns, width), side(rows, height), (left, top) => {
    const [x, y] = [(left - margin) % (width + spacing), (top - margin) % (height + spacing)];
    if (x < 0 || y < 0 || x >= width || y >= height) return [255, 255, 255];
    const id =
      hue +
      Math.floor((left - margin) / (width + spacing)) +
      Math.floor((top - margin) / (height + spacing)) * columns;
    if (x > width * 0.75 && y < height / 4) return hole;
    const shade = x < width / 3 ? 1 : y > height * 0.6 ? 0.7 : 0.4;
    return [70, 130, 210].map((step, channel) =>
      Math.round((60 + ((id * step + channel * 80) % 195)) * shade),
    );
  });
}

export function tileset(
  first: number,
  name: string,
  [width, height]: number[],
  { more = '', body = '', image = '' } = {},
): string {
  return `<tileset firstgid="${first}" name="${name}" tilewidth="${width}" tileheight="${height}" ${more}>
<image source="${name}.png" ${image}/>${body}</tileset>`;
}

export function map(body: string, more: Record<string, string | number> = {}): string {
  const attributes = {
    orientation: 'orthogonal',
    width: 8,
    height: 6,
    tilewidth: 16,
    tileheight: 16,
    ...more,
  };
  const written = Object.entries(attributes).map(([key, value]) => `${key}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" ${written.join(' ')}>\n${body}\n</map>\n`;
}

export function cellBytes(gids: readonly number[]): Buffer {
  return Buffer.from(Uint32Array.from(gids).buffer);
}

/** A zstd frame of one stored block. */
function zstd(bytes: Buffer): Buffer {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  header.writeUInt32LE(bytes.length, 5);
  header.writeUIntLE(bytes.length * 8 + 1, 9, 3);
  return Buffer.concat([header, bytes]);
}

const PACKERS = { '': (bytes: Buffer) => bytes, zlib: deflateSync, gzip: gzipSync, zstd };
export type Encoding = 'xml' | 'csv' | keyof typeof PACKERS;

export function data(gids: readonly number[], encoding: Encoding = 'csv'): string {
  if (encoding === 'csv') return `<data encoding="csv">\n${gids.join(',')}\n</data>`;
  if (encoding === 'xml')
    return `<data>${gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`;
  const text = PACKERS[encoding](cellBytes(gids)).toString('base64');
  return `<data encoding="base64"${encoding && ` compression="${encoding}"`}>\n ${text}\n</data>`;
}

/** Cells that go through `choices` and, at another rate, through `flags`. */
export function cells(choices: readonly number[], flags: readonly number[] = [0], count = 48): number[] {
  return Array.from({ length: count }, (_, index) => {
    const gid = choices[(index + Math.floor(index / 8)) % choices.length];
    return gid && gid + flags[Math.floor(index / 3) % flags.length];
  });
}

export function layer(name: string, gids: readonly number[], more = '', encoding?: Encoding): string {
  return `<layer name="${name}" width="8" height="6" ${more}>${data(gids, encoding)}</layer>`;
}

export const FLIPS = [0, H, V, D, H + V, H + D, V + D, H + V + D];

export const ART: FileTree = {
  'plain.png': tiles(4, 2, [16, 16]),
  'spaced.png': tiles(3, 2, [16, 16], { margin: 2, spacing: 3, hue: 8 }),
  'ragged.png': tiles(2, 2, [16, 16], { margin: 1, spacing: 1, extra: 9, hue: 15 }),
  'keyed.png': tiles(2, 2, [16, 16], { hue: 20, hole: [255, 0, 255] }),
  'tall.png': tiles(2, 2, [24, 40], { hue: 25 }),
  'wide.png': tiles(2, 2, [32, 32], { hue: 30 }),
  'crate.png': tiles(1, 1, [16, 16], { hue: 35 }),
  'tree.png': tiles(1, 1, [20, 36], { hue: 36 }),
  'rock.png': tiles(1, 1, [28, 12], { hue: 37 }),
};

export const PLAIN = tileset(1, 'plain', [16, 16]);
const TALL = tileset(20, 'tall', [24, 40], { body: '<tileoffset x="-3" y="5"/>' });
const WIDE = tileset(1, 'wide', [32, 32]);
export const THINGS = `<tileset firstgid="40" name="things" tilewidth="28" tileheight="36">
<tile id="0"><image source="crate.png"/></tile><tile id="2"><image source="tree.png"/></tile>
<tile id="5"><image source="rock.png"/></tile></tileset>`;
const ALIGNED = [
  'topleft',
  'top',
  'topright',
  'left',
  'center',
  'right',
  'bottomleft',
  'bottom',
  'bottomright',
];
const hexagons = (
  staggeraxis: string,
  staggerindex: string,
  hexsidelength: number,
  flags = [0, H, V],
): string =>
  map(WIDE + layer('Cells', cells([1, 2, 3, 4, 0], flags)), {
    ...{ orientation: hexsidelength ? 'hexagonal' : 'staggered', tilewidth: 32, tileheight: 32 },
    ...{ staggeraxis, staggerindex, hexsidelength },
  });
const chunk = (x: number, y: number): string =>
  `<chunk x="${x}" y="${y}" width="16" height="16">${cells([1, 2, 0, 3, 4], FLIPS, 256).join(',')}</chunk>`;

/** What the outside samples lack. Each lies beside ART. */
export const MAPS: Readonly<Record<string, string>> = {
  encodings: map(
    PLAIN +
      (['xml', 'csv', '', 'zlib', 'gzip'] as const)
        .map((encoding, row) =>
          layer(
            `In ${encoding}`,
            cells([1, 2, 3, 4, 5], FLIPS).map((gid, at) => (at % 5 === row ? gid : 0)),
            '',
            encoding,
          ),
        )
        .join(''),
  ),
  tilesets: map(
    PLAIN +
      tileset(9, 'spaced', [16, 16], { more: 'margin="2" spacing="3"' }) +
      tileset(15, 'ragged', [16, 16], { more: 'margin="1" spacing="1"' }) +
      tileset(30, 'keyed', [16, 16], { image: 'trans="ff00ff"' }) +
      layer('Mixed', cells([1, 9, 14, 15, 18, 30, 33], FLIPS)),
  ),
  overlaps: map(
    PLAIN +
      TALL +
      THINGS +
      layer('Tall', cells([20, 0, 0, 23, 0], FLIPS)) +
      layer('Mixed', cells([1, 0, 21, 0, 42, 0, 0, 45, 40], FLIPS)),
  ),
  groups: map(
    PLAIN +
      '<imagelayer name="Sky" repeatx="1" offsetx="5"><image source="tall.png"/></imagelayer>' +
      '<imagelayer name="Sign" offsetx="40" offsety="30" opacity="0.6"><image source="keyed.png" trans="ff00ff"/></imagelayer>' +
      `<group name="Outer" offsetx="7" offsety="3" opacity="0.8" tintcolor="#ffc080"><group name="Inner" offsety="6">
${layer('Faded', cells([1, 0, 2]), 'opacity="0.5" offsetx="2" tintcolor="#80ffff" parallaxx="0.5"')}</group></group>` +
      `<group name="Off" visible="0">${layer('Hidden', cells([3]))}</group>`,
  ),
  objects: map(
    ALIGNED.map((name, index) =>
      tileset(1 + index * 4, 'tall', [24, 40], {
        more: `objectalignment="${name}"`,
        body: `<tileoffset x="${index}" y="-2"/>`,
      }),
    ).join('') +
      `<objectgroup name="Aligned">${ALIGNED.map((_, index) => `<object id="${index + 1}" gid="${1 + index * 4 + FLIPS[index % 3]}" x="${60 + index * 22}" y="${110 - index * 5}" width="48" height="40" rotation="${(index % 4) * 90}"/>`).join('')}</objectgroup>
<objectgroup name="By index" draworder="index" opacity="0.9"><object id="20" gid="2" x="40" y="150"/><object id="21" gid="3" x="50" y="140"/>
<object id="22" gid="4" x="90" y="150" width="24" height="40" rotation="30"/><object id="23" gid="4" x="150" y="150" visible="0"/></objectgroup>
<objectgroup name="Shapes" color="#ff4000"><object id="30" x="200" y="150" width="80" height="50"/><object id="31" x="130" y="170" width="40" height="20" rotation="-20"/></objectgroup>`,
    { width: 20, height: 14 },
  ),
  isometric: map(
    WIDE +
      TALL +
      layer('Floor', cells([1, 2, 3, 20, 4], [0, H])) +
      '<objectgroup name="Things"><object id="1" gid="21" x="40" y="24"/><object id="2" gid="22" x="90" y="64"/></objectgroup>',
    { orientation: 'isometric', tilewidth: 32, tileheight: 16 },
  ),
  'hexagons-y': hexagons('y', 'odd', 16),
  'hexagons-x': hexagons('x', 'even', 14),
  'staggered-x': hexagons('x', 'odd', 0, FLIPS),
  'hexagons-turned': map(
    tileset(1, 'plain', [16, 16]) +
      layer('Cells', cells([1, 2, 3], [0, D + TURN, H + D + TURN, 0, D, TURN + V])),
    {
      orientation: 'hexagonal',
      tilewidth: 48,
      tileheight: 48,
      staggeraxis: 'y',
      staggerindex: 'even',
      hexsidelength: 24,
    },
  ),
  infinite: map(
    `${PLAIN}<layer name="Far" width="8" height="6"><data encoding="csv">${chunk(-16, -16)}${chunk(0, 0)}</data></layer>`,
    { infinite: 1 },
  ),
};
