import { getKey, isJsonObject, numberOf, type Json } from '../json/value';

export const ASSET_KINDS = [
  'texture',
  'prefab',
  'script',
  'font',
  'model',
  'tileset',
  'audio',
  'scene',
  'any',
] as const;
/** A `texture` may name a frame of its sheet, as `image.png#frame`. */
export type AssetKind = (typeof ASSET_KINDS)[number];

export const FIELD_SHAPES = ['point', 'path', 'polygon', 'radius', 'rectangle'] as const;
export type FieldShape = (typeof FIELD_SHAPES)[number];

/** How a declared component, or a value of an enum, is told apart at a glance. */
export interface Look {
  /** The name of one of the editor's icons, or an image of the project, as `items.png#key`. */
  readonly icon?: string;
  readonly color?: readonly number[];
}

export interface FieldOptions {
  /** Shown instead of the key. */
  readonly label?: string;
  readonly doc?: string;
  /** What an absent field means. */
  readonly default?: Json;
  /** What a new component starts with, where that is not the default. */
  readonly initial?: Json;
  readonly required?: boolean;
  readonly nullable?: boolean;
  /** An absent field means nothing at all, rather than a default. */
  readonly optional?: boolean;
  /** The inspector keeps it under "More" until it is set. */
  readonly advanced?: boolean;
  /** The value is a place round its entity, which the viewport draws: see `field-shapes.ts`. */
  readonly shape?: FieldShape;
  /** Of a path: the toggle beside it that, when on, joins its ends. */
  readonly closedBy?: string;
  /** The viewport shows the value under its entity. */
  readonly show?: boolean;
  /** The inspector shows it only while a sibling has one of these values. */
  readonly when?: { readonly field: string; readonly is: readonly Json[] };
}

export interface NumberRange {
  /** Spelt without `.0`. Other numbers are spelt as floats. */
  readonly int?: boolean;
  /** With `int`, where the format does not say that it is one: a float is valid too. */
  readonly lenient?: boolean;
  readonly min?: number;
  readonly max?: number;
  /** An exclusive lower bound. */
  readonly above?: number;
  /** How far one arrow key or one notch of scrubbing goes. */
  readonly step?: number;
}

export interface NumberField extends FieldOptions, NumberRange {
  readonly kind: 'number';
  /** An `angle` is stored in radians and shown in degrees. A `mask` holds 32 physics layers. */
  readonly control?: 'slider' | 'angle' | 'mask' | 'layer' | 'seed';
  readonly unit?: string;
}

export interface BooleanField extends FieldOptions {
  readonly kind: 'boolean';
}

export interface TextField extends FieldOptions {
  readonly kind: 'text';
  readonly multiline?: boolean;
  /** Names to offer: the frames of the entity's sheet, its animation clips or the blocks of its tile set. */
  readonly suggest?: 'frames' | 'clips' | 'blocks';
}

export interface ChoiceField extends FieldOptions {
  readonly kind: 'choice';
  readonly options: readonly string[];
  /** The list is not known to be complete, so other strings are valid too. */
  readonly open?: boolean;
  /** The project's enum that the options come from. */
  readonly enum?: string;
  /** By option. */
  readonly looks?: Readonly<Record<string, Look>>;
}

export interface ColorField extends FieldOptions {
  readonly kind: 'color';
  /** 4 unless given. */
  readonly channels?: 3 | 4;
}

export interface VectorField extends FieldOptions, NumberRange {
  readonly kind: 'vector';
  readonly size: number;
  /** X, Y, Z and W unless given. */
  readonly axes?: readonly string[];
}

export interface AssetField extends FieldOptions {
  readonly kind: 'asset';
  readonly asset: AssetKind;
}

export interface EntityField extends FieldOptions {
  readonly kind: 'entity';
}

export interface ListField extends FieldOptions {
  readonly kind: 'list';
  readonly item: Field;
  /** What the inspector calls the first items, instead of their numbers. */
  readonly itemLabels?: readonly string[];
  /** Other data refers to the items by index, so the inspector neither removes nor moves them. */
  readonly indexed?: boolean;
  /** May be huge, and has a tool of its own: the inspector only summarises it. */
  readonly bulk?: boolean;
  /** Holds only integers, texts and nulls, so `read` hands it on without a copy. */
  readonly verbatim?: boolean;
}

