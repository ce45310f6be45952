import { expect } from 'vitest';
import type { Problem } from '../../core/base/problem';
import { readDocument, validateDocument, writeDocument, type SceneDocument } from '../../core/document';
import { stringifyJson } from '../../core/json/stringify';
import { concatBytes, decodeText } from '../../core/json/text';
import { getPath, type Json, type JsonObject } from '../../core/json/value';
import { parseJson } from '../../core/json/parse';
import {
  mergeDocuments,
  mergeToFile,
  readMarkers,
  type Conflict,
  type MergeSides,
  type Side,
} from '../../core/merge';

/** Entities by id, in the file's own keys. */
export type Entities = Readonly<Record<string, JsonObject>>;

export function scene(entities: Entities, header: JsonObject = {}): SceneDocument {
  const list = Object.entries(entities).map(([id, entity]) => ({ id, ...entity }));
  return readDocument(stringifyJson({ format_version: 10, ...header, entities: list })).document;
}

export const textOf = (entities: Entities): string => writeDocument(scene(entities));

export const at = (x: number, y = 0): JsonObject => ({ transform_3d: { position: [x, y, 0] } });

/** What the merge driver would write. */
export function mergeToText(sides: MergeSides, file?: string): { text: string; problems: Problem[] } {
  const { content, problems } = mergeToFile(() => sides, file);
  return { text: decodeText(concatBytes(content)), problems };
}

export interface Merged {
  readonly text: string;
  readonly conflicts: readonly Conflict[];
  /** Each conflict as `entity field.field`. */
  readonly places: readonly string[];
  get(id: string, ...path: string[]): Json | undefined;
}

export function merge(base: Entities, ours: Entities, theirs: Entities, side: Side = 'ours'): Merged {
  return checkedMerge({ base: scene(base), ours: scene(ours), theirs: scene(theirs) }, side);
}

/** Also checks what must hold of any merge: it is valid, and going through conflict markers changes nothing. */
export function checkedMerge(sides: MergeSides, side: Side = 'ours'): Merged {
  const { document, conflicts } = mergeDocuments(sides, () => side);
  const text = writeDocument(document);
  expect(validateDocument(document)).toEqual([]);

  const driven = mergeToText(sides);
  if (driven.text.includes('<<<<<<<')) {
    expect(driven.problems.length).toBeGreaterThan(0);
    const marked = readMarkers(driven.text, { kind: document.kind });
    expect(writeDocument(marked[side])).toBe(text);
    expect(writeDocument(mergeDocuments(marked, () => side).document)).toBe(text);
  } else expect(driven.text).toBe(text);

  const entities = getPath(parseJson(text), ['entities']) as JsonObject[];
  return {
    text,
    conflicts,
    places: conflicts.map(({ entity, path }) => `${entity ?? ''} ${path.join('.')}`.trim()),
    get: (id, ...path) =>
      getPath(
        entities.find((entity) => entity.id === id),
        path,
      ),
  };
}
