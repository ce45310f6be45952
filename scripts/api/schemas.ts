/** The JSON Schemas of Kiln's files, made from the definitions that read them. */
import { z } from 'zod';
import {
  BUILT_IN_COMPONENTS,
  COMPONENT,
  DECLARATION,
  ENUM,
  f,
  type Field,
  type Fields,
} from '../../core/components';
import { FORMAT_VERSION, type DocumentKind } from '../../core/document';
import { flatLevel, flatWorld } from '../../core/export/flat-format';
import { exportsFile } from '../../core/export/listed';
import { rulesSchema } from '../../core/rules/format';
import { sheetSchema } from '../../core/sheet/read';
import { TILE_MEMBERS } from '../../core/sheet/tiles';
import { tileSetSchema } from '../../core/voxel/tile-set';

type Schema = Record<string, unknown>;

const DRAFT = 'https://json-schema.org/draft/2020-12/schema';
const mapValues = <T>(
  record: Readonly<Record<string, T>>,
  to: (value: T) => Schema,
): Record<string, Schema> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, to(value)]));

function objectSchema(fields: Fields): Schema {
  const required = Object.keys(fields).filter((key) => fields[key].required);
  return {
    type: 'object',
    properties: mapValues(fields, fieldSchema),
    ...(required.length > 0 && { required }),
  };
}

function presentSchema(field: Field): Schema {
  switch (field.kind) {
    case 'number': {
      const type = field.int && !field.lenient ? 'integer' : 'number';
      return { type, minimum: field.min, maximum: field.max, exclusiveMinimum: field.above };
    }
    case 'boolean':
      return { type: 'boolean' };
    case 'text':
    case 'asset':
    case 'entity':
      return { type: 'string' };
    case 'choice':
      return field.open ? { type: 'string', examples: field.options } : { enum: field.options };
    case 'color':
    case 'vector': {
      const size = field.kind === 'color' ? (field.channels ?? 4) : field.size;
      const items = presentSchema(field.kind === 'color' ? f.float() : { ...field, kind: 'number' });
      return { type: 'array', items, minItems: size, maxItems: size };
    }
    case 'list':
      return { type: 'array', items: fieldSchema(field.item) };
    case 'map':
      return { type: 'object', additionalProperties: fieldSchema(field.value) };
    case 'object':
      return { ...objectSchema(field.fields), ...(field.closed && { additionalProperties: false }) };
    case 'union':
      return {
        anyOf: Object.entries(field.variants).map(([name, fields]) =>
          objectSchema({ [field.tag]: f.choice([name], { required: true }), ...fields, ...field.shared }),
        ),
      };
    case 'either':
      return { anyOf: field.forms.map(fieldSchema) };
    case 'json':
      return {};
  }
}

function fieldSchema(field: Field): Schema {
  const present = presentSchema(field);
  const schema = field.nullable ? { anyOf: [present, { type: 'null' }] } : present;
  return { description: field.doc, ...schema, default: field.default };
}

const object = (properties: Record<string, Schema>, ...required: string[]): Schema => ({
  type: 'object',
  properties,
  required,
});
const [text, flag, free] = [{ type: 'string' }, { type: 'boolean' }, { type: 'object' }];
const vector = (size: 3 | 4): Schema => fieldSchema(f.vector(size));

function documentSchema(kind: DocumentKind): Schema {
  const transform = object({ position: vector(3), rotation: vector(4), scale: vector(3), z_locked: flag });
  const content = { name: text, transform_3d: transform, disabled: flag, editor: free };
  const override = object({ ...content, components: { ...free, description: 'A merge patch for each.' } });
  const prefab = object(
    {
      source: text,
      overrides: { ...free, additionalProperties: override },
      removed: { type: 'array', items: text },
    },
    'source',
  );
  const patterns = BUILT_IN_COMPONENTS.all.map(({ type, doc, schema }) => [
    `^${type.replaceAll('.', '\\.')}(#.+)?$`,
    { ...fieldSchema(schema), description: doc },
  ]);
  const components =
    kind === 'scene'
      ? { ...free, patternProperties: Object.fromEntries(patterns) as Schema }
      : { $ref: 'scene.schema.json#/$defs/components' };
  const entity = object(
    { id: text, parent: text, ...content, components: { $ref: '#/$defs/components' }, prefab },
    'id',
  );
  const members = {
    format_version: { const: FORMAT_VERSION[kind] },
    metadata: object({ name: text, editor: free }),
    entities: { type: 'array', items: entity },
  };
  return { ...object(members, 'format_version'), $defs: { components } };
}

function componentsSchema(): Schema {
  const nested = { $ref: '#/$defs/field' };
  const { anyOf } = presentSchema(DECLARATION) as { anyOf: { properties: Schema }[] };
  const component = presentSchema(COMPONENT) as { properties: Schema };
  for (const { properties } of [...anyOf, component]) {
    for (const key of ['item', 'value']) if (key in properties) properties[key] = nested;
    if ('fields' in properties) properties.fields = { ...free, additionalProperties: nested };
  }
  const members = mapValues({ components: component, enums: fieldSchema(ENUM) }, (each) => ({
    ...free,
    additionalProperties: each,
  }));
  return { ...object(members), $defs: { field: { anyOf } } };
}

const fromZod = (schema: z.ZodType): Schema =>
  z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });

/** By file name. */
export function jsonSchemas(): Record<string, Schema> {
  const version = { format_version: z.literal(1) };
  const tiles = z.record(z.string(), z.object(TILE_MEMBERS).partial());
  const words = z.string().optional();
  const all: Record<string, Schema> = {
    level: fromZod(flatLevel),
    world: fromZod(flatWorld),
    scene: documentSchema('scene'),
    prefab: documentSchema('prefab'),
    worldmap: documentSchema('worldmap'),
    sheet: fromZod(sheetSchema.extend({ ...version, editor: z.object({ tiles }).partial().optional() })),
    tileset: fromZod(tileSetSchema.extend(version)),
    rules: fromZod(rulesSchema),
    kiln: fromZod(z.object({ ...version, name: words, description: words, main_scene: words })),
    'kiln.components': componentsSchema(),
    'kiln.exports': fromZod(exportsFile),
  };
  return Object.fromEntries(
    Object.entries(all).map(([name, schema]) => [
      `${name}.schema.json`,
      { $schema: DRAFT, $id: `${name}.schema.json`, ...schema },
    ]),
  );
}
