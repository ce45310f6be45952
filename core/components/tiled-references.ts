/**
 * Tiled's custom properties are free JSON, in which an object property is an entity id. An import says which
 * they are in a second component, a tree of the same shape with `true` at each of them.
 */
import { getKey, isJsonObject, type Json, type JsonObject } from '../json/value';
import { FREE_JSON, type Field } from './field';
import { f } from './schema';

export const TILED_PROPERTIES = 'tiled.properties';
export const TILED_REFERENCES = 'tiled.references';

/** What an import names an object: words, then its number in Tiled. */
const OBJECT_ID = /(?:^|\/)[\p{L}\p{N}-]+-\d+(?:_\d+)?$/u;

/** Without the second component, as in an override or an older import, the spelling is all there is to go by. */
export function mayNameTiledObject(component: string, value: string): boolean {
  return component === TILED_PROPERTIES && OBJECT_ID.test(value);
}

/** The schema of an entity's `tiled.properties`. */
export function tiledSchemaOf(components: JsonObject): Field {
  return schemaOf(getKey(components, TILED_REFERENCES));
}

/** A list is marked by one item, which stands for all of them. */
function schemaOf(marks: Json | undefined): Field {
  if (marks === true) return f.entity();
  if (Array.isArray(marks)) return f.list(schemaOf(marks[0]));
  if (!isJsonObject(marks)) return FREE_JSON;
  return f.object(Object.fromEntries(Object.entries(marks).map(([name, inner]) => [name, schemaOf(inner)])));
}
