import { compareUtf8 } from '../json/text';
import { EMPTY_OBJECT, isEmptyObject, type JsonObject } from '../json/value';
import { JsonWriter, sortedKeys } from '../json/writer';
import { sameNumbers, type Transform3D } from '../math/transform';
import { DEPTH, ID, NAME, PARENT, POSITION } from './layout';
import type { EntityDocument, EntityOverride, PrefabReference } from './types';

/** The most that the reader counts for an entity's own keys and transform, which are written without `key`. */
const FIXED_VALUES = 20;
const FIXED_PARTS = 8;

/** Writes entities, copying the text of parts that an earlier entity in the same piece shares. */
export class EntityWriter extends JsonWriter {
  private lastTransform: Transform3D | undefined = undefined;
  private lastTransformPiece = 0;
  private lastTransformStart = 0;
  private lastTransformEnd = 0;

  /** Writes the items of a list of entities from `start`, until it is full. Answers with the index of the next. */
  fill(entities: readonly EntityDocument[], start: number, end = entities.length): number {
    let index = start;
    while (index < end && (index === start || !this.isFull)) {
      if (index > 0) this.byte(0x2c);
      this.entity(entities[index++]);
    }
    return index;
  }

  private entity(entity: EntityDocument): void {
    this.values += FIXED_VALUES;
    this.parts += FIXED_PARTS;
    this.newline(DEPTH - 1);
    this.literal(ID);
    this.string(entity.id);
    if (entity.name !== undefined) {
      this.literal(NAME);
      this.string(entity.name);
    }
    if (entity.parent !== undefined) {
      this.literal(PARENT);
      this.string(entity.parent);
    }
    if (entity.transform) this.entityTransform(entity.transform);
    this.map('components', entity.components, DEPTH);
    if (entity.disabled) this.member('disabled', true, DEPTH);
    this.map('editor', entity.editor, DEPTH);
    if (entity.prefab) this.prefab(entity.prefab);
    if (entity.extra) this.members(entity.extra, DEPTH);
    this.close(DEPTH - 1);
  }

  /** A member that is left out when it is absent. */
  member(key: string, value: string | boolean | undefined, depth: number): void {
    if (value !== undefined) this.entry(key, value, depth);
  }

  /** A member that is left out when it is empty. */
  map(key: string, value: JsonObject | undefined, depth: number): void {
    if (value && value !== EMPTY_OBJECT && !isEmptyObject(value)) this.entry(key, value, depth);
  }

  private entityTransform(transform: Transform3D): void {
    this.literal(POSITION);
    this.vector(transform.position, DEPTH + 1);
    const last = this.lastTransformPiece === this.piece ? this.lastTransform : undefined;
    if (last && differInPositionAtMost(transform, last)) {
      return this.repeat(this.lastTransformStart, this.lastTransformEnd);
    }
    this.lastTransform = transform.extra ? undefined : transform;
    this.lastTransformPiece = this.piece;
    this.lastTransformStart = this.length;
    this.afterPosition(transform, DEPTH + 1);
    this.lastTransformEnd = this.length;
  }

  private afterPosition(transform: Transform3D, depth: number): void {
    this.key('rotation', depth);
    this.vector(transform.rotation, depth);
    this.key('scale', depth);
    this.vector(transform.scale, depth);
    if (transform.zLocked) this.member('z_locked', true, depth);
    if (transform.extra) this.members(transform.extra, depth);
    this.close(depth - 1);
  }

  private vector(values: readonly number[], depth: number): void {
    const start = this.length;
    this.values += values.length;
    this.byte(0x5b);
    for (let axis = 0; axis < values.length; axis++) {
      if (axis > 0) this.pair(0x2c, 0x20);
      this.float32(values[axis]);
    }
    this.byte(0x5d);
    if (this.length - start < 60 || this.lineFits()) return;
    this.length = start + 1;
    values.forEach((value, axis) => {
      if (axis > 0) this.byte(0x2c);
      this.newline(depth + 1);
      this.float32(value);
    });
    this.newline(depth);
    this.byte(0x5d);
  }

  private prefab({ source, overrides, removed, extra }: PrefabReference): void {
    const depth = DEPTH + 1;
    this.open('prefab', DEPTH);
    this.member('source', source, depth);
    const keys = sortedKeys(overrides).filter((key) => !isEmptyOverride(overrides[key]));
    if (keys.length > 0) {
      this.open('overrides', depth);
      for (const key of keys) this.override(key, overrides[key], depth + 1);
      this.close(depth);
    }
    if (removed.length > 0) this.entry('removed', [...new Set(removed)].sort(compareUtf8), depth);
    if (extra) this.members(extra, depth);
    this.close(DEPTH);
  }

  private override(key: string, override: EntityOverride, outer: number): void {
    const depth = outer + 1;
    this.open(key, outer);
    this.member('name', override.name, depth);
    if (override.transform) {
      this.open('transform_3d', depth);
      this.key('position', depth + 1);
      this.vector(override.transform.position, depth + 1);
      this.afterPosition(override.transform, depth + 1);
    }
    this.member('disabled', override.disabled, depth);
    this.map('components', override.components, depth);
    this.map('editor', override.editor, depth);
    if (override.extra) this.members(override.extra, depth);
    this.close(outer);
  }

  private open(key: string, depth: number): void {
    this.key(key, depth);
    this.byte(0x7b);
  }
}

export function isEmptyOverride({
  name,
  transform,
  disabled,
  components,
  editor,
  extra,
}: EntityOverride): boolean {
  if (name !== undefined || transform !== undefined || disabled !== undefined) return false;
  return [components, editor, extra].every((map) => !map || isEmptyObject(map));
}

function differInPositionAtMost(a: Transform3D, b: Transform3D): boolean {
  return (
    sameNumbers(a.rotation, b.rotation) &&
    sameNumbers(a.scale, b.scale) &&
    a.zLocked === b.zLocked &&
    a.extra === b.extra
  );
}
