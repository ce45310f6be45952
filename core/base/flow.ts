/** Bytes that are made anew whenever they are asked for, and so take no memory in between. */
export interface Flow extends Iterable<Uint8Array> {
  /** Quicker than iterating, since each piece is only lent: the next one overwrites it. */
  pour(take: (piece: Uint8Array) => void, earlier?: Earlier): void;
}

/** What was poured before, whose pieces are quicker to fetch than to make. */
export interface Earlier {
  readonly flow: Flow;
  /** Lends one of its pieces, if that is still to be had. */
  readonly read: (offset: number, size: number) => Uint8Array | undefined;
}

export function isFlow(content: Iterable<Uint8Array>): content is Flow {
  return 'pour' in content;
}
