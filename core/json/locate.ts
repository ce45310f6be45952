import { CLOSE_LIST, CLOSE_OBJECT, isDigit, MINUS, OPEN_LIST, OPEN_OBJECT, QUOTE, Scanner } from './scanner';
import type { JsonPath } from './value';

type Children = Map<string, number> | number[];

/** Finds values in JSON text that is known to parse. */
export class JsonLocator extends Scanner {
  private readonly children = new Map<number, Children>();

  /** The offset of the value at `path` below the value at `from`, or else of its nearest ancestor. */
  find(path: JsonPath, from = 0): number {
    this.offset = from;
    this.peek();
    let offset = this.offset;
    for (const step of path) {
      const children = this.childrenAt(offset);
      const child = Array.isArray(children) ? children[Number(step)] : children.get(String(step));
      if (child === undefined) break;
      offset = child;
    }
    return offset;
  }

  /** Where each member or item of the value at `offset` starts, by key or index. */
  childrenAt(offset: number): Children {
    const known = this.children.get(offset);
    if (known) return known;
    this.offset = offset;
    const children: Children = this.peek() === OPEN_LIST ? [] : new Map();
    this.skip((key) =>
      Array.isArray(children) ? children.push(this.offset) : children.set(key, this.offset),
    );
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
        const key = byte === OPEN_OBJECT ? this.key() : '';
        this.peek();
        onChild?.(key);
        this.skip();
      }
    }
  }
}
