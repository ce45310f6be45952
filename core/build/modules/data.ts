/** Data files as modules. Each is read and checked here, so that a malformed one fails before anything runs. */
import { latin1toString } from '@exodus/bytes/single-byte.js';
import { KilnError } from '../../base/problem';
import { decodeText } from '../../json/text';
import { extensionOf } from '../../project';
import { declaredSize, readSheet, sheetFrames, tileProperties } from '../../sheet';
import { decodePng } from '../../sheet/png';
import { digest } from '../keys';
import { readCsv } from './csv';
import type { Translation } from './translate';

/** Four bytes each, which is half of a builder's usual memory. */
const MAX_PIXELS = 4096 * 4096;

const IMAGE_MODULE = `const data = new Uint8Array(module.bytes);
module.exports = { width, height, pixel(x, y) {
  if (!(x >= 0 && y >= 0 && x < width && y < height))
    throw new RangeError(\`Pixel \${x}, \${y} is outside the image, which is \${width} by \${height}\`);
  const at = (Math.floor(y) * width + Math.floor(x)) * 4;
  return [data[at], data[at + 1], data[at + 2], data[at + 3]];
} };`;

/** Git may check a file out with either line ending, and a builder must not be able to tell. */
const textOf = (bytes: Uint8Array, path: string): string => decodeText(bytes, path).replace(/\r\n?/g, '\n');

const READERS: Readonly<Record<string, (bytes: Uint8Array, path: string) => Translation>> = {
  '.csv': (bytes, path) => valueModule(readCsv(textOf(bytes, path), path)),
  '.txt': (bytes, path) => valueModule(textOf(bytes, path)),
  '.sheet': sheetModule,
  '.png': imageModule,
};

/** The declarations that make these imports known to a type checker. */
export const DATA_TYPINGS = Object.entries({
  csv: 'Record<string, string>[]',
  txt: 'string',
  png: 'import("kiln").ImportedImage',
  sheet: 'import("kiln").ImportedSheet',
})
  .map(([end, type]) => `declare module "*.${end}" {\n  const data: ${type};\n  export default data;\n}`)
  .join('\n');

export function isDataPath(path: string): boolean {
  return Object.hasOwn(READERS, extensionOf(path));
}

export function translateData(path: string, bytes: Uint8Array): Translation {
  return READERS[extensionOf(path)](bytes, path);
}

function valueModule(value: unknown): Translation {
  const source = JSON.stringify(value);
  return { source, code: `module.exports = JSON.parse(${JSON.stringify(source)});`, requests: [] };
}

function sheetModule(bytes: Uint8Array, path: string): Translation {
  const sheet = readSheet(bytes, path);
  const names = [...sheetFrames(sheet).keys()];
  const tiles = names.map((name) => {
    const { weight, tags, data } = tileProperties(sheet, name);
    return [name, { weight, tags, data }] as const;
  });
  return valueModule({ ...sheet.original, names, tiles: Object.fromEntries(tiles) });
}

function imageModule(bytes: Uint8Array, file: string): Translation {
  const [width, height] = declaredSize(bytes) ?? [0, 0];
  if (width * height > MAX_PIXELS) {
    const cause = `The image is ${width} by ${height}. A script can import one of up to 4096 by 4096 pixels.`;
    throw new KilnError('limit', cause, { file });
  }
  const pixels = decodePng(bytes);
  if (!pixels) throw new KilnError('bad-data', 'This is not a PNG image, or it is damaged.', { file });
  const size = `const width = ${pixels.width}, height = ${pixels.height};`;
  // The pixels count, not how a program packed them.
  const source = `${size} ${digest(latin1toString(pixels.data))}`;
  return { source, code: `${size} ${IMAGE_MODULE}`, requests: [], bytes: pixels.data };
}
