/** A declaration while it is being edited: its fields as a list, so that they can be renamed and moved. */
import { ASSET_KINDS, declareComponent, f, type Field, type Fields } from '../../../../core/components';
import { isJsonArray, isJsonObject, numberOf, type Json, type JsonObject } from '../../../../core/json/value';
import { isFloat } from '../../../shell/fields/values';

export interface DraftField {
  readonly key: number;
  readonly name: string;
  /** The name that the file has for it, under which entities hold its values. */
  readonly was?: string;
  /** As the file holds it. */
  readonly declaration: JsonObject;
}

const list = (item: JsonObject): JsonObject => ({ kind: 'list', item });

/** The types that the dialog offers. The file can declare more, such as nested objects. */
export const FIELD_TYPES: ReadonlyMap<string, JsonObject> = new Map<string, JsonObject>([
  ['Number', { kind: 'number' }],
  ['Whole number', { kind: 'number', int: true }],
  ['Slider', { kind: 'number', control: 'slider', min: 0, max: 1 }],
  ['Angle', { kind: 'number', control: 'angle' }],
  ['Toggle', { kind: 'boolean' }],
  ['Text', { kind: 'text' }],
  ['Choice', { kind: 'choice', options: ['first', 'second'] }],
  ['Enum', { kind: 'enum' }],
  ['Colour', { kind: 'color' }],
  ['2D vector', { kind: 'vector', size: 2 }],
  ['3D vector', { kind: 'vector', size: 3 }],
  // To the left, clear of the move gizmo.
  ['Point', { kind: 'point', default: [-2, 1] }],
  [
    'Path',
    {
      kind: 'path',
      default: [
        [-1, 0],
        [-4, 0],
      ],
    },
  ],
  [
    'Polygon',
    {
      kind: 'polygon',
      default: [
        [-1, -1],
        [1, -1],
        [0, 1],
      ],
    },
  ],
  ['Radius', { kind: 'radius' }],
  ['Rectangle', { kind: 'rectangle' }],
  ['Entity', { kind: 'entity' }],
  ['Scene', { kind: 'asset', asset: 'scene' }],
  ['Sound', { kind: 'asset', asset: 'audio' }],
  ['Asset', { kind: 'asset', asset: 'prefab' }],
  ['List of numbers', list({ kind: 'number' })],
  ['List of texts', list({ kind: 'text' })],
  ['List of points', list({ kind: 'vector', size: 2 })],
  ['List of entities', list({ kind: 'entity' })],
  ['Free data', { kind: 'json' }],
]);

function signature({ kind, int, control, size, item, asset }: JsonObject): string {
  const file = (asset === 'scene' || asset === 'audio') && asset;
  return [kind, control ?? int, size, file, isJsonObject(item) && signature(item)].join();
}

export function typeNameOf(declaration: JsonObject): string | undefined {
  return [...FIELD_TYPES].find(([, type]) => signature(type) === signature(declaration))?.[0];
}

/** The field that a declaration describes, or undefined while it is faulty. */
function describedBy(declaration: JsonObject, enums: JsonObject): Field | undefined {
  const { default: _, ...rest } = declaration;
  try {
    const { schema } = declareComponent('draft', { fields: { field: rest } }, enums);
    return schema.kind === 'object' ? schema.fields.field : undefined;
  } catch {
    return undefined;
  }
}

/** The controls for the settings of one declared field. */
export function settingsOf(declaration: JsonObject, enums: JsonObject = {}): Fields {
  const field = describedBy(declaration, enums);
  const bound = f.optional(f.float());
  return {
    ...(declaration.kind === 'choice' && {
      options: f.list(f.text({ initial: 'option' }), { required: true }),
    }),
    ...(declaration.kind === 'enum' && {
      enum: f.choice(Object.keys(enums), { required: true, doc: 'One of those under Enums.' }),
    }),
    ...(declaration.kind === 'asset' && {
      asset: f.choice(ASSET_KINDS, { required: true, label: 'Kind of file' }),
    }),
    ...(field &&
      field.kind !== 'entity' && {
        default: { ...field, label: 'Default', doc: undefined, required: false, advanced: false },
      }),
    ...(declaration.kind === 'number' && { min: bound, max: bound }),
    ...(declaration.kind === 'path' && {
      closedBy: f.text({
        doc: 'The name of a toggle of this component. While that is on, the path is drawn as a loop.',
      }),
    }),
    ...(!field?.shape && {
      show: f.boolean({ label: 'In viewport', doc: 'Prints the value under the entity.' }),
    }),
    doc: f.text({ label: 'Description' }),
  };
}

function guess(value: Json): JsonObject {
  if (numberOf(value) !== undefined)
    return isFloat(value) ? { kind: 'number' } : { kind: 'number', int: true };
  if (typeof value === 'boolean') return { kind: 'boolean' };
  if (typeof value === 'string') return { kind: 'text' };
  const isVector =
    isJsonArray(value) &&
    [2, 3].includes(value.length) &&
    value.every((item) => numberOf(item) !== undefined);
  return isVector ? { kind: 'vector', size: value.length } : { kind: 'json' };
}

let lastKey = 0;

export function draftField(name: string, declaration: Json): DraftField {
  return { key: ++lastKey, name, declaration: isJsonObject(declaration) ? declaration : { kind: 'json' } };
}

export function guessFields(sample: Json | undefined): DraftField[] {
  return Object.entries(isJsonObject(sample) ? sample : {}).map(([name, value]) =>
    draftField(name, guess(value)),
  );
}
