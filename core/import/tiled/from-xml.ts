import { checkLimit } from '../../base/limits';
import type { Place } from '../../base/problem';
import { setKey, type Json, type JsonObject } from '../../json/value';
import { parseXml, type XmlElement } from './xml';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);
/** Elements that repeat, and the list that the JSON format has for them. */
const LISTS = new Map([
  ['tileset', 'tilesets'],
  ['object', 'objects'],
  ['tile', 'tiles'],
  ['chunk', 'chunks'],
  ['wangcolor', 'colors'],
  ['wangtile', 'wangtiles'],
  ['item', 'items'],
]);
const WRAPPERS = new Set(['properties', 'animation', 'wangsets']);
const IMAGE_KEYS = new Map([
  ['source', 'image'],
  ['trans', 'transparentcolor'],
]);

/** A TMX, TSX or TX file in the shape of Tiled's JSON formats, so that one reader serves both. */
export function fromXml(bytes: Uint8Array, file: string): { root: JsonObject; places: Map<object, Place> } {
  const places = new Map<object, Place>();
  // One element for each cell would take far more memory than its number does.
  const cells = new Map<XmlElement, number[]>();
  let cellCount = 0;
  const top = parseXml(bytes, file, ({ name, attributes }, parent) => {
    if (name !== 'tile' || (parent.name !== 'data' && parent.name !== 'chunk')) return false;
    checkLimit('tiles', ++cellCount, { file });
    if (!cells.has(parent)) cells.set(parent, []);
    cells.get(parent)!.push(Number(attributes.gid ?? 0));
    return true;
  });

  function convert(element: XmlElement): Record<string, Json> {
    const record: Record<string, Json> = { ...element.attributes };
    places.set(record, element.place);
    const lists = new Map<string, Json[]>();
    const append = (key: string, item: Json): void => {
      if (!lists.has(key)) lists.set(key, (record[key] = []));
      lists.get(key)!.push(item);
    };
    if (element.name === 'data' || element.name === 'chunk') record.data = cells.get(element) ?? element.text;
    if (element.name === 'text') record.text = element.text;
    if (element.name === 'property' && element.children.length === 0) record.value ??= element.text;

    for (const child of element.children) {
      const { name, attributes } = child;
      const single = element.name === 'template' || element.name === 'tile';
      if (WRAPPERS.has(name)) for (const item of child.children) append(name, convert(item));
      else if (name === 'ellipse' || name === 'point' || name === 'capsule') record[name] = true;
      else if (name === 'polygon' || name === 'polyline') record[name] = attributes.points ?? '';
      else if (name === 'data')
        for (const [key, value] of Object.entries(convert(child))) setKey(record, key, value);
      else if (name === 'image') {
        for (const [key, value] of Object.entries(convert(child)))
          record[IMAGE_KEYS.get(key) ?? `image${key}`] = value;
      } else if (LAYER_TYPES.has(name) && !single)
        append('layers', Object.assign(convert(child), { type: LAYER_TYPES.get(name)! }));
      else if (LISTS.has(name) && !single) append(LISTS.get(name)!, convert(child));
      else setKey(record, name, convert(child));
    }
    return record;
  }

  return { root: Object.assign(convert(top), { type: top.name }), places };
}
