import { KilnError, toProblem, type Problem } from '../base/problem';
import { parseJson } from '../json/parse';
import { decodeText, encodeText } from '../json/text';
import {
  getKey,
  isJsonArray,
  isJsonObject,
  numberOf,
  setKey,
  type Json,
  type JsonObject,
} from '../json/value';
import type { FileWrite } from '../project';
import { defineComponent, type ComponentDefinition } from './definition';
import { ASSET_KINDS, labelOf, type ChoiceField, type Field, type Fields } from './field';
import { SHAPE_FIELDS } from './field-shapes';
import { readValue } from './read';
import { ComponentRegistry, isComponentKey } from './registry';
import { f, type ValueOf } from './schema';
import { spellValue } from './spell';
import { formatPath, validateValue } from './validate';

/** Where a project declares its own components, from the project's folder. */
export const COMPONENTS_FILE = 'kiln.components.json';

export interface DeclaredComponents {
  readonly registry: ComponentRegistry;
  readonly problems: readonly Problem[];
}

const bound = f.optional(f.float());
const range = {
  int: f.boolean(),
  min: bound,
  max: bound,
  above: bound,
  step: f.optional(f.float({ above: 0 })),
};
const nested = f.json({ required: true });

/** The keys that each kind of declared field takes, described with fields themselves. */
export const DECLARATION = f.union(
  'kind',
  {
    number: { ...range, control: f.choice(['slider', 'angle', 'mask', 'layer', 'seed']), unit: f.text() },
    boolean: {},
    text: { multiline: f.boolean() },
    choice: { options: f.list(f.text(), { required: true }) },
    color: { channels: f.int({ min: 3, max: 4 }) },
    vector: { size: f.int({ required: true, min: 2, max: 4 }), ...range, axes: f.list(f.text()) },
    asset: { asset: f.choice(ASSET_KINDS, { required: true }) },
    entity: {},
    enum: { enum: f.text({ required: true }) },
    point: {},
    path: { closedBy: f.text() },
    polygon: {},
    radius: { min: bound, max: bound },
    rectangle: {},
    list: { item: nested },
    map: { value: nested },
    object: { fields: f.map(nested, { required: true }) },
    json: {},
  },
  {
    label: f.text(),
    doc: f.text(),
    default: f.json(),
    required: f.boolean(),
    nullable: f.boolean(),
    advanced: f.boolean(),
    show: f.boolean(),
  },
);

const look = { icon: f.optional(f.text()), color: f.optional(f.color()) };
export const COMPONENT = f.object(
  { label: f.text(), doc: f.text(), ...look, fields: f.map(nested) },
  { closed: true },
);
export const ENUM = f.list(f.object({ name: f.text({ required: true }), ...look }, { closed: true }));
const MAX_NESTING = 8;

function check(field: Field, value: Json, place: string): void {
  const [issue] = validateValue(field, value);
  if (!issue) return;
  const where = issue.path.length ? `${place}.${formatPath(issue.path)}` : place;
  throw new KilnError('invalid-declaration', `${where} ${issue.message}.`);
}

/** Turns one entry of the file's `enums` into a choice, or throws a KilnError that says what is wrong with it. */
export function declareEnum(name: string, json: Json): ChoiceField {
  const place = `The enum ${name}`;
  check(ENUM, json, place);
  const values = readValue(ENUM, json) as ValueOf<typeof ENUM>;
  const options = values.map((value) => value.name);
  const twice = options.find((option, index) => options.indexOf(option) !== index);
  if (options.length === 0) throw new KilnError('invalid-declaration', `${place} needs at least one value.`);
  if (options.includes(''))
    throw new KilnError('invalid-declaration', `${place} has a value without a name.`);
  if (twice !== undefined) throw new KilnError('invalid-declaration', `${place} has "${twice}" twice.`);
  const looks = Object.fromEntries(values.map(({ name, ...rest }) => [name, rest]));
  return { kind: 'choice', enum: name, options, looks };
}

/** The field that a kind of declaration stands for, where that is not a kind of field. */
function baseOf({ kind, enum: name }: JsonObject, place: string, enums: JsonObject): Field | undefined {
  if (kind !== 'enum') return getKey(SHAPE_FIELDS, kind as string);
  const values = getKey(enums, name as string);
  if (values !== undefined) return declareEnum(name as string, values);
  throw new KilnError(
    'invalid-declaration',
    `${place} names the enum "${name as string}", which is not declared.`,
  );
}

function declaredFields(fields: JsonObject, place: string, depth: number, enums: JsonObject): Fields {
  const result: Record<string, Field> = {};
  for (const key of Object.keys(fields))
    setKey(result, key, declaredField(fields[key], `${place}.${key}`, depth, enums));
  return result;
}

