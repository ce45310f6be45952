import type { JsonReader } from '../json/reader';
import { CLOSE_LIST, CLOSE_OBJECT, COMMA, isDigit, MINUS, OPEN_LIST } from '../json/scanner';
import type { Slot } from '../json/slot';
import { EMPTY_OBJECT, isJsonObject, type Json } from '../json/value';
import { IDENTITY, sameNumbers, type Quat, type Transform3D, type Vec3 } from '../math/transform';
import type { DocumentDecoder } from './decode';
import { COMPONENTS, DEPTH, ID, NAME, PARENT, POSITION, ROTATION, SCALE, TRANSFORM_END } from './layout';

const SPACE = 0x20;
/** The entity, its transform and its position. */
const OWN_PARTS = 3;

/**
 * Reads entities as Kiln writes them, without making their JSON first. It reports nothing itself: whatever is laid out
 * otherwise, or is not plainly right, it leaves to the JSON reader and the decoder.
 */
export class EntityReader {
  private readonly id: Slot;
  private readonly name: Slot;
  private readonly parent: Slot;
  private readonly components: Slot;
  /** What followed the last position, and where its text lies. */
  private rotation = IDENTITY.rotation;
  private scale = IDENTITY.scale;
  private restStart = 0;
  private restLength = 0;

  constructor(
    private readonly entity: Slot,
    private readonly decoder: DocumentDecoder,
  ) {
    this.id = entity.member('id');
    this.name = entity.member('name');
    this.parent = entity.member('parent');
    this.components = entity.member('components');
  }

  read(reader: JsonReader): void {
    const start = reader.offset;
    if (!reader.take(ID)) return this.decoder.addEntity(reader.value(this.entity, DEPTH - 1));
    reader.countParts(OWN_PARTS);
    const id = reader.value(this.id, DEPTH);
    const name = reader.take(NAME) ? reader.value(this.name, DEPTH) : undefined;
    const parent = reader.take(PARENT) ? reader.value(this.parent, DEPTH) : undefined;
    const afterParent = reader.offset;
    const transform = reader.take(POSITION) ? this.transform(reader) : undefined;
    if (!transform) reader.offset = afterParent;
    const given = reader.take(COMPONENTS) ? reader.value(this.components, DEPTH) : undefined;
    const components = given === undefined ? EMPTY_OBJECT : given;

    const end = reader.offset;
    if (
      reader.peek() === CLOSE_OBJECT &&
      typeof id === 'string' &&
      isText(name) &&
      isText(parent) &&
      isJsonObject(components)
    ) {
      reader.offset++;
      return this.decoder.add({
        id,
        name,
        parent,
        transform,
        components,
        disabled: false,
        editor: EMPTY_OBJECT,
      });
    }
    reader.offset = end;
    const json: Record<string, Json> = { id };
    if (name !== undefined) json.name = name;
    if (parent !== undefined) json.parent = parent;
    if (transform) json.transform_3d = null;
    if (given !== undefined) json.components = given;
    this.decoder.addEntity(reader.restOfObject(json, start, this.entity, DEPTH), transform);
  }

  private transform(reader: JsonReader): Transform3D | undefined {
    const position = vector(reader, IDENTITY.position);
    if (!position || !(reader.takeRepeat(this.restStart, this.restLength) || this.rest(reader)))
      return undefined;
    return { position, rotation: this.rotation, scale: this.scale };
  }

  private rest(reader: JsonReader): boolean {
    const start = reader.offset;
    const rotation = reader.take(ROTATION) && vector(reader, IDENTITY.rotation);
    const scale = rotation && reader.take(SCALE) && vector(reader, IDENTITY.scale);
    if (!rotation || !scale || !reader.take(TRANSFORM_END)) return false;
    reader.countParts(2);
    this.rotation = rotation;
    this.scale = scale;
    this.restStart = start;
    this.restLength = reader.offset - start;
    return true;
  }
}

const isText = (value: Json | undefined): value is string | undefined =>
  value === undefined || typeof value === 'string';

function vector<V extends Vec3 | Quat>(reader: JsonReader, identity: V): V | undefined {
  if (reader.bytes[reader.offset++] !== OPEN_LIST) return undefined;
  const x = float32(reader);
  const y = nextFloat32(reader);
  const z = nextFloat32(reader);
  const w = identity.length === 4 ? nextFloat32(reader) : 0;
  if (!Number.isFinite(x + y + z + w) || reader.bytes[reader.offset++] !== CLOSE_LIST) return undefined;
  const numbers: readonly number[] = identity.length === 4 ? [x, y, z, w] : [x, y, z];
  return x === identity[0] && sameNumbers(numbers, identity) ? identity : (numbers as V);
}

/** NaN if no number is there. */
function float32(reader: JsonReader): number {
  const byte = reader.bytes[reader.offset];
  return isDigit(byte) || byte === MINUS ? Math.fround(reader.number(true) as number) : NaN;
}

function nextFloat32(reader: JsonReader): number {
  const { bytes, offset } = reader;
  if (bytes[offset] !== COMMA || bytes[offset + 1] !== SPACE) return NaN;
  reader.offset += 2;
  return float32(reader);
}
