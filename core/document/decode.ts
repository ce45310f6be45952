import { limitError, LIMITS } from '../base/limits';
import {
  EMPTY_OBJECT,
  isEmptyObject,
  isJsonArray,
  isJsonObject,
  numberOf,
  setKey,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../json/value';
import { compareUtf8 } from '../json/text';
import { IDENTITY, type Transform3D } from '../math/transform';
import { describeValue, Fault, quote } from './fault';
import { KNOWN_KEYS } from './keys';
import type { DocumentKind, EntityDocument, EntityOverride, PrefabReference, SceneDocument } from './types';

type Draft<T> = { -readonly [Key in keyof T]: T[Key] };
/** Members that are absent read as undefined. */
type Members = Readonly<Record<string, Json | undefined>>;

const HERE: JsonPath = [];
const TRANSFORM: JsonPath = ['transform_3d'];
const PREFAB: JsonPath = ['prefab'];
const MAX_WARNINGS = 100;

/** Turns the JSON of the newest version into a document, one entity at a time, checking each type. */
export class DocumentDecoder {
  readonly entities: EntityDocument[] = [];
  readonly warnings: Fault[] = [];
  private readonly reportedKeys = new Set<string>();
  /** Paths are relative to the entity while one is being decoded. */
  private current: Members | undefined = undefined;

  add(entity: EntityDocument): void {
    this.checkRoom();
    this.entities.push(entity);
  }

  /** `transform` is the entity's, if it has been decoded already. */
  addEntity(json: Json, transform?: Transform3D): void {
    this.checkRoom();
    if (!isJsonObject(json)) {
      const message = `An entity must be an object, but this is ${describeValue(json)}.`;
      throw new Fault('wrong-type', message, ['entities', this.entities.length]);
    }
    this.current = json;
    this.entities.push(this.entity(json, transform));
    this.current = undefined;
  }

  /** Adds the entities that `root` still lists, and decodes the rest of it. */
  finish(root: JsonObject, kind: DocumentKind): SceneDocument {
    const { entities = [] }: Members = root;
    if (!isJsonArray(entities)) throw this.wrongType(entities, 'a list', ['entities']);
    for (const entity of entities) this.addEntity(entity);
    const raw = this.map(root.metadata, HERE, 'metadata');
    const at = ['metadata'];
    const metadata = withoutUndefined({
      name: this.optionalString(raw.name, at, 'name'),
      editor: this.map(raw.editor, at, 'editor'),
      extra: this.unknownKeys(raw, KNOWN_KEYS.metadata, at),
    });
    const extra = this.unknownKeys(root, KNOWN_KEYS.document, HERE);
    return withoutUndefined({ kind, metadata, entities: this.entities, extra });
  }

  private checkRoom(): void {
    if (this.entities.length >= LIMITS.entities)
      throw new Fault('limit', limitError('entities').message, ['entities']);
  }

  private entity(raw: JsonObject, transform: Transform3D | undefined): EntityDocument {
    const { id } = raw;
    if (typeof id !== 'string') throw this.wrongType(id, 'a string', ['id']);
    const entity: Draft<EntityDocument> = {
      id,
      name: this.optionalString(raw.name, HERE, 'name'),
      parent: this.optionalString(raw.parent, HERE, 'parent'),
      transform: transform ?? this.transform(raw.transform_3d, TRANSFORM),
      components: this.map(raw.components, HERE, 'components'),
      disabled: this.flag(raw.disabled, HERE, 'disabled'),
      editor: this.map(raw.editor, HERE, 'editor'),
    };
    const { order }: Members = entity.editor;
    if (order != null && !Number.isInteger(numberOf(order))) {
      const predicate = `must be an integer, but it is ${describeValue(order)}; the entity sorts as if it had none`;
      this.warn('wrong-type', predicate, ['editor', 'order']);
    }
    if (raw.prefab != null) entity.prefab = this.prefab(raw.prefab);
    const extra = this.unknownKeys(raw, KNOWN_KEYS.entity, HERE);
    if (extra) entity.extra = extra;
    return entity;
  }

  private transform(raw: Json | undefined, at: JsonPath): Transform3D | undefined {
    if (raw == null) return undefined;
    if (!isJsonObject(raw)) throw this.wrongType(raw, 'an object', at);
    const transform: Draft<Transform3D> = {
      position: this.vector(raw.position, IDENTITY.position, at, 'position'),
      rotation: this.vector(raw.rotation, IDENTITY.rotation, at, 'rotation'),
      scale: this.vector(raw.scale, IDENTITY.scale, at, 'scale'),
    };
    if (this.flag(raw.z_locked, at, 'z_locked')) transform.zLocked = true;
    const extra = this.unknownKeys(raw, KNOWN_KEYS.transform, at);
    if (extra) transform.extra = extra;
    return transform;
  }

  private vector<V extends readonly number[]>(
    raw: Json | undefined,
    identity: V,
    at: JsonPath,
    key: string,
  ): V {
    if (raw === undefined) return identity;
    if (!isJsonArray(raw) || raw.length !== identity.length) {
      throw this.wrongType(raw, `a list of ${identity.length} numbers`, [...at, key]);
    }
    const x = this.float32(raw[0], at, key, 0);
    const y = this.float32(raw[1], at, key, 1);
    const z = this.float32(raw[2], at, key, 2);
    const vector: readonly number[] =
      raw.length === 3 ? [x, y, z] : [x, y, z, this.float32(raw[3], at, key, 3)];
    for (let axis = 0; axis < vector.length; axis++) {
      if (!Object.is(vector[axis], identity[axis])) return vector as V;
    }
    return identity;
  }

  private float32(raw: Json, at: JsonPath, key: string, axis: number): number {
    const value = Math.fround(typeof raw === 'number' ? raw : this.number(raw, [...at, key, axis]));
    if (Number.isFinite(value)) return value;
    throw this.fault('not-finite', 'is too large for a 32-bit float', [...at, key, axis]);
  }

  private number(raw: Json, path: JsonPath): number {
    const value = numberOf(raw);
    if (value !== undefined) return value;
    if (typeof raw !== 'string' || !/^-?\d+(\.\d+)?([eE][+-]?\d+)?$/.test(raw)) {
      throw this.wrongType(raw, 'a number', path);
    }
    this.warn('quoted-number', `is the string ${quote(raw)}; it is read as a number`, path);
    return Number(raw);
  }

  private prefab(raw: Json): PrefabReference {
    if (!isJsonObject(raw)) throw this.wrongType(raw, 'an object', PREFAB);
    const { source, removed = [] }: Members = raw;
    if (typeof source !== 'string') throw this.wrongType(source, 'a string', ['prefab', 'source']);
    if (!isJsonArray(removed)) throw this.wrongType(removed, 'a list', ['prefab', 'removed']);
    const keys = removed.map((key, index) => {
      if (typeof key !== 'string') throw this.wrongType(key, 'a string', ['prefab', 'removed', index]);
      return key;
    });
    const overrides: Record<string, EntityOverride> = {};
    for (const [key, override] of Object.entries(this.map(raw.overrides, PREFAB, 'overrides'))) {
      setKey(overrides, key, this.override(override, ['prefab', 'overrides', key]));
    }
    const prefab: Draft<PrefabReference> = {
      source: source.includes('\\') ? source.replaceAll('\\', '/') : source,
      overrides,
      removed: keys.length > 1 ? [...new Set(keys)].sort(compareUtf8) : keys,
    };
    const extra = this.unknownKeys(raw, KNOWN_KEYS.prefab, PREFAB);
    if (extra) prefab.extra = extra;
    return prefab;
  }

  private override(raw: Json, at: JsonPath): EntityOverride {
    if (!isJsonObject(raw)) throw this.wrongType(raw, 'an object', at);
    const components = this.map(raw.components, at, 'components');
    const editor = this.map(raw.editor, at, 'editor');
    return withoutUndefined({
      name: this.optionalString(raw.name, at, 'name'),
      transform: this.transform(raw.transform_3d, [...at, 'transform_3d']),
      disabled: raw.disabled == null ? undefined : this.flag(raw.disabled, at, 'disabled'),
      components: isEmptyObject(components) ? undefined : components,
      editor: isEmptyObject(editor) ? undefined : editor,
      extra: this.unknownKeys(raw, KNOWN_KEYS.override, at),
    });
  }

  /** Such a key may come from a later engine, or be a typing mistake, so each name is reported once. */
  private unknownKeys(raw: JsonObject, known: ReadonlySet<string>, at: JsonPath): JsonObject | undefined {
    let extra: Record<string, Json> | undefined;
    for (const key in raw) {
      if (known.has(key)) continue;
      setKey((extra ??= {}), key, raw[key]);
      if (this.reportedKeys.has(key)) continue;
      this.reportedKeys.add(key);
      this.warn('unknown-key', 'is not a key of the format; it is kept, and has no effect', [...at, key]);
    }
    return extra;
  }

  private optionalString(raw: Json | undefined, at: JsonPath, key: string): string | undefined {
    if (raw == null) return undefined;
    if (typeof raw !== 'string') throw this.wrongType(raw, 'a string', [...at, key]);
    return raw;
  }

  private flag(raw: Json | undefined, at: JsonPath, key: string): boolean {
    if (raw === undefined) return false;
    if (typeof raw !== 'boolean') throw this.wrongType(raw, 'true or false', [...at, key]);
    return raw;
  }

  private map(raw: Json | undefined, at: JsonPath, key: string): JsonObject {
    if (raw === undefined) return EMPTY_OBJECT;
    if (!isJsonObject(raw)) throw this.wrongType(raw, 'an object', [...at, key]);
    return raw;
  }

  private wrongType(found: Json | undefined, expected: string, path: JsonPath): Fault {
    return this.fault('wrong-type', `must be ${expected}, but it is ${describeValue(found)}`, path);
  }

  private warn(code: string, predicate: string, path: JsonPath): void {
    if (this.warnings.length < MAX_WARNINGS) this.warnings.push(this.fault(code, predicate, path));
  }

  private fault(code: string, predicate: string, path: JsonPath): Fault {
    const sentence = `${describePath(path)} ${predicate}.`;
    if (!this.current) return new Fault(code, sentence, path);
    const index = this.entities.length;
    const id = typeof this.current.id === 'string' ? this.current.id : undefined;
    const subject = id === undefined ? `Entity number ${index + 1}` : `Entity ${quote(id)}`;
    return new Fault(code, `${subject}: ${sentence}`, ['entities', index, ...path], id);
  }
}

/** `transform_3d.position[0]`, or `components["sindri.sprite"].tint`. */
export function describePath(path: JsonPath): string {
  const steps = path.map((step) => {
    if (typeof step === 'number') return `[${step}]`;
    return /^[A-Za-z_$][\w$]*$/.test(step) ? `.${step}` : `[${quote(step)}]`;
  });
  return steps.join('').replace(/^\./, '');
}

function withoutUndefined<T extends object>(object: T): T {
  const kept: Partial<T> = {};
  for (const key in object) if (object[key] !== undefined) kept[key] = object[key];
  return kept as T;
}
