import { limitError, LIMITS, type LimitName } from '../base/limits';
import { findExcess } from './census';
import { newObject } from './new-object';
import { CLOSE_LIST, CLOSE_OBJECT, isDigit, MINUS, OPEN_LIST, OPEN_OBJECT, QUOTE, Scanner } from './scanner';
import { Seen, Slot, type Step } from './slot';
import { setKey, type Json, type JsonArray, type JsonObject } from './value';

/** Keys past this many are read without being remembered, which bounds memory. */
const MAX_SLOTS = 10_000;
const REMEMBERED_VALUES = 4;
/** After this many misses in a row, a slot looks for repeats only now and then. */
const PATIENCE = 2 ** 6;
/** Larger text is counted before it is read. Smaller text cannot fill the memory before it meets a limit. */
const COUNT_FIRST_BYTES = 64_000_000;
/**
 * The reader asks whether the rest of the text would pass the limit on parts at the rate so far: first after this many,
 * then each time that they have doubled. It believes the answer from the second figure on.
 */
const [FIRST_LOOK, SOUND_LOOK] = [2 ** 8, 2 ** 17];

/**
 * Builds JSON values, keeping the kind of each number. Documents repeat themselves, so wherever the text
 * is the same as at an earlier place of the same shape, it is compared instead of parsed and the value is shared.
 */
export class JsonReader extends Scanner {
  private slots = 0;
  private values = 0;
  private parts = 0;
  private partsAtNextLook = FIRST_LOOK;
  private keyOffset = 0;
  private shape = (): Slot => new Slot();
  /** While only counting, lists and objects keep nothing, and no list is consumed. */
  private isCounting = false;
  private readonly listLengths = new Map<number, number>();

  /** `records` is the limit on the objects in a list at the top, if there is one. */
  read(shape = this.shape, records: LimitName = 'jsonValues'): Json {
    const most = { values: LIMITS.jsonValues, records: LIMITS[records] };
    const excess =
      this.bytes.length > COUNT_FIRST_BYTES ? findExcess(this.bytes, most, this.listLengths) : undefined;
    if (excess) throw this.pastLimit(excess.of === 'values' ? 'jsonValues' : records, excess.offset);
    this.shape = shape;
    const value = this.value(shape(), 0);
    this.expectEnd();
    return value;
  }

  /** Throws if the text has too many values or parts. It takes little memory, and so little time. */
  checkCounts(shape: () => Slot): void {
    this.isCounting = true;
    this.partsAtNextLook = LIMITS.jsonParts;
    this.value(shape(), 0);
  }

  /** A schema that reads for itself may count too many: before a text is refused, it is counted exactly. */
  countParts(count: number): void {
    if ((this.parts += count) > this.partsAtNextLook) this.lookAhead();
  }

  private lookAhead(): void {
    if (this.isCounting) throw this.pastLimit('jsonParts');
    this.partsAtNextLook = Math.min(this.parts * 2, LIMITS.jsonParts);
    if ((this.parts / this.offset) * this.bytes.length <= LIMITS.jsonParts || this.parts < SOUND_LOOK) return;
    new JsonReader(this.bytes, this.options).checkCounts(this.shape);
    this.partsAtNextLook = Infinity;
  }

  value(slot: Slot, depth: number, plainNumber = false): Json {
    const byte = this.peek();
    if (++this.values > LIMITS.jsonValues) throw this.pastLimit('jsonValues');
    if (isDigit(byte) || byte === MINUS) return this.number(plainNumber);
    if (byte !== QUOTE && byte !== OPEN_OBJECT && byte !== OPEN_LIST) return this.literal();

    const { seen } = slot;
    const looking = slot.misses < PATIENCE || (slot.misses & (PATIENCE - 1)) < 2;
    if (looking) {
      for (let index = 0; index < seen.length; index++) {
        if (!this.takeRepeat(seen[index].start, seen[index].length)) continue;
        const hit = seen[index];
        seen[index] = seen[0];
        seen[0] = hit;
        slot.misses = 0;
        return hit.value;
      }
    }
    slot.misses++;
    this.countParts(1);

    const start = this.offset;
    const warnings = this.warnings.length;
    let value: Json;
    if (byte === QUOTE) value = this.string();
    else if (depth >= LIMITS.jsonDepth) throw this.pastLimit('jsonDepth');
    else value = byte === OPEN_OBJECT ? this.object(slot, depth + 1) : this.list(slot, depth + 1);
    if (looking && warnings === this.warnings.length) this.remember(seen, start, value);
    return value;
  }

