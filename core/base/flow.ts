/** Bytes that are made anew whenever they are asked for, and so take no memory in between. */
export interface Flow extends Iterable<Uint8Array> {
  /** Quicker than iterating, since each piece is only lent: the next one overwrites it. */
  pour(take: (piece: Uint8Array) => void): void;
}

export function isFlow(content: Iterable<Uint8Array>): content is Flow {
  return 'pour' in content;
}
