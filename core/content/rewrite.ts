/** Changes references in the text of one file, and nothing else in it. A move and every rename are a `Rewrite`. */
import { visit } from 'jsonc-parser';
import { KilnError, toProblem } from '../base/problem';
import type { JsonPath } from '../json/value';
import { lineOf, type Mention, type MentionOptions } from './mentions';
import { mentionsIn, roleOf } from './roles';
import { Source } from './source';

export interface Rewrite extends MentionOptions {
  /** What a mention in `file` must say instead. Undefined keeps it. */
  rewrite(mention: Mention, file: string): string | undefined;
  /** Whether code that holds this string may mean what changes, in a way that cannot be rewritten. */
  doubts?(mention: Mention, file: string): boolean;
  /** Spares the parsing of files that cannot change. */
  concerns?(file: string): boolean;
  /** Whether `doubts` is also asked about the strings that were rewritten. */
  readonly doubtsRewritten?: boolean;
  /** A file that does not parse cannot follow. That stops the change only if its text holds one of these. */
  readonly names: readonly string[];
}

export interface Rewritten {
  readonly text: string;
  readonly changed: boolean;
  /** The lines of code that `doubts` picked. */
  readonly doubtful: readonly ReturnType<typeof lineOf>[];
}

export function rewriteText(source: Source, change: Rewrite): Rewritten {
  const { project, file, text } = source;
  const refuse = (why: string, error: unknown): KilnError => {
    const { message, line, column } = toProblem(error);
    const cause = `Nothing was changed: ${file} ${why}. ${message}`;
    return new KilnError('broken-reference-holder', cause, { file, line, column });
  };
  let mentions: Mention[] = [];
  try {
    if (change.concerns?.(file) ?? true) mentions = mentionsIn(source, { fields: change.fields });
  } catch (error) {
    const named = change.names.find((name) => text.includes(name));
    if (named !== undefined) throw refuse(`mentions ${named}, but cannot be updated`, error);
  }

  const replacements = new Map<Mention, string>();
  const doubtful = new Map<number, ReturnType<typeof lineOf>>();
  for (const mention of mentions) {
    const value = change.rewrite(mention, file) ?? mention.value;
    if (value !== mention.value) replacements.set(mention, value);
    const isSettled = value !== mention.value && !change.doubtsRewritten;
    if (!isSettled && mention.span && change.doubts?.(mention, file)) {
      const place = lineOf(text, mention.span.start);
      if (!doubtful.has(place.line)) doubtful.set(place.line, place);
    }
  }
  let result = text;
  try {
    if (replacements.size > 0) result = replaceMentions(text, replacements);
    // A longer name can change how a list is wrapped. A canonical file stays canonical; any other keeps its layout.
    const before = result === text ? undefined : canonicalOrNothing(source);
    const after = before && roleOf(file)!.canonical!(new Source(project, file, result));
    if (after && before === text) result = after;
  } catch (error) {
    throw refuse('cannot follow', error);
  }
  return { text: result, changed: result !== text, doubtful: [...doubtful.values()] };
}

function canonicalOrNothing(source: Source): string | undefined {
  try {
    return roleOf(source.file)?.canonical?.(source);
  } catch {
    return undefined;
  }
}

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

function replaceMentions(text: string, replacements: ReadonlyMap<Mention, string>): string {
  const splices = jsonSplices(text, replacements);
  for (const [{ span }, value] of replacements) {
    if (!span) continue;
    const quote = text[span.start - 1];
    const special = quote === '"' || quote === "'" ? new RegExp(`[\\\\${quote}]`, 'g') : /[\\`]|\$(?=\{)/g;
    splices.push({ ...span, text: value.replace(special, '\\$&') });
  }
  const pieces: string[] = [];
  let copied = 0;
  for (const { start, end, text: inserted } of splices.sort((a, b) => a.start - b.start)) {
    pieces.push(text.slice(copied, start), inserted);
    copied = end;
  }
  return pieces.join('') + text.slice(copied);
}

function jsonSplices(text: string, replacements: ReadonlyMap<Mention, string>): Splice[] {
  const placeOf = (path: JsonPath, isKey = false): string => JSON.stringify([isKey, path]);
  const written = new Set<unknown>();
  const byPlace = new Map<string, Map<Mention, string>>();
  for (const [mention, next] of replacements) {
    const { value, whole, entity, path, isKey } = mention;
    if (!path) continue;
    written.add(whole?.text ?? value);
    const place = placeOf(entity ? ['entities', entity.index, ...path] : path, isKey);
    byPlace.set(place, (byPlace.get(place) ?? new Map<Mention, string>()).set(mention, next));
  }
  const splices: Splice[] = [];
  const respelt = (value: unknown, start: number, length: number, place: () => string): unknown => {
    const found = written.has(value) && byPlace.get(place());
    if (!found) return value;
    const all = new Map(Array.from(found, ([mention, name]) => [mention.value, name]));
    let next: string | undefined;
    for (const [{ whole }, name] of found) next = whole?.with(name, all, next) ?? name;
    splices.push({ start, end: start + length, text: JSON.stringify(next) });
    return next;
  };
  if (written.size === 0) return splices;
  /** For each object that is open: its keys as they will be, and as they were. */
  const objects: Map<unknown, string>[] = [];
  visit(text, {
    onObjectBegin: () => void objects.push(new Map()),
    onObjectEnd: () => void objects.pop(),
    onLiteralValue: (value, start, length, _line, _column, pathOf) =>
      void respelt(value, start, length, () => placeOf(pathOf())),
    onObjectProperty(key, start, length, line, column, pathOf) {
      const keys = objects.at(-1)!;
      const next = respelt(key, start, length, () => placeOf([...pathOf(), key], true));
      if ((keys.get(next) ?? key) !== key) {
        const message = `"${keys.get(next)}" and "${key}" would have one name, and one of their values would be lost.`;
        throw new KilnError('name-taken', message, { line: line + 1, column: column + 1 });
      }
      keys.set(next, key);
    },
  });
  return splices;
}
