/** Lists whose items go by what they are, as a component's definition says under `identity`. */
import { BUILT_IN_COMPONENTS, type ItemIdentity } from '../components';
import { getKey, getPath, isJsonArray, numberOf, type Json, type JsonArray } from '../json/value';

/** By member of the component stored under `key`. */
export function identitiesOf(key: string): Readonly<Record<string, ItemIdentity>> {
  return BUILT_IN_COMPONENTS.get(key)?.identity ?? {};
}

export function identityOf(key: string, member: string | number): ItemIdentity | undefined {
  return getKey(identitiesOf(key), String(member));
}

function idOf(identity: ItemIdentity, item: Json): string | undefined {
  if (identity === 'itself') return typeof item === 'string' ? item : undefined;
  const position = getPath(item, [identity.by]);
  return isJsonArray(position) ? position.map(numberOf).join() : undefined;
}

/**
 * A list's items by identity; of two with one identity, the later. A member of a set is `true`, and an absent list
 * is empty. Undefined if it is no list, or an item has no identity.
 */
export function itemsOf(identity: ItemIdentity, list: Json | undefined = []): Map<string, Json> | undefined {
  if (!isJsonArray(list)) return undefined;
  const items = new Map<string, Json>();
  for (const item of list) {
    const id = idOf(identity, item);
    if (id === undefined) return undefined;
    items.set(id, identity === 'itself' ? true : item);
  }
  return items;
}

/** A list with items replaced where they are, added at its end, or removed where the value is undefined. */
export function withItems(
  identity: ItemIdentity,
  list: JsonArray,
  changes: ReadonlyMap<string, Json | undefined>,
): JsonArray {
  const waiting = new Map(changes);
  const place = (id: string): Json[] => {
    const value = waiting.get(id);
    waiting.delete(id);
    return value === undefined ? [] : [identity === 'itself' ? id : value];
  };
  const kept = list.flatMap((item) => {
    const id = idOf(identity, item);
    return id !== undefined && changes.has(id) ? place(id) : [item];
  });
  return [...kept, ...[...waiting.keys()].flatMap(place)];
}
