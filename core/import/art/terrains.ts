import { terrainColor, type CellShape, type TerrainSet } from '../../sheet';
import type { Tile, Tileset } from '../tiled/model';

const MOST_TERRAINS = 255;

/** A tileset's Wang sets. `frameOf` names the tiles that the sheet has. */
export function terrainSetsFrom(
  tileset: Tileset,
  shape: CellShape,
  frameOf: (tile: Tile) => string | undefined,
  taken = new Set<string>(),
): TerrainSet[] {
  return tileset.wangSets.map((set) => {
    const plain = set.name || 'Terrains';
    let name = plain;
    for (let number = 2; taken.has(name); number++) name = `${plain} ${number}`;
    taken.add(name);
    const terrains = set.colours.slice(0, MOST_TERRAINS).map((colour, index) => ({
      name: colour.name || `Terrain ${index + 1}`,
      color: colour.color || terrainColor(index),
      weight: colour.probability === 1 ? undefined : Math.max(0, colour.probability),
    }));
    const known = (colour: number): number => (terrains[colour - 1] ? colour : 0);
    const tiles = [...set.tiles].flatMap(([id, wangId]) => {
      const tile = tileset.tiles.get(id);
      const frame = tile && frameOf(tile);
      return frame === undefined ? [] : [{ frame, pattern: wangId.map(known) }];
    });
    const marks = (first: number): boolean =>
      tiles.some(({ pattern }) => pattern.some((colour, place) => colour > 0 && place % 2 === first));
    const kind = set.kind ?? (!marks(0) ? 'corner' : marks(1) ? 'mixed' : 'edge');
    return { name, kind, shape, terrains, outside: 'joined', ...tileset.transformations, tiles };
  });
}
