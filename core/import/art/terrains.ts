import { setKey } from '../../json/value';
import { slotMasks, type Terrain, type TerrainKind } from '../../tiles';
import type { Notes } from '../notes';
import type { Tileset, WangSet } from '../tiled/model';

/** For each place in a Wang id, clockwise from the top, its bit in a terrain's neighbour mask. */
const BITS = [1, 16, 2, 32, 4, 64, 8, 128];
const SIDES = 0x0f;
const CORNERS = 0xf0;

/** One terrain for each colour of each Wang set. Frames are named by tile id. */
export function terrainsOf(tileset: Tileset, notes: Notes): Record<string, Terrain> {
  const terrains: Record<string, Terrain> = {};
  for (const set of tileset.wangSets) {
    const ids = [...set.tiles.values()];
    const marked = ids.reduce((all, id) => all | maskOf(id, (colour) => colour > 0), 0);
    const looksAt = (marked & SIDES ? SIDES : 0) | (marked & CORNERS ? CORNERS : 0);
    if (looksAt === CORNERS) {
      notes.add(
        `The terrain set "${set.name}" matches corners. Kiln paints whole cells, so paint it at least two cells wide.`,
        set.at,
      );
    }
    // Tiled allows 254 colours.
    set.colours.slice(0, 255).forEach((colourName, index) => {
      const plain = colourName || set.name || 'Terrain';
      const name = Object.hasOwn(terrains, plain) ? `${plain} ${Object.keys(terrains).length + 1}` : plain;
      const terrain = terrainOf(tileset, set, index + 1, looksAt, (left) =>
        notes.add(
          `The terrain "${name}" keeps one tile for each shape, and one neighbour. ${left} more can only be placed by hand.`,
          set.at,
        ),
      );
      if (terrain) setKey(terrains, name, terrain);
      else notes.add(`The terrain "${name}" has no tiles, and is left out.`, set.at);
    });
  }
  return terrains;
}

function terrainOf(
  tileset: Tileset,
  set: WangSet,
  colour: number,
  looksAt: number,
  leftOver: (count: number) => void,
): Terrain | undefined {
  const kind: TerrainKind = looksAt === SIDES ? 'edge16' : 'blob47';
  const weight = (id: number): number => tileset.tiles.get(id)?.probability ?? 0;
  const own = [...set.tiles]
    .filter(([id, wangId]) => tileset.tiles.has(id) && wangId.includes(colour))
    .map(([id, wangId]) => ({
      id,
      mask: maskOf(wangId, (other) => other === colour),
      others: new Set(wangId.filter((other, place) => other !== colour && BITS[place] & looksAt)),
    }));
  // A terrain has one look for its edge, so it takes the neighbour that most of its tiles show.
  const counts = new Map<number, number>();
  for (const { others } of own) for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
  const [neighbour] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];

  const byMask = new Map<number, number>();
  for (const { id, mask, others } of own.sort((a, b) => weight(b.id) - weight(a.id)))
    if (!byMask.has(mask) && [...others].every((other) => other === neighbour)) byMask.set(mask, id);
  const sprites = slotMasks(kind).map((mask) => String(byMask.get(mask & looksAt) ?? ''));
  const used = new Set(sprites.filter(Boolean)).size;
  if (used > 0 && used < own.length) leftOver(own.length - used);
  return used > 0 ? { kind, sprites } : undefined;
}

function maskOf(wangId: readonly number[], test: (colour: number) => boolean): number {
  return wangId.reduce((mask, colour, place) => (test(colour) ? mask | BITS[place] : mask), 0);
}
