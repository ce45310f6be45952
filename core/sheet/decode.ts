import { flattenAseprite } from './aseprite/flatten';
import { asepriteHeader } from './aseprite/read';
import { decodePng, type Pixels } from './png';

/** The pixels of a PNG or an Aseprite file, with no browser. Undefined for another format or a damaged PNG. */
export function decodeImage(bytes: Uint8Array, file?: string): Pixels | undefined {
  return asepriteHeader(bytes) ? flattenAseprite(bytes, file) : decodePng(bytes);
}
