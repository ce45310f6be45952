import { limitError, LIMITS } from '../base/limits';
import { Literal } from './literal';
import { float32Digits, float32Places, formatFloat32, formatNumber, POWERS_OF_TEN } from './number';
import { compareUtf8, concatBytes } from './text';
import { ExactNumber, isJsonArray, isJsonObject, type Json, type JsonArray, type JsonObject } from './value';

/** A list of scalars stays on one line up to this many bytes, counted from the start of the line. */
const LINE_BYTES = 95;
/** A writer is full at this size. It cuts a long list at twice that, so that no buffer has to grow with the list. */
const PIECE_BYTES = 128 * 1024;
const FOUR_SPACES = 0x20202020;
/** Keys are remembered between these two counts: it would not pay in a small value, and the second bounds memory. */
const [KEYS_BEFORE_REMEMBERING, MOST_MEMBERS] = [200, 1000];
const encoder = new TextEncoder();

export function sortedKeys(object: object): string[] {
  const keys = Object.keys(object);
  if (keys.length > 16) return keys.sort(compareUtf8);
  // Most objects have a few keys, often in order already, and for those `sort` is mostly overhead.
  for (let index = 1; index < keys.length; index++) {
    const key = keys[index];
    let at = index;
    for (; at > 0 && compareUtf8(keys[at - 1], key) > 0; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
  return keys;
}

/** The size of text, with the most that it can add to the reader's counts of values and of parts. */
export interface Totals {
  readonly bytes: number;
  readonly values: number;
  readonly parts: number;
}

/** A key at one depth, with the value that it last had, where the text of that lies and what it counts for. */
class Member {
  value: Json = null;
  piece = -1;
  start = 0;
  end = 0;
  values = 0;
  parts = 0;
  /** Of the last object that it had. */
  shape: Shape | undefined = undefined;

  constructor(
    readonly name: string,
    readonly key: Literal,
  ) {}
}

/** An object's keys in its own order, and its members in that of the text. */
interface Shape {
  readonly keys: readonly string[];
  readonly members: readonly Member[];
}

function hasKeys(object: JsonObject, keys: readonly string[]): boolean {
  let count = 0;
  for (const key in object) if (key !== keys[count++]) return false;
  return count === keys.length;
}

/** Writes JSON in the canonical layout, straight into UTF-8 bytes. */
export class JsonWriter {
  /** Of the piece that is being written. */
  protected length = 0;
  protected values = 0;
  protected parts = 0;
  /** Counts the pieces that have been ended. An offset means something only in its own. */
  protected piece = 0;
  private readonly pieces: Uint8Array[] = [];
  private endedBytes = 0;
  private takenAt = 0;
  private keys = 0;
  private memberCount = 0;
  private readonly membersByDepth: Map<string, Member>[] = [];
  private bytes = new Uint8Array(1024);
  private view = new DataView(this.bytes.buffer);
  /** Quicker to read than the length of `bytes`. */
  private room = this.bytes.length;

  /** `lend` is shown each piece as it ends, and the writer then keeps none. */
  constructor(private readonly lend?: (piece: Uint8Array) => void) {}

  /** Whether it is time for `takePieces`. */
  get isFull(): boolean {
    return this.length >= PIECE_BYTES || this.piece > this.takenAt;
  }

  get totals(): Totals {
    return { bytes: this.endedBytes + this.length, values: this.values, parts: this.parts };
  }

  /** Hands over what was written since the last time. */
  takePieces(): Uint8Array[] {
    this.endPiece();
    this.takenAt = this.piece;
    return this.pieces.splice(0);
  }

  take(): Uint8Array {
    return concatBytes(this.takePieces());
  }

  /** Passes on text that was written before. It must follow `takePieces`. */
  putPiece(piece: Uint8Array, { values, parts }: Totals): void {
    this.values += values;
    this.parts += parts;
    this.pass(piece);
  }

  private endPiece(): void {
    this.pass(this.bytes.subarray(0, this.length));
    this.piece++;
    this.length = 0;
  }

  private pass(piece: Uint8Array): void {
    if (this.lend) this.lend(piece);
    else this.pieces.push(new Uint8Array(piece));
    this.endedBytes += piece.length;
  }

  /** `depth` is the indent level of the line on which the value starts. */
  value(value: Json, depth: number, owner?: Member): void {
    if (typeof value === 'string') this.string(value);
    else if (typeof value === 'number') this.number(value);
    else if (typeof value !== 'object' || value === null) this.ascii(String(value ?? null));
    else if (value instanceof ExactNumber) this.ascii(value.text);
    else if (depth >= LIMITS.jsonDepth) throw limitError('jsonDepth');
    else if (isJsonArray(value)) this.list(value, depth);
    else {
      this.byte(0x7b);
      const shape = owner && this.shapeOf(value, depth + 1, owner);
      if (shape) this.knownMembers(value, shape.members, depth + 1);
      else this.members(value, depth + 1);
      this.close(depth);
    }
  }

  /** The members of `object` in key order, into an object that is already open. */
  members(object: JsonObject, depth: number): void {
    for (const key of sortedKeys(object)) {
      const value = object[key];
      if (value !== undefined) this.entry(key, value, depth);
    }
  }

  entry(key: string, value: Json, depth: number): void {
    const member = this.key(key, depth);
    if (member) this.memberValue(member, value, depth);
    else this.value(value, depth);
  }

  /** Starts a member on its own line. */
  protected key(key: string, depth: number): Member | undefined {
    const member = ++this.keys > KEYS_BEFORE_REMEMBERING ? this.memberFor(key, depth) : undefined;
    this.beginMember();
    if (member) this.literal(member.key);
    else {
      this.newline(depth);
      this.string(key);
      this.pair(0x3a, 0x20);
    }
    return member;
  }

  private beginMember(): void {
    this.values++;
    // The reader may count a key as three.
    this.parts += 4;
    if (!this.justOpened()) this.byte(0x2c);
  }

  /** Objects under one key mostly have the same keys, which are then sorted and looked up once. */
  private shapeOf(object: JsonObject, depth: number, owner: Member): Shape | undefined {
    if (owner.shape && hasKeys(object, owner.shape.keys)) return owner.shape;
    const members: Member[] = [];
    for (const key of sortedKeys(object)) {
      const member = this.memberFor(key, depth);
      if (!member) return undefined;
      members.push(member);
    }
    return (owner.shape = { keys: Object.keys(object), members });
  }

  private knownMembers(object: JsonObject, members: readonly Member[], depth: number): void {
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      const value = object[member.name];
      if (value === undefined) continue;
      this.beginMember();
      this.literal(member.key);
      this.memberValue(member, value, depth);
    }
  }

  /** Where the key last had the very same list or object, the text is copied. */
  private memberValue(member: Member, value: Json, depth: number): void {
    if (typeof value !== 'object') return this.value(value, depth);
    const { piece, length, values, parts } = this;
    if (member.value === value && member.piece === piece) {
      this.values += member.values;
      this.parts += member.parts;
      return this.repeat(member.start, member.end);
    }
    this.value(value, depth, member);
    member.value = value;
    member.piece = piece;
    member.start = length;
    member.end = this.length;
    member.values = this.values - values;
    member.parts = this.parts - parts;
  }

  /** Goes on with a list that has an item on each line. */
  moreItems(items: JsonArray, start: number, end: number, depth: number): void {
    for (let index = start; index < end; index++) {
      if (this.length >= 2 * PIECE_BYTES) this.endPiece();
      this.byte(0x2c);
      this.newline(depth);
      this.value(items[index], depth);
    }
  }

  /** Ends an object. */
  close(depth: number): void {
    if (!this.justOpened()) this.newline(depth);
    this.byte(0x7d);
  }

  /** Whether the line that is being written is short enough to hold a list. */
  lineFits(): boolean {
    const { bytes, length } = this;
    for (let at = length - 1; at >= length - 1 - LINE_BYTES; at--)
      if (at < 0 || bytes[at] === 0x0a) return true;
    return false;
  }

  newline(depth: number): void {
    const end = this.length + 1 + depth * 2;
    this.reserve(depth * 2 + 5);
    this.bytes[this.length] = 0x0a;
    for (let at = this.length + 1; at < end; at += 4) this.view.setUint32(at, FOUR_SPACES);
    this.length = end;
  }

  string(text: string): void {
    this.reserve(text.length + 2);
    const { bytes } = this;
    let at = this.length;
    bytes[at++] = 0x22;
    for (let index = 0, count = text.length; index < count; index++) {
      const unit = text.charCodeAt(index);
      if (unit < 0x20 || unit > 0x7f || unit === 0x22 || unit === 0x5c) return this.anyString(text);
      bytes[at++] = unit;
    }
    bytes[at++] = 0x22;
    this.length = at;
  }

  ascii(text: string): void {
    this.reserve(text.length);
    const { bytes, length } = this;
    for (let index = 0; index < text.length; index++) bytes[length + index] = text.charCodeAt(index);
    this.length += text.length;
  }

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  pair(first: number, second: number): void {
    this.reserve(2);
    this.bytes[this.length++] = first;
    this.bytes[this.length++] = second;
  }

  /** The canonical spelling of a 32-bit float. Everyday values are written without making a string. */
  float32(input: number): void {
    const value = Math.fround(input);
    if ((value & 0xffffff) === value && (value > 0 || 1 / value > 0)) return this.wholeFloat(value | 0);
    const size = Math.abs(value);
    const places = float32Places(size);
    const digits = places > 0 ? float32Digits(size, places) : Infinity;
    if (digits >= 2 ** 31) return this.ascii(formatFloat32(input));
    if (value < 0 || Object.is(value, -0)) this.byte(0x2d);
    this.decimal(digits | 0, places);
  }

  protected literal({ length, words, end }: Literal): void {
    this.reserve(length);
    const { view, length: at } = this;
    for (let index = 0; index < words.length; index++) view.setFloat64(at + 8 * index, words[index], true);
    view.setFloat64(at + length - 8, end, true);
    this.length = at + length;
  }

  /** Writes again what was written between two offsets. Short text is quicker copied as a `Literal` is. */
  protected repeat(start: number, end: number): void {
    const length = end - start;
    this.reserve(length);
    const { view, length: to } = this;
    if (length < 8 || length > 256) this.bytes.copyWithin(to, start, end);
    else {
      for (let at = 0; at < length - 8; at += 8)
        view.setFloat64(to + at, view.getFloat64(start + at, true), true);
      view.setFloat64(to + length - 8, view.getFloat64(end - 8, true), true);
    }
    this.length = to + length;
  }

  private memberFor(key: string, depth: number): Member | undefined {
    return this.membersByDepth[depth]?.get(key) ?? this.remember(key, depth);
  }

  private remember(key: string, depth: number): Member | undefined {
    if (this.memberCount === MOST_MEMBERS || !/^[\w.-]{1,64}$/.test(key)) return undefined;
    this.memberCount++;
    const member = new Member(key, new Literal(`\n${'  '.repeat(depth)}"${key}": `));
    while (this.membersByDepth.length <= depth) this.membersByDepth.push(new Map());
    this.membersByDepth[depth].set(key, member);
    return member;
  }

  private number(value: number): void {
    if (value >= 0 && (value | 0) === value) this.decimal(value | 0, 0);
    else this.ascii(formatNumber(value));
  }

  private wholeFloat(value: number): void {
    if (value < 10) this.byte(0x30 + value);
    else this.decimal(value, 0);
    this.pair(0x2e, 0x30);
  }

  /** Writes a whole number with a decimal point before its last `places` digits. */
  private decimal(digits: number, places: number): void {
    let count = places + 1;
    while (digits >= POWERS_OF_TEN[count]) count++;
    this.reserve(count + 1);
    const { bytes } = this;
    let at = (this.length += places > 0 ? count + 1 : count);
    for (let rest = digits, place = 0; place < count; place++, rest = (rest / 10) | 0) {
      if (place === places && places > 0) bytes[--at] = 0x2e;
      bytes[--at] = 0x30 + (rest % 10);
    }
  }

  private list(items: JsonArray, depth: number): void {
    const start = this.length;
    this.byte(0x5b);
    if (items.length === 0) return this.byte(0x5d);
    this.values += items.length;
    for (let index = 0; index < items.length; index++)
      if (typeof items[index] !== 'number' && items[index] !== null) this.parts++;
    if (items.length * 3 <= LINE_BYTES && !items.some((item) => isJsonArray(item) || isJsonObject(item))) {
      for (let index = 0; index < items.length; index++) {
        if (index > 0) this.pair(0x2c, 0x20);
        this.value(items[index], depth);
      }
      this.byte(0x5d);
      if (this.lineFits()) return;
      this.length = start + 1;
    }
    this.newline(depth + 1);
    this.value(items[0], depth + 1);
    this.moreItems(items, 1, items.length, depth + 1);
    this.newline(depth);
    this.byte(0x5d);
  }

  /** JavaScript escapes what the format does, and also lone surrogates, which no file may hold. */
  private anyString(text: string): void {
    const quoted = JSON.stringify(text.replace(/\p{Surrogate}/gu, '\ufffd'));
    this.reserve(quoted.length * 3);
    this.length += encoder.encodeInto(quoted, this.bytes.subarray(this.length)).written;
  }

  private justOpened(): boolean {
    return this.bytes[this.length - 1] === 0x7b;
  }

  private reserve(count: number): void {
    if (this.length + count > this.room) this.grow(this.length + count);
  }

  private grow(needed: number): void {
    const bytes = new Uint8Array(Math.max(needed, this.room * 2));
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.room = bytes.length;
    this.view = new DataView(bytes.buffer);
  }
}
