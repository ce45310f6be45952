import { encodeText } from './text';

/**
 * Fixed text of eight bytes or more, to be compared or copied eight at a time. It is held as 64-bit floats, which is
 * exact: no UTF-8 without a NUL reads as a NaN or a zero.
 */
export class Literal {
  readonly length: number;
  /** All but the end. */
  readonly words: number[] = [];
  /** The last eight bytes, which may overlap the words. */
  readonly end: number;

  constructor(text: string) {
    const bytes = encodeText(text);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    this.length = bytes.length;
    for (let at = 0; at < bytes.length - 8; at += 8) this.words.push(view.getFloat64(at, true));
    this.end = view.getFloat64(bytes.length - 8, true);
  }
}
