import type { JsonReader } from './reader';
import type { Json } from './value';

/** The bytes that last led from one member to the next: comma, indent, key and colon, or the closing brace. */
export class Step {
  start = 0;
  length = 0;
  to: Slot | undefined = undefined;
}

/** A value that was read earlier, and where its text lies. */
export class Seen {
  start = 0;
  length = 0;
  value: Json = null;
}

/**
 * One position in the shape of a file, such as "the `scale` of the transform of any entity". It remembers
 * what stood there before, so that the reader can skip text that repeats and share the value.
 */
export class Slot {
  /** Set by a schema: numbers in this list need not keep their kind. */
  plainNumbers = false;
  /** Set by a schema: a repeated key in this object is an error, not a warning. */
  uniqueKeys = false;
  /** Set by a schema: reads each item of this list itself, and the list is left empty. */
  consume: ((reader: JsonReader) => void) | undefined = undefined;
  /** Set by a schema: told of this member's value as soon as it is read. */
  observe: ((value: Json) => void) | undefined = undefined;

  readonly toFirstMember = new Step();
  readonly toNextMember = new Step();
  readonly seen: Seen[] = [];
  /** Values in a row that matched nothing in `seen`. */
  misses = 0;
  /** How many members its last object had. */
  size = 0;
  /** The offset of the last object that had this key. */
  lastObject = -1;
  members: Map<string, Slot> | undefined = undefined;
  private itemSlot: Slot | undefined = undefined;

  /** A slot that is not `kept` is missing from its parent's `members`. */
  constructor(
    readonly key = '',
    readonly kept = true,
  ) {}

  member(key: string): Slot {
    this.members ??= new Map();
    let slot = this.members.get(key);
    if (!slot) this.members.set(key, (slot = new Slot(key)));
    return slot;
  }

  item(): Slot {
    return (this.itemSlot ??= new Slot());
  }
}