  private remember(seen: Seen[], start: number, value: Json): void {
    if (seen.length < REMEMBERED_VALUES) seen.push(new Seen());
    const entry = seen[seen.length - 1];
    for (let index = seen.length - 1; index > 0; index--) seen[index] = seen[index - 1];
    seen[0] = entry;
    entry.start = start;
    entry.length = this.offset - start;
    entry.value = value;
  }

  private object(slot: Slot, depth: number): JsonObject {
    return this.members(newObject(slot.size), this.offset++, slot, slot.toFirstMember, true, depth);
  }

  /** Goes on with an object that opened at `start`, whose first members a schema has read into `object`. */
  restOfObject(object: Record<string, Json>, start: number, slot: Slot, depth: number): JsonObject {
    let last = slot;
    for (const key in object) (last = slot.member(key)).lastObject = start;
    return this.members(object, start, slot, last.toNextMember, false, depth);
  }

  private members(
    object: Record<string, Json>,
    start: number,
    slot: Slot,
    step: Step,
    first: boolean,
    depth: number,
  ): JsonObject {
    let member = this.nextMember(slot, step, first);
    for (slot.size = 0; member; slot.size++) {
      const { key } = member;
      if (member.kept ? member.lastObject === start : Object.hasOwn(object, key)) this.duplicate(slot, key);
      member.lastObject = start;
      const value = this.value(member, depth);
      setKey(object, key, this.isCounting ? null : value);
      member.observe?.(value);
      member = this.nextMember(slot, member.toNextMember, false);
    }
    return object;
  }

  private nextMember(object: Slot, step: Step, first: boolean): Slot | undefined {
    const start = this.offset;
    this.keyOffset = start;
    if (this.takeRepeat(step.start, step.length)) return step.to;
    const member = this.nextItem(CLOSE_OBJECT, first) ? this.slotFor(object, this.key()) : undefined;
    if (member?.kept === false) {
      // A key in a huge object costs several times what a string in a list does.
      this.countParts(3);
      return member;
    }
    step.start = start;
    step.length = this.offset - start;
    step.to = member;
    return member;
  }

  private slotFor(object: Slot, key: string): Slot {
    return object.members?.get(key) ?? (this.slots++ < MAX_SLOTS ? object.member(key) : new Slot(key, false));
  }

  private list(slot: Slot, depth: number): JsonArray {
    // Growing a list of millions would take more than twice its memory.
    const length = this.listLengths.size > 0 ? this.listLengths.get(this.offset) : undefined;
    const items = length === undefined ? [] : new Array<Json>(length);
    this.offset++;
    const { isCounting } = this;
    const { consume, plainNumbers } = slot;
    const itemSlot = slot.item();
    let count = 0;
    for (let first = true; this.nextItem(CLOSE_LIST, first); first = false) {
      if (isCounting) this.value(itemSlot, depth, true);
      else if (consume) consume(this);
      else items[count++] = this.value(itemSlot, depth, plainNumbers);
    }
    if (length !== undefined) items.length = count;
    // A list that grew has room to spare, which adds up over a scene.
    return plainNumbers || count === 0 || count > 64 ? items : items.slice();
  }

  private duplicate(object: Slot, key: string): void {
    const offset = this.bytes.indexOf(QUOTE, this.keyOffset);
    const cause = `Duplicate key ${JSON.stringify(key)}`;
    if (object.uniqueKeys) throw this.error(`${cause}: remove one of the two.`, offset, 'duplicate-key');
    this.warn('duplicate-key', `${cause}: the last value is used.`, offset);
  }

  private pastLimit(limit: LimitName, offset = this.offset): Error {
    return limitError(limit, undefined, this.lines.placeOf(offset));
  }
}
