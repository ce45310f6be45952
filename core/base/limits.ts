import { KilnError, type Place } from './problem';

/** The main sizes that Kiln refuses to go past. docs/limits.md lists them all. */
export const LIMITS = Object.freeze({
  /** Bytes in one document or imported file. */
  fileBytes: 500_000_000,
  /** Lists and objects inside one another. */
  jsonDepth: 128,
  /** Items in all the lists of one file, and members of its objects. */
  jsonValues: 40_000_000,
  /** Strings, lists and objects in one file, not counting those that repeat a recent one. They take the memory. */
  jsonParts: 8_000_000,
  /** Entities in a chain from a root to a leaf. */
  hierarchyDepth: 100_000,
  /** Entities in one document, after its prefabs are expanded. */
  entities: 1_000_000,
  /** Prefabs inside one another. The format sets this one. */
  prefabNesting: 16,
  /** Cells in one tilemap or one imported map, after decompression. */
  tiles: 4096 * 4096,
  /** Cells that one stroke paints with a terrain. */
  terrainCells: 1024 * 1024,
  /** Names in the palette that a migration makes for one tilemap. */
  paletteEntries: 65_536,
  /** Elements inside one another, in an imported XML file. */
  xmlDepth: 100,
  /** Elements in one such file, not counting the cells of tile layers. */
  xmlElements: 1_000_000,
  /** Tiles in all the tilesets of an imported map. */
  tilesetTiles: 500_000,
  /** Pixels along either side of an image. */
  imageSide: 16_384,
  /** Pixels in one image. */
  imagePixels: 8192 * 8192,
});

export type LimitName = keyof typeof LIMITS;

const UNITS: Readonly<Record<LimitName, string>> = {
  fileBytes: 'bytes in a file',
  jsonDepth: 'levels of nested JSON',
  jsonValues: 'JSON values in a file',
  jsonParts: 'strings, lists and objects in a file',
  hierarchyDepth: 'levels in the hierarchy',
  entities: 'entities',
  prefabNesting: 'levels of nested prefabs',
  tiles: 'tiles',
  terrainCells: 'cells in one stroke of terrain',
  paletteEntries: 'palette entries',
  xmlDepth: 'levels of nested XML',
  xmlElements: 'XML elements in a file',
  tilesetTiles: "tiles in a map's tilesets",
  imageSide: 'pixels along a side of an image',
  imagePixels: 'pixels in an image',
};

const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** `count` may be left out where reading stopped before the total was known. */
export function limitError(limit: LimitName, count?: number, place: Place = {}): KilnError {
  const found = count === undefined ? '' : ` (found ${grouped(count)})`;
  const message = `Past Kiln's limit of ${grouped(LIMITS[limit])} ${UNITS[limit]}${found}.`;
  return new KilnError('limit', message, place);
}

export function checkLimit(limit: LimitName, count: number, place?: Place): void {
  if (count > LIMITS[limit]) throw limitError(limit, count, place);
}