export interface MapField extends FieldOptions {
  readonly kind: 'map';
  readonly value: Field;
  /** What the keys are, when they name assets. */
  readonly keyAsset?: AssetKind;
  /** The keys are frames of the entity's sheet. */
  readonly suggest?: 'frames';
  /** Other data refers to the entries by key, so the inspector neither adds, renames nor removes them. */
  readonly indexed?: boolean;
  /** Has a tool of its own: the inspector only summarises it. */
  readonly bulk?: boolean;
}

export type Fields = Readonly<Record<string, Field>>;

export interface ObjectField extends FieldOptions {
  readonly kind: 'object';
  readonly fields: Fields;
  /** Unknown keys are reported. They are kept all the same. */
  readonly closed?: boolean;
  /** A new value spells out every default. */
  readonly explicit?: boolean;
}

/** An object whose `tag` member chooses which further fields it has. */
export interface UnionField extends FieldOptions {
  readonly kind: 'union';
  readonly tag: string;
  readonly variants: Readonly<Record<string, Fields>>;
  readonly shared?: Fields;
}

/** One of several forms, told apart by their shape. */
export interface EitherField extends FieldOptions {
  readonly kind: 'either';
  readonly forms: readonly Field[];
}

/** Free JSON. */
export interface JsonField extends FieldOptions {
  readonly kind: 'json';
}

/** Describes a value as plain data, so it can cross to another process or come from a project's file. */
export type Field =
  | NumberField
  | BooleanField
  | TextField
  | ChoiceField
  | ColorField
  | VectorField
  | AssetField
  | EntityField
  | ListField
  | MapField
  | ObjectField
  | UnionField
  | EitherField
  | JsonField;

export const FREE_JSON: JsonField = { kind: 'json' };

/** Of two object forms, the one that names more of the value's keys fits better. */
function fit(form: Field, value: Json | undefined): number {
  if (form.kind === 'number') return Number(numberOf(value) !== undefined);
  if (form.kind !== 'object') return Number(typeof value === 'string');
  if (!isJsonObject(value)) return 0;
  const keys = Object.keys(form.fields);
  const present = keys.filter((key) => Object.hasOwn(value, key)).length;
  return present === keys.length ? Infinity : present;
}

/** The form that `value` takes, or else the first. Any other field is its own only form. */
export function formOf(field: Field, value: Json | undefined): Exclude<Field, EitherField> {
  if (field.kind !== 'either') return field;
  return formOf(
    field.forms.reduce((best, form) => (fit(form, value) > fit(best, value) ? form : best)),
    value,
  );
}

const variantMembers = new WeakMap<UnionField, Map<string | undefined, Fields>>();

/** The members that `value` can have. For a union: the tag, the chosen variant's fields and the shared ones. */
export function membersOf(field: ObjectField | UnionField, value: Json | undefined): Fields {
  if (field.kind === 'object') return field.fields;
  let members = variantMembers.get(field);
  if (!members) {
    const options = Object.keys(field.variants);
    const tag: Fields = { [field.tag]: { kind: 'choice', options, required: true } };
    members = new Map(options.map((name) => [name, { ...tag, ...field.variants[name], ...field.shared }]));
    members.set(undefined, { ...tag, ...field.shared });
    variantMembers.set(field, members);
  }
  const chosen = isJsonObject(value) ? getKey(value, field.tag) : undefined;
  return members.get(typeof chosen === 'string' && members.has(chosen) ? chosen : undefined)!;
}

/** The field of one member or item of `value`. Whatever is not described is free JSON. */
export function childField(parent: Field, value: Json | undefined, step: string | number): Field {
  const field = formOf(parent, value);
  switch (field.kind) {
    case 'object':
    case 'union':
      return getKey(membersOf(field, value), String(step)) ?? FREE_JSON;
    case 'list':
      return field.item;
    case 'map':
      return field.value;
    case 'vector':
      return {
        kind: 'number',
        required: true,
        int: field.int,
        lenient: field.lenient,
        min: field.min,
        max: field.max,
        above: field.above,
        step: field.step,
      };
    case 'color':
      return { kind: 'number', required: true };
    default:
      return FREE_JSON;
  }
}

/** `seconds_per_frame` and `secondsPerFrame` become "Seconds per frame". */
export function labelOf(key: string, field?: Field): string {
  if (field?.label !== undefined) return field.label;
  const words = key.replace(/([a-z\d])([A-Z])/g, (_, a: string, b: string) => `${a} ${b.toLowerCase()}`);
  const spaced = words.replaceAll('_', ' ').trim() || key;
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
