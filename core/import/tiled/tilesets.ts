import { isJsonArray } from '../../json/value';
import type { Vec2 } from '../../math';
import { MAX_SHEET_CELLS } from '../../sheet';
import { toNumber, type Entry } from './entry';
import type { MapFiles } from './files';
import { TILE_BITS, type PixelRect, type Tile, type TiledImage, type Tileset, type WangSet } from './model';
import { readObject, type TileLookup } from './objects';
import { describe } from './properties';

const ALIGNMENTS = [
  'topleft',
  'top',
  'topright',
  'left',
  'center',
  'right',
  'bottomleft',
  'bottom',
  'bottomright',
];
const NO_DETAILS = { className: '', properties: new Map(), animation: [], collision: [], probability: 1 };

/** The tilesets of a map or a template, and the way from its tile numbers to their tiles. */
export function readTilesets(
  entries: readonly Entry[],
  files: MapFiles,
): { tilesets: Tileset[]; tileOf: TileLookup } {
  const ranges = entries
    .map((at) => ({
      first: at.int('firstgid', 1),
      tileset: at.has('source') ? external(at, files) : readTileset(at, files),
    }))
    .sort((a, b) => a.first - b.first);
  const tileOf: TileLookup = (gid) => {
    const number = gid & TILE_BITS;
    let [low, high] = [0, ranges.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ranges[middle].first <= number) low = middle + 1;
      else high = middle;
    }
    const range = ranges[low - 1];
    return range?.tileset.tiles.get(range.tileset.currentId(number - range.first));
  };
  return { tilesets: [...new Set(ranges.map(({ tileset }) => tileset))], tileOf };
}

function external(from: Entry, files: MapFiles): Tileset {
  const path = files.resolve(from, 'source');
  if (!files.tilesets.has(path)) {
    const at = files.open(path, 'tileset', from);
    if (!at) return from.fail(`The tileset "${from.text('source')}" is missing.`, 'missing-file');
    files.tilesets.set(path, readTileset(at, files));
  }
  return files.tilesets.get(path)!;
}

function readTileset(at: Entry, files: MapFiles): Tileset {
  // These only set how Tiled's own tileset view looks.
  at.pass('type', 'firstgid', 'backgroundcolor');
  at.pass('tilewidth', 'tileheight', 'margin', 'spacing');
  const name = at.text('name');
  const image = files.image(at, name);
  const offset = at.child('tileoffset', 'tile offset');
  const alignment = ALIGNMENTS.indexOf(at.choice('objectalignment', ['unspecified', ...ALIGNMENTS]));
  const tiles = new Map<number, Tile>();
  const cut = image && cutUp(at, image, files);
  const currentId = cut ? renumbering(at, cut.grid!, files) : (id: number) => id;
  const tileset: Tileset = {
    ...describe(at, files.notes),
    name,
    tiles,
    grid: cut?.grid,
    currentId,
    isometricGrid: readIsometricGrid(at.child('grid', 'grid')),
    offset: [offset?.number('x', 0) ?? 0, offset?.number('y', 0) ?? 0],
    alignment: alignment < 0 ? undefined : [(alignment % 3) / 2, Math.floor(alignment / 3) / 2],
    fitsCell: at.choice('tilerendersize', ['tile', 'grid']) === 'grid',
    keepsAspect: at.choice('fillmode', ['stretch', 'preserve-aspect-fit']) !== 'stretch',
    transformations: readTransformations(at.child('transformations', 'transformations')),
    wangSets: at.list('wangsets', 'terrain set').map((set) => readWangSet(set, files, currentId)),
  };
  cut?.rects.forEach((rect, id) => tiles.set(id, { at, id, tileset, image: image!, rect, ...NO_DETAILS }));

  for (const entry of at.list('tiles', 'tile')) {
    entry.pass('x', 'y', 'width', 'height');
    const id = currentId(entry.int('id', 0));
    const details = readDetails(entry, files, currentId);
    const own = files.image(entry, `${name}-${id}`);
    const art = image ? tiles.get(id) : own && { image: own, rect: partOf(entry, own.size) };
    if (!image) files.spend('tilesetTiles', 1, entry);
    if (art) tiles.set(id, { ...details, id, tileset, image: art.image, rect: art.rect });
    else
      files.notes.add(`The tileset "${name}" describes a tile that has no image, which is left out.`, entry);
  }
  return tileset;
}

