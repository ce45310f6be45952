import { CLOSE_LIST, CLOSE_OBJECT, isDigit, MINUS, OPEN_LIST, OPEN_OBJECT, QUOTE, Scanner } from './scanner';
import type { JsonPath } from './value';

/** Finds values in JSON text that is known to parse. */
export class JsonLocator extends Scanner {
  private readonly children = new Map<number, Map<string, number>>();

  /** The offset of the value at `path` below the value at `from`, or else of its nearest ancestor. */
  find(path: JsonPath, from = 0): number {
    this.offset = from;
    this.peek();
    let offset = this.offset;
    for (const step of path) {
      const child = this.childrenAt(offset).get(String(step));
      if (child === undefined) break;
      offset = child;
    }
    return offset;
  }

  /** Where each member or item of the value at `offset` starts, by key or index. */
  childrenAt(offset: number): ReadonlyMap<string, number> {
    const known = this.children.get(offset);
    if (known) return known;
    const children = new Map<string, number>();
    this.offset = offset;
    this.skip((key) => children.set(key, this.offset));
    if (this.offset - offset > 4096) this.children.set(offset, children);
    return children;
  }

  stringAt(offset: number): string | undefined {
    this.offset = offset;
    return this.peek() === QUOTE ? this.string() : undefined;
  }

  private skip(onChild?: (key: string) => void): void {
    const byte = this.peek();
    if (byte === QUOTE) this.string();
    else if (isDigit(byte) || byte === MINUS) this.number(true);
    else if (byte !== OPEN_OBJECT && byte !== OPEN_LIST) this.literal();
    else {
      this.offset++;
      const close = byte === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_LIST;
      for (let index = 0; this.nextItem(close, index === 0); index++) {
        const key = byte === OPEN_OBJECT ? this.key() : index;
        this.peek();
        onChild?.(String(key));
        this.skip();
      }
    }
  }
}
