/**
 * The text of a large map has millions of lines, of which a conflict concerns few. So versions are compared and marked
 * with each long stretch that they agree on put aside, and one line standing for it.
 */
import type { SceneDocument } from '../document';
import { encodeText } from '../json/text';
import { ExactNumber, getKey, isJsonArray, isJsonObject, type Json, type JsonArray } from '../json/value';
import { JsonWriter } from '../json/writer';
import { mapVersions, type Maybe, type Versions } from './types';

/** A list keeps this many items, which is too many for one line, and a shorter stretch stays too. */
const KEPT_ITEMS = 64;
/** No canonical text holds this character unescaped. */
const MARK = '\0';
/** The indent level of an entity's `components`. */
const COMPONENTS_DEPTH = 3;

interface Stretch {
  readonly items: JsonArray;
  readonly start: number;
  readonly end: number;
  readonly depth: number;
}

export class Abridger {
  private readonly stretches: Stretch[] = [];

  abridge(documents: Versions<SceneDocument>): Versions<SceneDocument> {
    const byId = mapVersions(
      documents,
      ({ entities }) => new Map(entities.map((entity) => [entity.id, entity])),
    );
    for (const id of byId.ours.keys()) {
      const before = mapVersions(byId, (entities) => entities.get(id)?.components);
      const after = this.value(before, COMPONENTS_DEPTH) as typeof before;
      if (after === before) continue;
      mapVersions(byId, (entities, version) =>
        entities.set(id, { ...entities.get(id)!, components: after[version]! }),
      );
    }
    return mapVersions(documents, (document, version) => ({
      ...document,
      entities: [...byId[version].values()],
    }));
  }

  /** How many lines a part of the abridged text stands for. */
  countLines(text: string): number {
    let count = 0;
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
    for (const { start, end } of this.partsOf(text).filter((part) => typeof part !== 'string'))
      count += end - start - 1;
    return count;
  }

  restore(text: string): Uint8Array[] {
    const out = new JsonWriter();
    return this.partsOf(text).flatMap((part) => {
      if (typeof part === 'string') return [encodeText(part)];
      out.value(part.items[part.start], part.depth);
      out.moreItems(part.items, part.start + 1, part.end, part.depth);
      return out.takePieces();
    });
  }

  private partsOf(text: string): (string | Stretch)[] {
    return text.split(MARK).map((part, index) => (index % 2 === 0 ? part : this.stretches[Number(part)]));
  }

  /** Answers with `values` itself if there is nothing to put aside. */
  private value(values: Versions<Maybe>, depth: number): Versions<Maybe> {
    const { base, ours, theirs } = values;
    if (isJsonArray(base) && isJsonArray(ours) && isJsonArray(theirs)) {
      const isAlike = base.length === ours.length && theirs.length === ours.length;
      return isAlike && ours.length > 2 * KEPT_ITEMS ? this.list({ base, ours, theirs }, depth + 1) : values;
    }
    if (!isJsonObject(base) || !isJsonObject(ours) || !isJsonObject(theirs)) return values;
    let objects: Versions<typeof ours> | undefined;
    for (const key of Object.keys(ours)) {
      const before = mapVersions({ base, ours, theirs }, (object) => getKey(object, key));
      const after = this.value(before, depth + 1);
      if (after !== before)
        objects = mapVersions(objects ?? { base, ours, theirs }, (object, version) => ({
          ...object,
          [key]: after[version]!,
        }));
    }
    return objects ?? values;
  }

  private list(lists: Versions<JsonArray>, depth: number): Versions<JsonArray> {
    const { base, ours, theirs } = lists;
    const kept = mapVersions(lists, (): Json[] => []);
    const agree = (at: number): boolean =>
      ours[at] === theirs[at] && ours[at] === base[at] && (ours[at] === null || typeof ours[at] !== 'object');
    for (let start = 0, end; start < ours.length; start = end) {
      for (end = start; start >= KEPT_ITEMS && end < ours.length && agree(end);) end++;
      if (end - start >= KEPT_ITEMS) {
        // A number's text is written as it stands.
        const mark = new ExactNumber(
          MARK + (this.stretches.push({ items: ours, start, end, depth }) - 1) + MARK,
        );
        mapVersions(kept, (items) => items.push(mark));
        continue;
      }
      end = Math.max(end, start + 1);
      mapVersions(kept, (items, version) => items.push(...lists[version].slice(start, end)));
    }
    return kept;
  }
}
