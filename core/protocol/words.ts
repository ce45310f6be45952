/**
 * JSON values as 32-bit words and one text, both of which cross IPC as a plain copy. They are quicker to write and to read
 * than JSON text, numbers keep their kind, and a part that is shared stays shared.
 */
import { newObject } from '../json/new-object';
import { ExactNumber, setKey, type Json } from '../json/value';

export interface Words {
  readonly words: Int32Array;
  /** Every string, end to end. */
  readonly text: string;
}

/** The low three bits of a value's first word. The rest is the integer, an index or a length. */
const Tag = { integer: 0, constant: 1, float: 2, string: 3, exact: 4, list: 5, object: 6, again: 7 } as const;
const CONSTANTS = [null, false, true];

/** After this many new values in a row, a site remembers only some, since that costs more than writing a small one. */
const PATIENCE = 2 ** 6;
const LARGE_WORDS = 16;
/** V8 copies a slice of a string up to this length. */
const COPIED_LENGTH = 12;

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

/** A place where values of one kind stand, such as a key. */
export class Site {
  last: unknown = undefined;
  lastIndex = 0;
  misses = 0;
  items: Site | undefined = undefined;
  /** The key that came first in its last object, and the one that last followed its own. Both are likely to again. */
  first: Site | undefined = undefined;
  next: Site | undefined = undefined;

  constructor(
    readonly index = 0,
    readonly key = '',
  ) {}
}

export class WordWriter {
  length = 0;
  private words: Int32Array;
  private floats: Float32Array;
  private text = '';
  private readonly strings: string[] = [];
  private stringCount = 0;
  private readonly keys = new Map<string, Site>();
  /** By the order in which they were finished. */
  private readonly known = new Map<unknown, number>();
  private finished = 0;

  /** Room that is never written costs nothing, where growing copies. */
  constructor(room = 0) {
    this.words = new Int32Array(16 + room);
    this.floats = new Float32Array(this.words.buffer);
  }

  finish(): Words {
    return {
      words: this.words.slice(0, this.length),
      text: this.text + this.strings.slice(0, this.stringCount).join(''),
    };
  }

  word(word: number): void {
    if (this.length === this.words.length) this.grow();
    this.words[this.length++] = word;
  }

  float32s(values: readonly number[]): void {
    if (this.length + values.length > this.words.length) this.grow();
    for (let index = 0; index < values.length; index++) this.floats[this.length++] = values[index];
  }

  string(text: string, tag: number = Tag.string): void {
    this.word((text.length << 3) | tag);
    this.strings[this.stringCount++] = text;
    // Joined while they are still in the processor's cache.
    if (this.stringCount < 512) return;
    this.text += this.strings.join('');
    this.stringCount = 0;
  }

  /** As in JSON, an undefined member is left out, and anything else undefined is null. */
  value(value: unknown, site: Site): void {
    if (typeof value === 'number') return this.number(value);
    if (value === null || value === undefined) return this.word(Tag.constant);
    if (typeof value === 'boolean') return this.word((CONSTANTS.indexOf(value) << 3) | Tag.constant);
    const looking = site.misses < PATIENCE || (site.misses & (PATIENCE - 1)) < 2;
    let index: number | undefined;
    if (value === site.last) index = site.lastIndex;
    else if (looking || typeof value !== 'string') index = this.known.get(value);
    if (index === undefined) {
      const start = this.length;
      site.misses++;
      this.fresh(value, site);
      index = this.finished++;
      if (looking || this.length - start > LARGE_WORDS) this.known.set(value, index);
    } else {
      site.misses = 0;
      this.word((index << 3) | Tag.again);
    }
    site.last = value;
    site.lastIndex = index;
  }

  private fresh(value: unknown, site: Site): void {
    if (typeof value === 'string') this.string(value);
    else if (value instanceof ExactNumber) this.string(value.text, Tag.exact);
    else if (Array.isArray(value)) {
      this.word((value.length << 3) | Tag.list);
      const items = (site.items ??= new Site());
      for (let index = 0; index < value.length; index++) this.value(value[index], items);
    } else this.object(value as Readonly<Record<string, unknown>>, site);
  }

  private object(object: Readonly<Record<string, unknown>>, owner: Site): void {
    const start = this.length;
    let size = 0;
    let last: Site | undefined;
    this.word(0);
    for (const key in object) {
      const member = object[key];
      if (member === undefined) continue;
      const likely: Site | undefined = last ? last.next : owner.first;
      if (likely?.key === key) this.word((last = likely).index);
      else if (last) last = last.next = this.key(key);
      else last = owner.first = this.key(key);
      this.value(member, last);
      size++;
    }
    this.words[start] = (size << 3) | Tag.object;
  }

  private key(key: string): Site {
    let site = this.keys.get(key);
    this.word(site ? site.index : this.keys.size);
    if (site) return site;
    this.keys.set(key, (site = new Site(this.keys.size, key)));
    this.string(key);
    return site;
  }

  private number(value: number): void {
    if ((value << 3) >> 3 === value) return this.word(value << 3);
    float[0] = value;
    this.word(Tag.float);
    this.word(halves[0]);
    this.word(halves[1]);
  }

  private grow(): void {
    const words = new Int32Array(this.words.length * 4);
    words.set(this.words);
    this.words = words;
    this.floats = new Float32Array(words.buffer);
  }
}

/** Reads what a `WordWriter` wrote, by the same calls in the same order. */
export class WordReader {
  private at = 0;
  private textAt = 0;
  private readonly words: Int32Array;
  private readonly floats: Float32Array;
  private readonly text: string;
  private readonly keys: string[] = [];
  private readonly finished: Json[] = [];

  constructor({ words, text }: Words) {
    this.words = words;
    this.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    this.text = text;
  }

  word(): number {
    return this.words[this.at++];
  }

  float32(): number {
    return this.floats[this.at++];
  }

  string(word = this.word()): string {
    const part = this.text.slice(this.textAt, (this.textAt += word >>> 3));
    // A longer slice only points into the text, and would keep all of it alive. Joining makes a copy.
    return part.length <= COPIED_LENGTH ? part : ` ${part}`.slice(1);
  }

  value(): Json {
    const word = this.word();
    const tag = word & 7;
    if (tag === Tag.integer) return word >> 3;
    if (tag === Tag.constant) return CONSTANTS[word >> 3];
    if (tag === Tag.again) return this.finished[word >>> 3];
    if (tag === Tag.float) {
      halves[0] = this.word();
      halves[1] = this.word();
      return float[0];
    }
    let value: Json;
    if (tag === Tag.object) value = this.object(word >>> 3);
    else if (tag === Tag.list) value = this.list(word >>> 3);
    else value = tag === Tag.string ? this.string(word) : new ExactNumber(this.string(word));
    this.finished.push(value);
    return value;
  }

  private list(length: number): Json {
    const items = new Array<Json>(length);
    for (let index = 0; index < length; index++) items[index] = this.value();
    return items;
  }

  private object(size: number): Json {
    const object = newObject(size);
    for (let member = 0; member < size; member++) {
      const index = this.word();
      if (index === this.keys.length) this.keys.push(this.string());
      setKey(object, this.keys[index], this.value());
    }
    return object;
  }
}
