/**
 * Tilemap payloads. The interpreter would take longer to write a large map's `tiles` than a kernel takes to make the
 * map, so they stay JSON text, from the kernel to the output, unless the builder looks at them.
 */
import type { Cells } from '../native/kernel';
import { compute } from './host';

const MARK = '\u0001tiles';
let pending: string[] | undefined;
/** Until a run makes such a map, its calls are written the plain way. */
export let hasTextTiles = false;

/** Sorted, so that the palette does not depend on where each sprite first occurs. */
export function paletteFor(names: Iterable<unknown>, given: readonly string[] = []): string[] {
  const added = [...new Set(names)].filter((name) => typeof name === 'string' && !given.includes(name));
  return [...given, ...(added as string[]).sort()];
}

export function withTiles<Map extends object>(
  map: Map,
  cells: Cells,
  entries: [code: number, entry: number][],
): Map & { columns: number; rows: number; tiles: (number | null)[] } {
  const { text } = compute('tiles', { entries }, cells);
  hasTextTiles = true;
  let parsed: (number | null)[] | undefined;
  const payload = {
    ...map,
    columns: cells.columns,
    rows: cells.rows,
    get tiles() {
      return (parsed ??= JSON.parse(text) as (number | null)[]);
    },
    set tiles(tiles) {
      parsed = tiles;
    },
  };
  function toJSON(this: Record<string, unknown>): unknown {
    if (parsed || !pending) return this;
    const members = Object.keys(this).map((key) => [key, key === 'tiles' ? MARK : this[key]]);
    if ('tiles' in this) pending.push(text);
    return Object.fromEntries(members);
  }
  return Object.defineProperty(payload, 'toJSON', { value: toJSON });
}

/** `write` gives JSON text, and may check it: it sees a mark in the place of each list of tiles. */
export function withTilesWritten(write: () => string): string {
  const texts: string[] = (pending = []);
  try {
    const text = write();
    return texts.length === 0 ? text : text.replaceAll(JSON.stringify(MARK), () => texts.shift()!);
  } finally {
    pending = undefined;
  }
}
