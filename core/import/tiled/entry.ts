import { checkLimit } from '../../base/limits';
import type { Place } from '../../base/problem';
import { JsonLocator } from '../../json/locate';
import { readJsonFile } from '../../json/parse';
import { LineIndex, toUtf8 } from '../../json/text';
import {
  getKey,
  isJsonArray,
  isJsonObject,
  numberOf,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../../json/value';
import type { Notes } from '../notes';
import { Site } from '../site';
import { fromXml } from './from-xml';

export type Colour = readonly [red: number, green: number, blue: number, alpha: number];

/** No length, count or id in a real map comes near this, and sums of such numbers stay finite. */
const LARGEST = 2 ** 32;

/** Bookkeeping of Tiled's own, and what Kiln works out for itself. */
const WITHOUT_MEANING = new Set([
  ...['version', 'tiledversion', 'nextlayerid', 'nextobjectid', 'compressionlevel', 'editorsettings'],
  ...['xmlns', 'xmlns:xsi', 'xsi:schemaLocation', 'tilecount', 'columns', 'startx', 'starty', 'imageformat'],
]);

/** Which keys the reader asked for and which the files hold, so that nothing is passed over in silence. */
export class KeyLedger {
  private readonly kinds = new Map<string, { asked: Set<string>; seen: Map<string, Entry> }>();

  of(kind: string): { asked: Set<string>; seen: Map<string, Entry> } {
    if (!this.kinds.has(kind)) this.kinds.set(kind, { asked: new Set(), seen: new Map() });
    return this.kinds.get(kind)!;
  }

  report(notes: Notes): void {
    for (const [kind, { asked, seen }] of this.kinds) {
      for (const [key, entry] of seen)
        if (!asked.has(key) && !WITHOUT_MEANING.has(key))
          notes.add(`Kiln does not know the ${kind} setting "${key}", and left it out.`, entry);
    }
  }
}

interface Origin {
  readonly file: string;
  readonly ledger: KeyLedger;
  placeOf(record: JsonObject, path: JsonPath): Place;
}

/** The top of one of Tiled's files. Its content tells XML from JSON, whatever its name. */
export function openEntry(
  source: Uint8Array,
  file: string,
  kind: string,
  ledger: KeyLedger,
  notes: Notes,
): Entry {
  checkLimit('fileBytes', source.length, { file });
  let entry: Entry;
  // Blanks and the bytes of a byte order mark are passed over.
  if (source.find((byte) => byte > 32 && byte < 128) === '<'.charCodeAt(0)) {
    const { root, places } = fromXml(source, file);
    entry = new Entry(root, kind, { file, ledger, placeOf: (record) => places.get(record) ?? { file } });
  } else {
    const bytes = toUtf8(source, file);
    const lines = new LineIndex(bytes, file);
    const { value, warnings } = readJsonFile(bytes, file);
    for (const { message, line, column } of warnings) notes.add(message, { place: { file, line, column } });
    const locator = new JsonLocator(bytes);
    const placeOf = (_: JsonObject, path: JsonPath): Place => lines.placeOf(locator.find(path));
    entry = new Entry(isJsonObject(value) ? value : { type: '' }, kind, { file, ledger, placeOf });
  }
  if (entry.text('type', kind) !== kind) entry.fail(`This is not a Tiled ${kind}.`);
  return entry;
}

/** One element or object of a file. Its getters check each value, and name the place of a bad one. */
export class Entry extends Site {
  private readonly asked: Set<string>;

  constructor(
    readonly record: JsonObject,
    private readonly kind: string,
    private readonly origin: Origin,
    private readonly path: JsonPath = [],
  ) {
    super();
    const { asked, seen } = origin.ledger.of(kind);
    this.asked = asked;
    for (const key of Object.keys(record)) if (!seen.has(key)) seen.set(key, this);
  }

  get file(): string {
    return this.origin.file;
  }

  get place(): Place {
    return this.origin.placeOf(this.record, this.path);
  }

  /** Marks keys as understood without reading them. */
  pass(...keys: string[]): void {
    for (const key of keys) this.asked.add(key);
  }

  raw(key: string): Json | undefined {
    this.asked.add(key);
    return getKey(this.record, key) ?? undefined;
  }

  has(key: string): boolean {
    return this.raw(key) !== undefined;
  }

  text(key: string, fallback = ''): string {
    const value = this.raw(key) ?? fallback;
    return typeof value === 'string' ? value : this.wrong(key, 'text');
  }

  choice<const T extends string>(key: string, options: readonly T[]): T {
    const value = this.text(key) || options[0];
    return options.find((option) => option === value) ?? this.wrong(key, `one of ${options.join(', ')}`);
  }

  /** Without a fallback, the number must be there. */
  number(key: string, fallback?: number): number {
    const value = toNumber(this.raw(key) ?? fallback);
    return Math.abs(value) < LARGEST ? value : this.wrong(key, 'a number of less than 4,294,967,296');
  }

  int(key: string, least: number, fallback?: number): number {
    const value = this.number(key, fallback);
    if (Number.isInteger(value) && value >= least) return value;
    return this.wrong(key, least > -Infinity ? `a whole number of ${least} or more` : 'a whole number');
  }

  flag(key: string, fallback = false): boolean {
    const value = this.raw(key) ?? fallback;
    if (value === true || value === 1 || value === '1' || value === 'true') return true;
    if (value === false || value === 0 || value === '0' || value === 'false') return false;
    return this.wrong(key, 'true or false');
  }

  /** Tiled writes `#RRGGBB` or `#AARRGGBB`. */
  colour(key: string): Colour | undefined {
    const text = this.text(key);
    if (text === '') return undefined;
    const digits =
      /^#?((?:[\da-f]{2}){3,4})$/i.exec(text)?.[1] ?? this.wrong(key, 'a colour such as #ff8800');
    const [alpha, red, green, blue] = digits
      .padStart(8, 'f')
      .match(/../g)!
      .map((pair) => parseInt(pair, 16) / 255);
    return [red, green, blue, alpha];
  }

  child(key: string, kind: string): Entry | undefined {
    const value = this.raw(key);
    if (value === undefined) return undefined;
    if (!isJsonObject(value)) return this.wrong(key, 'an object');
    return new Entry(value, kind, this.origin, [...this.path, key]);
  }

  list(key: string, kind: string): Entry[] {
    const items = this.raw(key) ?? [];
    if (!isJsonArray(items) || !items.every(isJsonObject)) return this.wrong(key, 'a list of objects');
    return items.map((item, index) => new Entry(item, kind, this.origin, [...this.path, key, index]));
  }

  private wrong(key: string, wanted: string): never {
    const value = this.raw(key);
    if (value === undefined) return this.fail(`This ${this.kind} has no "${key}".`);
    const shown = typeof value === 'string' ? `"${value.slice(0, 40)}"` : numberOf(value);
    const found = shown === undefined ? '' : `, not ${shown}`;
    return this.fail(`The ${this.kind}'s "${key}" must be ${wanted}${found}.`);
  }
}

/** XML has only text, so text counts as the number that it spells. NaN for anything else. */
export function toNumber(value: Json | undefined): number {
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : (numberOf(value) ?? NaN);
}
