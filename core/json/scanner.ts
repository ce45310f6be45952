import { KilnError, type Problem } from '../base/problem';
import type { Literal } from './literal';
import { float, numberFromToken, POWERS_OF_TEN } from './number';
import { LONGEST_SHORT_TEXT, shortText } from './short-text';
import { describeUnexpected } from './syntax-errors';
import { decodeUtf8, LineIndex } from './text';
import type { ExactNumber } from './value';

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const OPEN_LIST = 0x5b;
export const CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
export const MINUS = 0x2d;
const LETTER_N = 0x6e;
const BACKSLASH = 0x5c;
const SLASH = 0x2f;
const STAR = 0x2a;
const DOT = 0x2e;
const PLUS = 0x2b;
const ZERO = 0x30;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
const END = -1;

const MAX_WARNINGS = 100;

export const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

export interface ScanOptions {
  readonly file?: string;
  /** Lets `\ud800` through. Files may not hold one, but a message about half-typed text may. */
  readonly allowLoneSurrogates?: boolean;
}

/** Reads the tokens of JSON from UTF-8 bytes. */
export class Scanner {
  offset = 0;
  readonly warnings: Problem[] = [];
  readonly lines: LineIndex;
  private readonly view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    protected readonly options: ScanOptions = {},
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.lines = new LineIndex(bytes, options.file);
  }

  /** Moves past white space and comments, and gives the byte there without taking it. */
  peek(): number {
    const { bytes } = this;
    for (let offset = this.offset; offset < bytes.length; offset++) {
      const byte = bytes[offset];
      if (byte === 0x20 || byte === NEWLINE || byte === 0x09 || byte === RETURN) continue;
      this.offset = offset;
      if (byte !== SLASH) return byte;
      offset = this.endOfComment() - 1;
    }
    this.offset = bytes.length;
    return END;
  }

  expect(byte: number, expected: string): void {
    if (this.peek() !== byte) throw this.unexpected(expected);
    this.offset++;
  }

  expectEnd(): void {
    if (this.peek() !== END) throw this.unexpected('the end of the file');
  }

  /** Moves to the next item of a list or an object, or past its closing bracket if there is none. */
  nextItem(close: number, first: boolean): boolean {
    let byte = this.peek();
    if (byte !== close && !first) {
      if (byte !== COMMA) throw this.unexpected(close === CLOSE_LIST ? '"," or "]"' : '"," or "}"');
      const comma = this.offset++;
      byte = this.peek();
      if (byte === close)
        this.warnOnce('trailing-comma', 'JSON allows no trailing comma; it is ignored.', comma);
    }
    if (byte !== close) return true;
    this.offset++;
    return false;
  }

  /** Takes the next bytes if they are this text. */
  take({ length, words, end }: Literal): boolean {
    const { offset, view } = this;
    if (offset + length > this.bytes.length || view.getFloat64(offset + length - 8, true) !== end)
      return false;
    for (let index = 0; index < words.length; index++) {
      if (view.getFloat64(offset + 8 * index, true) !== words[index]) return false;
    }
    this.offset = offset + length;
    return true;
  }

  /** Takes the next bytes if they repeat an earlier span, comparing eight at a time. */
  takeRepeat(start: number, length: number): boolean {
    const { offset, view, bytes } = this;
    if (length === 0 || offset + length > bytes.length) return false;
    if (length < 8) {
      for (let at = 0; at < length; at++) if (bytes[start + at] !== bytes[offset + at]) return false;
    } else {
      // Only ±0 compare equal with different bytes, and those hold NULs, which no earlier token can.
      const last = length - 8;
      for (let at = 0; at < last; at += 8) {
        if (view.getFloat64(start + at, true) !== view.getFloat64(offset + at, true)) return false;
      }
      if (view.getFloat64(start + last, true) !== view.getFloat64(offset + last, true)) return false;
    }
    this.offset = offset + length;
    return true;
  }

  key(): string {
    if (this.peek() !== QUOTE) throw this.unexpected('a key in double quotes');
    const key = this.string();
    this.expect(COLON, '":" after the key');
    return key;
  }

  string(): string {
    const { bytes } = this;
    const start = this.offset + 1;
    for (let end = start; end < bytes.length; end++) {
      const byte = bytes[end];
      if (byte === QUOTE) {
        this.offset = end + 1;
        return this.ascii(start, end);
      }
      if (byte === BACKSLASH || byte < 0x20 || byte > 0x7f) break;
    }
    return this.anyString();
  }

  /** With `plain`, the kind of the number is not kept. */
  number(plain: boolean): number | ExactNumber {
    const { bytes } = this;
    const start = this.offset;
    const negative = bytes[start] === MINUS;
    const first = negative ? start + 1 : start;
    let offset = first;
    let digits = 0;
    while (isDigit(bytes[offset])) digits = digits * 10 + (bytes[offset++] - ZERO);
    if (offset === first) throw this.unexpected('a number');
    if (bytes[first] === ZERO && offset > first + 1)
      throw this.error('A number cannot have a leading zero.', start);
    let places = 0;
    if (bytes[offset] === DOT) {
      const point = ++offset;
      while (isDigit(bytes[offset])) digits = digits * 10 + (bytes[offset++] - ZERO);
      places = offset - point;
      if (places === 0) throw this.error('A number needs a digit after its decimal point.', start);
    }
    this.offset = offset;
    if (offset - first > 15 || (bytes[offset] | 0x20) === 0x65) return this.longNumber(start, plain);
    const size = places === 0 ? digits : digits / POWERS_OF_TEN[places];
    const value = negative ? -size : size;
    return plain || (places === 0 && !(negative && size === 0)) ? value : float(value);
  }

  literal(): boolean | null {
    if (this.takeWord('null')) return null;
    if (this.takeWord('true')) return true;
    if (this.takeWord('false')) return false;
    throw this.unexpected('a value');
  }

  error(message: string, offset: number, code = 'syntax'): KilnError {
    return new KilnError(code, message, this.lines.placeOf(offset));
  }

  warn(code: string, message: string, offset: number): void {
    if (this.warnings.length >= MAX_WARNINGS) return;
    this.warnings.push({ severity: 'warning', code, message, ...this.lines.placeOf(offset) });
  }

  private warnOnce(code: string, message: string, offset: number): void {
    if (!this.warnings.some((warning) => warning.code === code)) this.warn(code, message, offset);
  }

  private unexpected(expected: string): KilnError {
    const { code, message } = describeUnexpected(this.bytes, this.offset, expected);
    return this.error(message, this.offset, code);
  }

  private takeWord(word: string): boolean {
    for (let at = 0; at < word.length; at++) {
      if (this.bytes[this.offset + at] !== word.charCodeAt(at)) return false;
    }
    this.offset += word.length;
    return true;
  }

  private ascii(start: number, end: number): string {
    const { bytes } = this;
    return end - start > LONGEST_SHORT_TEXT
      ? decodeUtf8(bytes, start, end)
      : shortText(bytes, start, end - start);
  }

  private anyString(): string {
    const { bytes, offset: start } = this;
    let escaped = false;
    let end = start + 1;
    for (; bytes[end] !== QUOTE; end++) {
      const byte = bytes[end];
      if (end >= bytes.length)
        throw this.error('The file ends inside this string; it may be cut short.', start);
      if (byte === NEWLINE || byte === RETURN)
        throw this.error('This string has no closing quote on its line.', start);
      if (byte < 0x20) throw this.error('A tab or other control character in a string must be escaped.', end);
      if (byte !== BACKSLASH) continue;
      escaped = true;
      // A pasted scene is one string, with millions of these two.
      const isUsual = bytes[end + 1] === QUOTE || bytes[end + 1] === LETTER_N;
      if (
        !isUsual &&
        !/^(["\\/bfnrt]|u[\da-fA-F]{4})/.test(this.ascii(end + 1, Math.min(end + 6, bytes.length)))
      ) {
        throw this.error(
          'This backslash starts no JSON escape. Write "/" in a path, or "\\\\" for a backslash.',
          end,
        );
      }
      end++;
    }
    this.offset = end + 1;
    if (!escaped) return decodeUtf8(bytes, start + 1, end, this.options.file);
    const text = JSON.parse(decodeUtf8(bytes, start, end + 1, this.options.file)) as string;
    if (!this.options.allowLoneSurrogates && /\p{Surrogate}/u.test(text)) {
      throw this.error('This string holds a lone surrogate escape, which is half of a character.', start);
    }
    return text;
  }

  private longNumber(start: number, plain: boolean): number | ExactNumber {
    const { bytes } = this;
    if ((bytes[this.offset] | 0x20) === 0x65) {
      this.offset += bytes[this.offset + 1] === PLUS || bytes[this.offset + 1] === MINUS ? 2 : 1;
      if (!isDigit(bytes[this.offset])) throw this.error('A number needs a digit in its exponent.', start);
      while (isDigit(bytes[this.offset])) this.offset++;
    }
    const value = numberFromToken(this.ascii(start, this.offset));
    if (value === undefined) throw this.error('This number is too large for a 64-bit float.', start);
    return plain ? value.valueOf() : value;
  }

  private endOfComment(): number {
    const { bytes, offset: start } = this;
    let end = start + 2;
    if (bytes[start + 1] === SLASH) {
      while (end < bytes.length && bytes[end] !== NEWLINE && bytes[end] !== RETURN) end++;
    } else if (bytes[start + 1] === STAR) {
      while (end < bytes.length && !(bytes[end] === STAR && bytes[end + 1] === SLASH)) end++;
      if (end >= bytes.length) throw this.error('This comment is never closed.', start);
      end += 2;
    } else throw this.unexpected('JSON');
    this.warnOnce('comment', 'JSON has no comments: they are skipped, and saving will drop them.', start);
    return end;
  }
}
