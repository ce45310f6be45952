/**
 * The walk over one entity's payloads: it goes where the components' schemas say that a string names something.
 * `core/content/mentions.ts` takes it through whole files.
 */
import { isGeneratedId } from '../base/ids';
import {
  getPath,
  isJsonArray,
  isJsonObject,
  setKey,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../json/value';
import { isBuiltInAsset, type FileIndex } from '../project';
import { childField, formOf, type AssetKind, type ChoiceField, type Field } from './field';
import { kilnTilemap, sprite, tilemap, tilemapCollider, uiImage } from './definitions';
import { componentType, type ComponentRegistry } from './registry';
import { parseRoomReference } from './room-reference';
import { mayNameTiledObject, TILED_PROPERTIES, tiledSchemaOf } from './tiled-references';

/** A string in a payload that names something else. Empty strings and `procedural:`/`builtin:` assets do not. */
export interface Reference {
  /**
   * A `loose` string is in free JSON or an unknown field, where it may or may not name something.
   * A `frame` is a bare name in the sheet of `imageOfFrames`. A `field` is a key in a declared object, and an
   * `option` a value of a project's enum.
   */
  readonly kind: 'asset' | 'entity' | 'loose' | 'frame' | 'field' | 'option';
  readonly asset?: AssetKind;
  /** As written: a texture may end in `#frame`, and a scene in `#entity`. */
  readonly value: string;
  readonly component: string;
  readonly path: JsonPath;
  /** It is the key of the member at `path`, not its value. */
  readonly isKey?: true;
  /** The field of an `option`. */
  readonly choice?: ChoiceField;
}

/** Gives the new string, or undefined to keep the old one. */
export type Rewriter = (reference: Reference) => string | undefined;

export interface WalkOptions {
  /** Also visit loose strings. */
  readonly loose?: boolean;
  /** Also visit bare frame names. */
  readonly frames?: boolean;
  /** With `loose`, also visit the keys of the fields that the project declares, and the values of its enums. */
  readonly fields?: boolean;
}

const referring = new WeakMap<Field, boolean>();

function innerFields(field: Field): Field[] {
  if (field.kind === 'list') return [field.item];
  if (field.kind === 'map') return [field.value];
  if (field.kind === 'either') return [...field.forms];
  if (field.kind === 'object') return Object.values(field.fields);
  if (field.kind !== 'union') return [];
  return [field.shared ?? {}, ...Object.values(field.variants)].flatMap((fields) => Object.values(fields));
}

function namesFrame(field: Field): boolean {
  return (field.kind === 'text' || field.kind === 'map') && field.suggest === 'frames';
}

function canRefer(field: Field): boolean {
  let answer = referring.get(field);
  if (answer === undefined) {
    const direct =
      field.kind === 'asset' ||
      field.kind === 'entity' ||
      namesFrame(field) ||
      (field.kind === 'map' && !!field.keyAsset);
    referring.set(field, (answer = direct || innerFields(field).some(canRefer)));
  }
  return answer;
}

class Walk {
  private readonly path: (string | number)[] = [];

  constructor(
    private readonly component: string,
    private readonly rewrite: Rewriter,
    private readonly options: WalkOptions,
  ) {}

  value(described: Field, value: Json): Json {
    if (typeof value !== 'string' && (typeof value !== 'object' || value === null)) return value;
    const field = formOf(described, value);
    if (this.options.loose ? field.kind === 'list' && field.bulk && !canRefer(field) : !canRefer(field))
      return value;
    if (typeof value === 'string') {
      if (field.kind === 'asset') return this.name('asset', value, field.asset);
      // To all that follows files, an entity of another scene is that scene with a `#` after it.
      if (field.kind === 'entity')
        return parseRoomReference(value) ? this.name('asset', value, 'scene') : this.name('entity', value);
      if (this.options.frames && namesFrame(field)) return this.name('frame', value);
      if (this.options.fields && field.kind === 'choice' && field.enum) return this.option(field, value);
      return field.kind === 'json' ? this.name('loose', value) : value;
    }
    if (isJsonObject(value)) return this.members(field, value);
    if (!isJsonArray(value)) return value;
    const item = childField(field, value, 0);
    let copy: Json[] | undefined;
    for (let index = 0; index < value.length; index++) {
      this.path.push(index);
      const next = this.value(item, value[index]);
      this.path.pop();
      if (next !== value[index]) (copy ??= value.slice())[index] = next;
    }
    return copy ?? value;
  }

  private members(field: Field, object: JsonObject): JsonObject {
    let changes: (readonly [key: string, name: string, value: Json])[] | undefined;
    for (const key of Object.keys(object)) {
      this.path.push(key);
      // An override patches a list with {"$items": {index: change}}.
      const patchesItems = field.kind === 'list' && key === '$items';
      const child: Field = patchesItems ? { kind: 'map', value: field.item } : childField(field, object, key);
      const next = this.value(child, object[key]);
      const name = this.key(field, key);
      this.path.pop();
      if (next !== object[key] || name !== key) (changes ??= []).push([key, name, next]);
    }
    if (!changes) return object;
    const copy = { ...object };
    // The old keys go first, since one of them may be another's new name.
    for (const [key, name] of changes) if (name !== key) delete copy[key];
    for (const [, name, value] of changes) setKey(copy, name, value);
    return copy;
  }

  private key(field: Field, key: string): string {
    if (field.kind === 'map' && field.keyAsset) return this.name('asset', key, field.keyAsset, true);
    if (this.options.frames && namesFrame(field)) return this.name('frame', key, undefined, true);
    return this.options.fields && field.kind === 'object' ? this.name('field', key, undefined, true) : key;
  }

  private option(choice: ChoiceField, value: string): string {
    return (
      this.rewrite({ kind: 'option', value, component: this.component, path: [...this.path], choice }) ??
      value
    );
  }

  private name(kind: Reference['kind'], value: string, asset?: AssetKind, isKey?: true): string {
    if (value === '' || (kind !== 'entity' && isBuiltInAsset(value))) return value;
    const { component, path } = this;
    return this.rewrite({ kind, asset, value, component, path: [...path], isKey }) ?? value;
  }
}

/**
 * Rewrites the references in an entity's components, or in an override's component patches.
 * Whatever does not change keeps its identity, `components` included.
 */
export function rewriteReferences(
  registry: ComponentRegistry,
  components: JsonObject,
  rewrite: Rewriter,
  options: WalkOptions = {},
): JsonObject {
  let copy: Record<string, Json> | undefined;
  for (const key of Object.keys(components)) {
    const builtIn = options.fields && registry.get(key)?.category !== 'Project';
    const next = new Walk(key, rewrite, builtIn ? { ...options, fields: false } : options).value(
      key === TILED_PROPERTIES && !registry.get(key) ? tiledSchemaOf(components) : registry.schemaOf(key),
      components[key],
    );
    if (next !== components[key]) setKey((copy ??= { ...components }), key, next);
  }
  return copy ?? components;
}

export function listReferences(
  registry: ComponentRegistry,
  components: JsonObject,
  options?: WalkOptions,
): Reference[] {
  const references: Reference[] = [];
  rewriteReferences(registry, components, (reference) => void references.push(reference), options);
  return references;
}

/** The image in whose sheet the bare frame names of the component at `key` are looked up, as the entity names it. */
export function imageOfFrames(key: string, components: JsonObject): string | undefined {
  const type = componentType(key);
  const owners = [tilemap, kilnTilemap, tilemapCollider].some((one) => one.type === type)
    ? [tilemap]
    : [sprite, uiImage, tilemap];
  return [key.slice(type.length), '']
    .flatMap((part) => owners.map((owner) => getPath(components, [owner.type + part, 'texture'])))
    .find((texture) => typeof texture === 'string');
}

const NAMES_AN_ENTITY = /(target|entity|entities|ref|parent|owner|follow|link|partner|[^a-z]id|^id)s?$/i;

/** Whether a string should follow an entity that gets a new id. A kind that is merely called "coin" should not. */
export function meansEntity({ kind, value, component, path }: Reference): boolean {
  if (kind !== 'loose') return kind === 'entity';
  if (mayNameTiledObject(component, value)) return true;
  const key = path.findLast((step) => typeof step === 'string') ?? '';
  return isGeneratedId(value.split('/')[0]) || NAMES_AN_ENTITY.test(key.replace(/Id(s?)$/, '_id$1'));
}

/** How the document at `to` names the asset that the one at `from` means. A spelling that still works is kept. */
export function respellAsset(index: FileIndex, reference: string, from: string, to: string): string {
  const file = index.resolveTexture(reference, from);
  if (!file || index.resolveTexture(reference, to)?.path === file.path) return reference;
  return index.referenceTo(file.path, to) + (file.frame === undefined ? '' : `#${file.frame}`);
}
