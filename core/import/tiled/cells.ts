import { isJsonArray, numberOf } from '../../json/value';
import { decodeBase64, unpack, viewOf, type Compression } from '../../base/bytes';
import type { Entry } from './entry';
import type { MapFiles } from './files';
import type { Chunk } from './model';

/** The cells of a tile layer: one chunk for a finite map, and any number for an infinite one. */
export function readChunks(layer: Entry, files: MapFiles, infinite: boolean): Chunk[] {
  layer.pass('width', 'height', 'data');
  const base64 = layer.choice('encoding', ['csv', 'base64']) === 'base64';
  const compression = layer.choice('compression', ['none', 'zlib', 'gzip', 'zstd']);
  const chunks = layer.list('chunks', 'chunk');
  const data = layer.raw('data') ?? '';
  if (chunks.length === 0 && infinite && (data === '' || (isJsonArray(data) && data.length === 0))) return [];
  return (chunks.length > 0 ? chunks : [layer]).map((at) => {
    const [width, height] = [at.int('width', 0), at.int('height', 0)];
    files.spend('tiles', Math.max(width * height, width, height), at);
    const gids = base64 ? fromBase64(at, width * height, compression) : fromNumbers(at, width * height);
    return { x: at.int('x', -Infinity, 0), y: at.int('y', -Infinity, 0), width, gids };
  });
}

function fromBase64(at: Entry, count: number, compression: Compression | 'none'): Uint32Array {
  const bytes = at.guard(() => {
    const packed = decodeBase64(at.text('data'));
    return compression === 'none' ? packed : unpack(packed, compression, count * 4);
  });
  if (bytes.length !== count * 4) wrongCount(at, bytes.length / 4, count);
  const view = viewOf(bytes);
  const gids = new Uint32Array(bytes.buffer, 0, count);
  for (let index = 0; index < count; index++) gids[index] = view.getUint32(index * 4, true);
  return gids;
}

function fromNumbers(at: Entry, count: number): Uint32Array {
  const data = at.raw('data');
  const gids = new Uint32Array(count);
  let found = 0;
  const add = (gid: number): void => {
    if (gid >>> 0 !== gid) at.fail(`Cell ${found + 1} of the layer is not a tile number.`);
    gids[found++] = gid;
  };
  if (isJsonArray(data)) for (const gid of data) add(numberOf(gid) ?? NaN);
  else {
    const text = at.text('data').trim();
    for (let start = 0; start < text.length;) {
      const comma = text.indexOf(',', start);
      const end = comma < 0 ? text.length : comma;
      const digits = text.slice(start, end).trim();
      add(digits === '' ? NaN : Number(digits));
      start = end + 1;
    }
  }
  return found === count ? gids : wrongCount(at, found, count);
}

function wrongCount(at: Entry, found: number, count: number): never {
  return at.fail(`The layer holds ${found} cells, but its size calls for ${count}.`);
}
