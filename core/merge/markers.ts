// Git's conflict markers: writing them round what really conflicts, and reading the sides back out.
import { KilnError } from '../base/problem';
import { readDocument, writeDocument, type ReadOptions, type SceneDocument } from '../document';
import { compareUtf8, decodeText } from '../json/text';
import { Abridger } from './abridger';
import { mapVersions, type MergeSides, type Version, type Versions } from './types';

/** What each entity starts with in canonical text. */
const ENTITY_START = /^(?= {4}\{\n {6}"id": )/m;
export const MARKER_SIZE = 7;
const MARKER = /^(<{7,}|\|{7,}|={7,}|>{7,})(?:\s|$)/;

export interface MarkedText {
  readonly content: Uint8Array[];
  /** The line of the first marker for each entity that has one. */
  readonly lines: ReadonlyMap<string, number>;
}

/** One text for three resolutions of a merge. Taking one side of every marker gives that side's resolution. */
export function writeMarkers({ base, ours, theirs }: MergeSides, markerSize: number): MarkedText {
  const abridger = new Abridger();
  const parts = mapVersions(abridger.abridge({ base: base ?? ours, ours, theirs }), textByEntity);
  const ids = [...new Set(Object.values(parts).flatMap((part) => [...part.keys()]))].sort(compareUtf8);
  // Which entity comes last decides where a comma goes, so the end of the list is compared as one piece.
  const tail = ids.findLastIndex((id) => Object.values(parts).every((part) => part.has(id)));
  const groups = [...ids.slice(0, tail).map((id) => [id]), ids.slice(tail)];

  const lines = new Map<string, number>();
  const pieces: string[] = [];
  let line = 1;
  for (const group of groups) {
    const texts = mapVersions(parts, (part) => group.map((id) => part.get(id) ?? '').join(''));
    const piece =
      texts.ours === texts.theirs ? texts.ours : markDifferences(texts, base !== undefined, markerSize);
    if (piece !== texts.ours) {
      const first = line + abridger.countLines(piece.slice(0, piece.search(/^<{7}/m)));
      for (const id of group) lines.set(id, first);
    }
    pieces.push(piece);
    line += abridger.countLines(piece);
  }
  return { content: abridger.restore(pieces.join('')), lines };
}

/** The header goes by the id '', which no entity has and which sorts first. */
function textByEntity(document: SceneDocument): Map<string, string> {
  const ids = ['', ...document.entities.map(({ id }) => id).sort(compareUtf8)];
  const text = writeDocument(document);
  const listStart = text.indexOf('\n  "entities": [');
  const pieces = text.slice(listStart).split(ENTITY_START);
  pieces[0] = text.slice(0, listStart) + pieces[0];
  return new Map(
    ids.map((id, index) => [id, index < ids.length - 1 ? pieces[index] : pieces.slice(index).join('')]),
  );
}

export function markDifferences(texts: Versions<string>, showBase: boolean, markerSize: number): string {
  const [open, before, middle, close] = [...'<|=>'].map((sign) => sign.repeat(markerSize));
  const lines = mapVersions(texts, (text) => text.match(/[^\n]*\n/g) ?? ([] as string[]));
  const { base, ours, theirs } = lines;
  const agreeAt = (index: number): boolean =>
    ours.at(index) === theirs.at(index) && ours.at(index) === base.at(index);
  const hunk = (start: number, end: number | undefined): string => {
    const part = mapVersions(lines, (all) => all.slice(start, end).join(''));
    const ancestor = showBase ? `${before} base\n${part.base}` : '';
    return `${open} ours\n${part.ours}${ancestor}${middle}\n${part.theirs}${close} theirs\n`;
  };

  if (ours.length === theirs.length && ours.length === base.length) {
    let text = '';
    for (let start = 0, end = 1; start < ours.length; start = end++) {
      while (end < ours.length && agreeAt(end) === agreeAt(start)) end++;
      text += agreeAt(start) ? ours.slice(start, end).join('') : hunk(start, end);
    }
    return text;
  }
  const shortest = Math.min(base.length, ours.length, theirs.length);
  let head = 0;
  while (head < shortest && agreeAt(head)) head++;
  let foot = 0;
  while (head + foot < shortest && agreeAt(-1 - foot)) foot++;
  return (
    ours.slice(0, head).join('') + hunk(head, -foot || undefined) + ours.slice(ours.length - foot).join('')
  );
}

/** The sides of a file with conflict markers. There is a base only if every marker has one, as `diff3` writes. */
export function readMarkers(source: Uint8Array | string, options: ReadOptions = {}): MergeSides {
  return readMarked(
    source,
    options.file,
    (text) => readDocument(text, { ...options, allowBrokenHierarchy: true }).document,
  );
}

/** `readMarkers` for any kind of file. */
export function readMarked<T>(
  source: Uint8Array | string,
  file: string | undefined,
  parse: (text: string) => T,
): { base?: T; ours: T; theirs: T } {
  const text = typeof source === 'string' ? source : decodeText(source, file);
  const lines: Versions<string[]> = { base: [], ours: [], theirs: [] };
  let inside: Version | undefined;
  let opened = 0;
  let hasBase = true;
  const misplaced = (line: number): KilnError => {
    const message = 'The conflict markers here are incomplete or nested. Mend them in a text editor.';
    return new KilnError('conflict-markers', message, { file, line, column: 1 });
  };

  for (const [index, line] of text.split('\n').entries()) {
    const marker = MARKER.exec(line)?.[1][0];
    if (marker === '<' && inside === undefined) [inside, opened] = ['ours', index + 1];
    else if (marker === '|' && inside === 'ours') inside = 'base';
    else if (marker === '=' && (inside === 'ours' || inside === 'base')) {
      hasBase &&= inside === 'base';
      inside = 'theirs';
    } else if (marker === '>' && inside === 'theirs') inside = undefined;
    else if (marker !== undefined) throw misplaced(index + 1);
    // Lines of other versions stay as blanks, so that a fault in one version has its true line.
    mapVersions(lines, (kept, version) => kept.push(!marker && (inside ?? version) === version ? line : ''));
  }
  if (inside !== undefined) throw misplaced(opened);
  if (opened === 0) throw new KilnError('no-conflict', 'The file has no conflict markers.', { file });

  const read = (version: Version): T => parse(lines[version].join('\n'));
  return {
    ours: read('ours'),
    theirs: read('theirs'),
    base: hasBase ? unlessBroken(() => read('base')) : undefined,
  };
}

/** Git's base lines need not fit between the lines that it merged by itself. */
function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof KilnError) return undefined;
    throw error;
  }
}
