/**
 * A large map is slow to write as JSON, and a backup is made after every stroke. So long lists of small whole numbers
 * leave the document, and follow it at two bytes an item: the document, a zero byte, an index, a zero byte, the items.
 */
import type { EntityDocument } from '../../document';
import { listAt, type ListView } from '../../json/long-list';
import { decodeText, encodeText } from '../../json/text';
import { isJsonObject, withKey, type JsonObject } from '../../json/value';
import type { Content } from './bytes';

const LONG = 4096;

type Entry = readonly [entity: string, component: string, field: string, length: number];

interface Packed {
  readonly components: JsonObject;
  readonly lists: readonly { component: string; field: string; items: Uint16Array }[];
}

/** The entities with their long lists emptied, and what must follow the document that holds them. */
export function packLists(entities: readonly EntityDocument[]): [EntityDocument[], Content] {
  const index: Entry[] = [];
  const pieces: Uint8Array[] = [];
  const light = entities.map((entity) => {
    const { components, lists } = pack(entity.components);
    for (const { component, field, items } of lists) {
      index.push([entity.id, component, field, items.length]);
      pieces.push(new Uint8Array(items.buffer));
    }
    return lists.length > 0 ? { ...entity, components } : entity;
  });
  return [light, index.length > 0 ? [encodeText(`\0${JSON.stringify(index)}\0`), ...pieces] : []];
}

/** Splits such bytes into the document's text, and a function that gives an entity its lists back. */
export function unpackLists(bytes: Uint8Array): [Uint8Array, (entity: EntityDocument) => EntityDocument] {
  const end = bytes.indexOf(0);
  if (end < 0) return [bytes, (entity) => entity];
  let offset = bytes.indexOf(0, end + 1) + 1;
  const index = JSON.parse(decodeText(bytes.subarray(end + 1, offset - 1))) as Entry[];
  const lists = index.map(([id, component, field, length]) => {
    const items = new Uint16Array(new Uint8Array(bytes.subarray(offset, (offset += length * 2))).buffer);
    return { id, component, field, items: Array.from(items, (item) => (item === 0 ? null : item - 1)) };
  });
  const fill = (entity: EntityDocument): EntityDocument => {
    let { components } = entity;
    for (const { component, field, items } of lists.filter(({ id }) => id === entity.id))
      components = withKey(components, component, withKey(components[component] as JsonObject, field, items));
    return { ...entity, components };
  };
  return [bytes.subarray(0, end), fill];
}

function pack(original: JsonObject): Packed {
  let components = original;
  const lists: Packed['lists'][number][] = [];
  for (const [component, payload] of Object.entries(original)) {
    if (!isJsonObject(payload)) continue;
    const emptied = new Set<string>();
    for (const field of Object.keys(payload)) {
      const items = toItems(listAt(payload, field));
      if (items) lists.push({ component, field, items });
      if (items) emptied.add(field);
    }
    if (emptied.size === 0) continue;
    const rest = Object.keys(payload).map(
      (field) => [field, emptied.has(field) ? [] : payload[field]] as const,
    );
    components = withKey(components, component, Object.fromEntries(rest));
  }
  return { components, lists };
}

/** Zero stands for null. Undefined if the list is short, or holds anything else. */
function toItems(list: ListView): Uint16Array | undefined {
  if (list.length < LONG) return undefined;
  const items = new Uint16Array(list.length);
  for (let index = 0; index < items.length; index++) {
    const item = list.at(index);
    if (item === null) continue;
    if (typeof item !== 'number' || item < 0) return undefined;
    items[index] = item + 1;
    if (items[index] !== item + 1) return undefined;
  }
  return items;
}
