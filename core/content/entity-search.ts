/** Whether an entity answers a search, and with what. Letter case does not count, and numbers match whole. */
import { formatPath, tags } from '../components';
import {
  isJsonArray,
  isJsonObject,
  numberOf,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../json/value';
import type { Entity } from '../world';

export const SEARCH_SCOPES = ['all', 'name', 'component', 'tag', 'value'] as const;
export type SearchScope = (typeof SEARCH_SCOPES)[number];

/** The cells of a map are no values that anyone typed. */
const LONGEST_LIST_OF_NUMBERS = 64;
const LONGEST_SHOWN = 80;

export class EntitySearch {
  private readonly text: string;
  /** From `key = value`: only the fields of that name count. */
  private readonly field: string | undefined;
  /** Instances of one prefab share their components. */
  private readonly answers = new WeakMap<JsonObject, string | undefined>();

  constructor(
    query: string,
    private readonly scope: SearchScope,
    private readonly labelOf: (component: string) => string | undefined,
  ) {
    const folded = fold(query.trim());
    const pair = this.covers('value') ? /^(\w+)\s*=\s*(.*)$/.exec(folded) : null;
    [this.field, this.text] = pair ? [pair[1], pair[2]] : [undefined, folded];
  }

  /** What matched, or '' for the name or id. Undefined if nothing did. */
  match({ id = '', name = '', components }: Entity): string | undefined {
    if (this.field === undefined && this.covers('name') && (this.has(name) || this.has(id))) return '';
    if (!this.answers.has(components)) this.answers.set(components, this.inComponents(components));
    return this.answers.get(components);
  }

  private covers(scope: SearchScope): boolean {
    return this.scope === 'all' || this.scope === scope;
  }

  private has(text: string): boolean {
    return fold(text).includes(this.text);
  }

  private inComponents(components: JsonObject): string | undefined {
    const keys = Object.keys(components);
    if (this.field === undefined) {
      const tag = this.covers('tag') ? tags.of(components)?.tags.find((one) => this.has(one)) : undefined;
      if (tag !== undefined) return `tag ${tag}`;
      const key = keys.find((one) => this.has(one) || this.has(this.labelOf(one) ?? ''));
      if (this.covers('component') && key !== undefined) return key;
    }
    for (const key of this.covers('value') ? keys : []) {
      const found = this.inValue(components[key], []);
      if (found !== undefined) return `${key}: ${found}`;
    }
    return undefined;
  }

  private inValue(value: Json, path: JsonPath): string | undefined {
    if (
      isJsonArray(value) &&
      value.length > LONGEST_LIST_OF_NUMBERS &&
      (value[0] === null || numberOf(value[0]) !== undefined)
    )
      return undefined;
    if (isJsonArray(value) || isJsonObject(value)) {
      for (const [step, inner] of isJsonArray(value) ? value.entries() : Object.entries(value)) {
        const found = this.inValue(inner, [...path, step]);
        if (found !== undefined) return found;
      }
      return undefined;
    }
    const { field, text } = this;
    if (field !== undefined && !path.some((step) => fold(String(step)) === field)) return undefined;
    const shown = String(numberOf(value) ?? value);
    const isNumber = numberOf(value) !== undefined && text !== '' && numberOf(value) === Number(text);
    const isField =
      this.scope === 'all' && field === undefined && this.has(String(path.at(-1) ?? '').replace(/^\d+$/, ''));
    const matches = typeof value === 'string' ? this.has(value) : text === '' || isNumber || shown === text;
    return matches || isField ? `${formatPath(path)} = ${shown.slice(0, LONGEST_SHOWN)}` : undefined;
  }
}

function fold(text: string): string {
  return text.normalize().toLowerCase();
}
