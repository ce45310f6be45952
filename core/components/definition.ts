import { isJsonObject, type Json, type JsonObject, type JsonPath } from '../json/value';
import { createValue } from './defaults';
import type { Field } from './field';
import { readValue } from './read';
import type { ValueOf } from './schema';
import { spellValue } from './spell';
import { validateValue, type FieldIssue } from './validate';

export const CATEGORIES = [
  'Project',
  'Drawing',
  'Tiles and voxels',
  'Camera and light',
  'Physics',
  'Logic',
  'UI',
] as const;

/** The part of a definition that is plain data. */
export interface ComponentDescription<F extends Field = Field> {
  readonly type: string;
  readonly label: string;
  readonly category: (typeof CATEGORIES)[number];
  /** The name of one of the editor's icons, such as `image`. Without one that it knows, the editor shows braces. */
  readonly icon?: string;
  /** RGBA. With a colour or an icon, a project's own component marks its entities in the viewport. */
  readonly color?: readonly number[];
  /** The inspector lists components by this, and an entity takes the icon of its first. Without it, last. */
  readonly order?: number;
  readonly doc: string;
  readonly schema: F;
  /** Kiln keeps it for the Sindri engine, and neither draws nor plays it. */
  readonly ignored?: boolean;
  /** Understood, but not offered by Add Component. */
  readonly unlisted?: boolean;
}

/** A one-step change that the inspector offers for a payload. */
export interface PayloadAction {
  readonly label: string;
  /** Undefined when the action does not apply. */
  apply(payload: JsonObject): Json | undefined;
}

/** What tells the items of a list apart: a text itself, as in a set, or the position in an item's member `by`. */
export type ItemIdentity = 'itself' | { readonly by: string };

export interface ComponentRules<T> {
  /** By member, the lists whose items overrides, pins and merges follow by identity. Others go by index. */
  readonly identity?: Readonly<Record<string, ItemIdentity>>;
  /** Rules that span fields. Runs only on payloads whose fields are each valid. */
  check?(value: T): FieldIssue[];
  /** Keeps dependent fields in step after an edit at `path`. May refuse it with a KilnError. */
  adjust?(after: JsonObject, before: JsonObject, path: JsonPath): JsonObject;
  readonly actions?: readonly PayloadAction[];
}

/** All that Kiln knows about one component type. */
export interface ComponentDefinition<T = unknown> extends ComponentDescription, ComponentRules<T> {
  /** Defaults filled in and plain numbers. Never throws, and gives one object for one payload. */
  read(payload: Json | undefined): T;
  /** Reads this component from an entity's components, if it is there. */
  of(components: JsonObject): T | undefined;
  /** The payload that Add Component inserts. */
  create(): Json;
  spell(payload: Json): Json;
  validate(payload: Json): FieldIssue[];
}

/** What `read` gives: `ComponentValue<typeof sprite>`. */
export type ComponentValue<D> = D extends ComponentDefinition<infer T> ? T : never;

/** Makes a component type from its schema and rules, for a `ComponentRegistry`. */
export function defineComponent<F extends Field>(
  source: ComponentDescription<F> & ComponentRules<ValueOf<F>>,
): ComponentDefinition<ValueOf<F>> {
  const { type, schema } = source;
  const values = new WeakMap<JsonObject, ValueOf<F>>();

  function read(payload: Json | undefined): ValueOf<F> {
    if (!isJsonObject(payload)) return readValue(schema, undefined) as ValueOf<F>;
    let value = values.get(payload);
    if (value === undefined) values.set(payload, (value = readValue(schema, payload) as ValueOf<F>));
    return value;
  }

  return {
    ...source,
    read,
    of: (components) => (Object.hasOwn(components, type) ? read(components[type]) : undefined),
    create: () => createValue(schema),
    spell: (payload) => spellValue(schema, payload),
    validate(payload) {
      const issues = validateValue(schema, payload);
      return issues.length === 0 && source.check ? source.check(read(payload)) : issues;
    },
  };
}