/** As in Tiled, the image itself decides how many tiles there are, and the margin counts only at the top left. */
function cutUp(at: Entry, image: TiledImage, files: MapFiles): { grid: Tileset['grid']; rects: PixelRect[] } {
  const [width, height] = [at.int('tilewidth', 1), at.int('tileheight', 1)];
  const [margin, spacing] = [at.int('margin', 0, 0), at.int('spacing', 0, 0)];
  const [columns, rows] = [width, height].map((side, axis) =>
    Math.max(0, Math.floor((image.size[axis] - margin + spacing) / (side + spacing))),
  );
  if (columns * rows > MAX_SHEET_CELLS)
    at.fail(`The tileset has ${columns * rows} tiles; the limit is ${MAX_SHEET_CELLS}.`, 'limit');
  files.spend('tilesetTiles', columns * rows, at);
  const rects = Array.from({ length: columns * rows }, (_, id): PixelRect => {
    const [column, row] = [id % columns, Math.floor(id / columns)];
    return [margin + column * (width + spacing), margin + row * (height + spacing), width, height];
  });
  return { grid: { columns, rows, margin, spacing }, rects };
}

/** Tiles are numbered row by row, so a wider image would give each number to another. They keep their pixels. */
function renumbering(
  at: Entry,
  { columns, margin, spacing }: NonNullable<Tileset['grid']>,
  files: MapFiles,
): Tileset['currentId'] {
  const fitted = Math.floor(
    (at.int('imagewidth', 0, 0) - margin + spacing) / (at.int('tilewidth', 1) + spacing),
  );
  const saved = at.int('columns', 0, 0) || fitted;
  if (saved <= 0 || columns === 0 || saved === columns) return (id) => id;
  const change = `has ${columns} columns, and had ${saved} when the tileset was saved`;
  files.notes.add(`The image of "${at.text('name')}" ${change}. Its tiles keep their places in it.`, at);
  return (id) => (id % saved < columns ? Math.floor(id / saved) * columns + (id % saved) : -1);
}

function readIsometricGrid(at: Entry | undefined): Vec2 | undefined {
  at?.pass('width', 'height');
  return at?.text('orientation') === 'isometric' ? [at.int('width', 1), at.int('height', 1)] : undefined;
}

function partOf(at: Entry, [wholeWidth, wholeHeight]: Vec2): PixelRect {
  const [x, y] = [Math.min(at.int('x', 0, 0), wholeWidth - 1), Math.min(at.int('y', 0, 0), wholeHeight - 1)];
  const [width, height] = [at.int('width', 0, 0) || wholeWidth, at.int('height', 0, 0) || wholeHeight];
  return [x, y, Math.min(width, wholeWidth - x), Math.min(height, wholeHeight - y)];
}

function readDetails(
  at: Entry,
  files: MapFiles,
  currentId: Tileset['currentId'],
): Omit<Tile, 'id' | 'tileset' | 'image' | 'rect'> {
  const group = at.child('objectgroup', 'collision layer');
  group?.pass('id', 'name', 'type', 'draworder', 'opacity', 'visible', 'x', 'y');
  const shapes = group?.list('objects', 'object') ?? [];
  files.spend('entities', shapes.length, at);
  return {
    ...describe(at, files.notes, { typed: true }),
    animation: at
      .list('animation', 'frame')
      .map((frame) => ({ id: currentId(frame.int('tileid', 0)), milliseconds: frame.int('duration', 0) })),
    collision: shapes.map((shape) => readObject(shape, files.notes, () => undefined)),
    probability: at.number('probability', 1),
  };
}

function readTransformations(at: Entry | undefined): Tileset['transformations'] {
  const flags = { flip_x: 'hflip', flip_y: 'vflip', turn: 'rotate' } as const;
  return {
    transforms: (['flip_x', 'flip_y', 'turn'] as const).filter((each) => at?.flag(flags[each], false)),
    prefer_plain: at?.flag('preferuntransformed', false) ?? true,
  };
}

function readWangSet(at: Entry, files: MapFiles, currentId: Tileset['currentId']): WangSet {
  at.pass('tile');
  const colours = at.list('colors', 'terrain');
  for (const colour of colours) colour.pass('tile');
  const tiles = new Map<number, number[]>();
  for (const tile of at.list('wangtiles', 'terrain tile')) {
    const written = tile.raw('wangid');
    const parts = typeof written === 'string' ? written.split(',') : isJsonArray(written) ? written : [];
    if (parts.length === 8) tiles.set(currentId(tile.int('tileid', 0)), parts.map(toNumber));
    else
      files.notes.add(
        'Terrain tiles from before Tiled 1.5 are left out. Save the tileset in a newer Tiled.',
        at,
      );
  }
  const type = at.text('type');
  return {
    at,
    name: at.text('name'),
    kind: (['corner', 'edge', 'mixed'] as const).find((kind) => kind === type),
    colours: colours.map((colour) => ({
      name: colour.text('name'),
      color: colour.text('color'),
      probability: colour.number('probability', 1),
    })),
    tiles,
  };
}
