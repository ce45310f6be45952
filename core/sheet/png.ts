import { Buffer } from 'buffer/index.js';
import pngjs from 'pngjs/browser.js';
import { unpackInPieces } from '../base/bytes';

/** This build of the library needs no Node, but its typings ask for Node's own Buffer. */
const { sync } = pngjs.PNG;
type NodeBuffer = Parameters<typeof sync.read>[0];

/** Rows of red, green, blue and alpha bytes. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** Undefined for another format or a damaged file. The caller has checked the declared size. */
export function decodePng(bytes: Uint8Array): Pixels | undefined {
  try {
    const { width, height, data } = sync.read(withinLimits(bytes) as Uint8Array as NodeBuffer, {
      checkCRC: false,
    });
    return { width, height, data: new Uint8Array(data) };
  } catch {
    return undefined;
  }
}

export function encodePng({ width, height, data }: Pixels): Uint8Array {
  const image = { width, height, data: Buffer.from(data) as Uint8Array } as Parameters<typeof sync.write>[0];
  return new Uint8Array(sync.write(image, { filterType: 0, deflateLevel: 6, deflateStrategy: 0 }));
}

/** The file up to its last chunk. Throws if an interlaced one is a bomb, which the library would unpack whole. */
function withinLimits(bytes: Uint8Array): Buffer {
  const file = Buffer.from(bytes);
  const packed: Buffer[] = [];
  let end = 8;
  for (let name = ''; name !== 'IEND'; end += 12 + file.readUInt32BE(end)) {
    name = file.toString('latin1', end + 4, end + 8);
    if (name === 'IDAT') packed.push(file.slice(end + 8, end + 8 + file.readUInt32BE(end)));
  }
  const [width, height, interlaced] = [file.readUInt32BE(16), file.readUInt32BE(20), file[28]];
  if (interlaced) unpackInPieces(Buffer.concat(packed), 'zlib', (width * 8 + 16) * height);
  return file.slice(0, end);
}