function declaredField(json: Json, place: string, depth: number, enums: JsonObject): Field {
  if (depth > MAX_NESTING)
    throw new KilnError('invalid-declaration', `${place} is nested more than ${MAX_NESTING} deep.`);
  check(DECLARATION, json, place);
  const source = json as JsonObject;
  const allowed = { kind: nested, ...DECLARATION.variants[source.kind as string], ...DECLARATION.shared };
  const built: Record<string, unknown> = { kind: source.kind, ...baseOf(source, place, enums) };
  for (const key of Object.keys(source)) {
    if (!getKey(allowed, key))
      throw new KilnError('invalid-declaration', `${place} has the unknown key "${key}".`);
    const value = source[key];
    if (key === 'item' || key === 'value')
      built[key] = declaredField(value, `${place}.${key}`, depth + 1, enums);
    else if (key === 'fields') built[key] = declaredFields(value as JsonObject, place, depth + 1, enums);
    else if (value !== null && key !== 'kind') built[key] = numberOf(value) ?? value;
  }
  if (isJsonArray(built.options) && built.options.length === 0) {
    throw new KilnError('invalid-declaration', `${place} needs at least one option.`);
  }
  if (typeof built.min === 'number' && typeof built.max === 'number' && built.min > built.max) {
    throw new KilnError('invalid-declaration', `${place} has a min above its max.`);
  }
  const field = { ...built, ...(source.kind === 'object' && { explicit: true }) } as unknown as Field;
  if (field.default !== undefined) check(field, spellValue(field, field.default), `${place}.default`);
  return field;
}

/** Turns one entry of the file into a definition, or throws a KilnError that says what is wrong with it. */
export function declareComponent(type: string, json: Json, enums: JsonObject = {}): ComponentDefinition {
  if (!isComponentKey(type) || type.includes('#')) {
    throw new KilnError(
      'invalid-declaration',
      `"${type}" is not a type name. Use one like game.enemy, without spaces or #.`,
    );
  }
  if (/^(sindri|kiln)\./.test(type)) {
    throw new KilnError(
      'invalid-declaration',
      `${type}: names that start with sindri. or kiln. are reserved.`,
    );
  }
  check(COMPONENT, json, type);
  const { label, doc, icon, color, fields } = readValue(COMPONENT, json) as ValueOf<typeof COMPONENT>;
  // The game that reads the scene does not know these defaults, so a new payload spells them out.
  const schema = f.object(declaredFields(fields, type, 1, enums), { explicit: true });
  const name = label || labelOf(type.slice(type.lastIndexOf('.') + 1));
  return defineComponent({ type, label: name, category: 'Project', doc, icon, color, schema });
}

/** The file's `components` object, or its `enums`. Throws a KilnError if the file has another shape. */
export function parseDeclarations(
  content: Uint8Array | string,
  section: 'components' | 'enums' = 'components',
): JsonObject {
  const root = parseJson(content);
  const [components, enums] = isJsonObject(root) ? [root.components ?? {}, root.enums ?? {}] : [];
  if (isJsonObject(components) && isJsonObject(enums)) return { components, enums }[section];
  if (isJsonObject(components))
    throw new KilnError(
      'invalid-declaration',
      'The enums must be written {"enums": {"Name": [{"name": "first"}]}}.',
    );
  throw new KilnError(
    'invalid-declaration',
    'The file must hold {"components": {"type.name": {"fields": {…}}}}.',
  );
}

/** The file with other sections. Not by the canonical writer, which sorts keys: the inspector shows fields in order. */
export function declarationsFile(text: string, sections: JsonObject): FileWrite {
  const root = { ...(parseJson(text) as JsonObject), ...sections };
  return { path: COMPONENTS_FILE, content: [encodeText(`${JSON.stringify(root, null, 2)}\n`)] };
}

/** The registry for a project, given its components file if it has one. A faulty declaration is left out and reported. */
export function readDeclaredComponents(content: Uint8Array | string | undefined): DeclaredComponents {
  const problems: Problem[] = [];
  const definitions: ComponentDefinition[] = [];
  const guard = (action: () => void, line?: () => number): void => {
    try {
      action();
    } catch (error) {
      problems.push(toProblem(error, { file: COMPONENTS_FILE, line: line?.() }));
    }
  };
  guard(() => {
    if (content === undefined) return;
    const text = typeof content === 'string' ? content : decodeText(content);
    const enums = parseDeclarations(text, 'enums');
    const lineOf = (name: string) => (): number =>
      text.slice(0, Math.max(0, text.indexOf(JSON.stringify(name)))).split('\n').length;
    for (const [name, json] of Object.entries(enums)) guard(() => declareEnum(name, json), lineOf(name));
    for (const [type, json] of Object.entries(parseDeclarations(text)))
      guard(() => definitions.push(declareComponent(type, json, enums)), lineOf(type));
  });
  return { registry: new ComponentRegistry(definitions), problems };
}
