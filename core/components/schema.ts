import type { Json } from '../json/value';
import type {
  AssetField,
  AssetKind,
  BooleanField,
  ChoiceField,
  ColorField,
  EitherField,
  EntityField,
  Field,
  FieldOptions,
  Fields,
  JsonField,
  ListField,
  MapField,
  NumberField,
  ObjectField,
  TextField,
  UnionField,
  VectorField,
} from './field';

declare const valueType: unique symbol;

/** A field that also tells the compiler what `read` gives for it. */
export type Typed<F extends Field, T> = F & { readonly [valueType]?: { value: T } };
export type ValueOf<F> = F extends { readonly [valueType]?: { value: infer T } } ? T : never;
export type Rgb = readonly [r: number, g: number, b: number];
export type Rgba = readonly [r: number, g: number, b: number, a: number];

type Values<M> = { readonly [K in keyof M]: ValueOf<M[K]> };
type Variant<Tag extends string, V, S> = {
  [Name in keyof V]: { readonly [K in Tag]: Name } & Values<V[Name]> & Values<S>;
}[keyof V];
type Tuple<N, Items extends readonly number[] = []> = Items['length'] extends N
  ? Readonly<Items>
  : Tuple<N, [...Items, number]>;
type Options<F extends Field, Given extends string = never> = Omit<F, 'kind' | Given>;

/** Short, typed ways to write fields. Each returns plain data. */
export const f = {
  float: (options?: Options<NumberField>): Typed<NumberField, number> => ({ kind: 'number', ...options }),
  int: (options?: Options<NumberField>): Typed<NumberField, number> => ({
    kind: 'number',
    int: true,
    ...options,
  }),
  /** A float from 0 to 1, shown as a slider. */
  fraction: (options?: Options<NumberField>): Typed<NumberField, number> =>
    f.float({ min: 0, max: 1, step: 0.01, control: 'slider', ...options }),
  boolean: (options?: Options<BooleanField>): Typed<BooleanField, boolean> => ({
    kind: 'boolean',
    ...options,
  }),
  text: (options?: Options<TextField>): Typed<TextField, string> => ({ kind: 'text', ...options }),
  /** The first option is the default. */
  choice: <const T extends string>(
    options: readonly T[],
    rest?: Options<ChoiceField, 'options'>,
  ): Typed<ChoiceField, T> => ({ kind: 'choice', options, ...rest }),
  /** White unless it has another default. */
  color: (options?: Options<ColorField>): Typed<ColorField, Rgba> => ({ kind: 'color', ...options }),
  rgb: (options?: Options<ColorField>): Typed<ColorField, Rgb> => ({
    kind: 'color',
    channels: 3,
    ...options,
  }),
  vector: <N extends 2 | 3 | 4>(
    size: N,
    options?: Options<VectorField, 'size'>,
  ): Typed<VectorField, Tuple<N>> => ({
    kind: 'vector',
    size,
    ...options,
  }),
  asset: (asset: AssetKind, options?: Options<AssetField, 'asset'>): Typed<AssetField, string> => ({
    kind: 'asset',
    asset,
    ...options,
  }),
  entity: (options?: Options<EntityField>): Typed<EntityField, string> => ({ kind: 'entity', ...options }),
  list: <I extends Field>(
    item: I,
    options?: Options<ListField, 'item'>,
  ): Typed<ListField, readonly ValueOf<I>[]> => ({
    kind: 'list',
    item,
    ...options,
  }),
  map: <V extends Field>(
    value: V,
    options?: Options<MapField, 'value'>,
  ): Typed<MapField, Readonly<Record<string, ValueOf<V>>>> => ({ kind: 'map', value, ...options }),
  object: <M extends Fields>(
    fields: M,
    options?: Options<ObjectField, 'fields'>,
  ): Typed<ObjectField, Values<M>> => ({
    kind: 'object',
    fields,
    ...options,
  }),
  union: <const Tag extends string, V extends Readonly<Record<string, Fields>>, S extends Fields>(
    tag: Tag,
    variants: V,
    shared: S,
    options?: FieldOptions,
  ): Typed<UnionField, Variant<Tag, V, S>> => ({ kind: 'union', tag, variants, shared, ...options }),
  either: <const Forms extends readonly Field[]>(
    forms: Forms,
    options?: FieldOptions,
  ): Typed<EitherField, ValueOf<Forms[number]>> => ({ kind: 'either', forms, ...options }),
  json: (options?: FieldOptions): Typed<JsonField, Json> => ({ kind: 'json', ...options }),
  /** May be null, which is also what absent means. */
  nullable: <F extends Field>(field: F): Typed<Field, ValueOf<F> | null> => ({
    ...(field as Field),
    nullable: true,
  }),
  /** Reads as undefined when absent. */
  optional: <F extends Field>(field: F): Typed<Field, ValueOf<F> | undefined> => ({
    ...(field as Field),
    optional: true,
    nullable: true,
  }),
};
