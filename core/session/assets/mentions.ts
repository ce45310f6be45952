/** Finds the strings in a project's text files that may name another file, and replaces them in place. */
import { visit } from 'jsonc-parser';
import { parseScript, stringLiterals } from '../../build/syntax';
import { listReferences, type ComponentRegistry } from '../../components';
import { parseJson } from '../../json/parse';
import { getPath, isJsonArray, isJsonObject, type Json, type JsonPath } from '../../json/value';
import { extensionOf, fileKindOf, fileNameOf } from '../../project';

export interface Mention {
  readonly value: string;
  /** In JSON: where the string is. A key has the path of its member. */
  readonly path?: JsonPath;
  /** In a scene or prefab. */
  readonly entity?: { readonly id: string; readonly name?: string };
  /** In other text: the offsets between the quotes. */
  readonly span?: { readonly start: number; readonly end: number };
  /** Only a piece of a string that code puts together. */
  readonly partial?: boolean;
}

export type TextKind = 'document' | 'json' | 'script' | 'quoted';

/** How to look for references in a file, if it can hold any. */
export function textKindOf(path: string): TextKind | undefined {
  const kind = fileKindOf(path);
  if (kind === 'scene' || kind === 'prefab') return 'document';
  if (kind === 'script') return path.endsWith('.d.ts') ? undefined : 'script';
  if (kind === 'tileset') return 'json';
  const name = fileNameOf(path);
  if (name === 'sindri.toml' || extensionOf(path) === '.decay') return 'quoted';
  const isTooling = /^(package(-lock)?|[jt]sconfig.*)\.json$/.test(name);
  return kind === 'other' && extensionOf(path) === '.json' && !isTooling ? 'json' : undefined;
}

/** Throws if a scene, a prefab or another JSON file does not parse. */
export function mentionsIn(file: string, text: string, registry: ComponentRegistry): Mention[] {
  const kind = textKindOf(file);
  if (kind === 'document') return documentMentions(parseJson(text, file), registry);
  if (kind === 'json') return stringsIn(parseJson(text, file), []);
  // A script that is half typed still has its quoted strings.
  if (kind === 'quoted' || !parseScript(file, text)) return quotedStrings(text);
  return stringLiterals(file, text).map(({ value, start, end, partial }) => ({
    value,
    span: { start, end },
    partial,
  }));
}

/** Reads the file as it is written, not as it is migrated, so that paths lead back into its text. */
function documentMentions(document: Json, registry: ComponentRegistry): Mention[] {
  const entities = getPath(document, ['entities']);
  return (isJsonArray(entities) ? entities : []).flatMap((saved, index) => {
    const found: Mention[] = [];
    const addComponents = (...path: JsonPath): void => {
      const components = getPath(saved, path);
      for (const reference of isJsonObject(components)
        ? listReferences(registry, components, { loose: true })
        : []) {
        const { kind, value, component } = reference;
        if (kind !== 'entity') found.push({ value, path: [...path, component, ...reference.path] });
      }
    };
    addComponents('components');
    const overrides = getPath(saved, ['prefab', 'overrides']);
    for (const key of isJsonObject(overrides) ? Object.keys(overrides) : []) {
      addComponents('prefab', 'overrides', key, 'components');
    }
    // A build's pins and notes hold field values, and it lists the prefabs that it placed.
    for (const path of [
      ['prefab', 'source'],
      ['editor', 'build'],
      ['editor', 'buildNote'],
    ]) {
      stringsIn(getPath(saved, path), path, found);
    }
    const [id, name] = [getPath(saved, ['id']), getPath(saved, ['name'])];
    const entity = { id: String(id), name: typeof name === 'string' ? name : undefined };
    return found.map(({ value, path }) => ({ value, path: ['entities', index, ...path!], entity }));
  });
}

function stringsIn(value: Json | undefined, path: JsonPath, found: Mention[] = []): Mention[] {
  if (typeof value === 'string') found.push({ value, path });
  else if (isJsonArray(value)) {
    value.forEach((item, index) => {
      if (typeof item !== 'number' && item !== null) stringsIn(item, [...path, index], found);
    });
  } else if (isJsonObject(value)) {
    for (const key of Object.keys(value)) {
      if (key.includes('.')) found.push({ value: key, path: [...path, key] });
      stringsIn(value[key], [...path, key], found);
    }
  }
  return found;
}

function quotedStrings(text: string): Mention[] {
  return Array.from(text.matchAll(/(?<!\w)(["'`])((?:\\.|(?!\1)[^\\\n])*)\1/g), ({ index, 2: written }) => ({
    value: written.replace(/\\(["'`\\])/g, '$1'),
    span: { start: index + 1, end: index + 1 + written.length },
  }));
}

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The text with each mention given its new value, and nothing else changed. */
export function replaceMentions(text: string, replacements: ReadonlyMap<Mention, string>): string {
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
  const byValue = new Map<string, Map<string, string>>();
  for (const [{ value, path }, replacement] of replacements) {
    if (path)
      byValue.set(
        value,
        (byValue.get(value) ?? new Map<string, string>()).set(JSON.stringify(path), replacement),
      );
  }
  const splices: Splice[] = [];
  const check = (value: unknown, start: number, length: number, pathOf: () => JsonPath): void => {
    const replacement =
      typeof value === 'string' ? byValue.get(value)?.get(JSON.stringify(pathOf())) : undefined;
    if (replacement !== undefined)
      splices.push({ start, end: start + length, text: JSON.stringify(replacement) });
  };
  if (byValue.size === 0) return splices;
  visit(text, {
    onLiteralValue: (value, start, length, _line, _column, pathOf) => check(value, start, length, pathOf),
    onObjectProperty: (key, start, length, _line, _column, pathOf) =>
      check(key, start, length, () => [...pathOf(), key]),
  });
  return splices;
}

/** Where a mention in a script is, with that line of code. */
export function lineOf(text: string, offset: number): { line: number; column: number; text: string } {
  const start = text.lastIndexOf('\n', offset - 1) + 1;
  const end = text.indexOf('\n', offset);
  const code = text.slice(start, end < 0 ? undefined : end).trim();
  return {
    line: text.slice(0, start).split('\n').length,
    column: offset - start + 1,
    text: code.slice(0, 160),
  };
}
