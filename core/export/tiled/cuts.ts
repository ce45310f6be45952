/**
 * A Tiled tileset is one image cut into equal tiles. A sheet's grid usually is that already, and so is a whole image.
 * Any other frames are copied into a new image, one for each size.
 */
import { digest } from '../../build/keys';
import type { Vec2 } from '../../math';
import { stemOf } from '../../project';
import { cellName, sheetFrames } from '../../sheet';
import { pixelsOf, redrawnArt } from '../level/assets';
import type { Art } from '../level/model';

export interface Cut {
  readonly name: string;
  /** What the tileset shows. Undefined where frames can only be named by their rectangles in `source`. */
  readonly image?: Art;
  readonly source: Art;
  readonly tile: Vec2;
  readonly columns: number;
  readonly margin: number;
  readonly spacing: number;
  readonly count: number;
  /** Tile ids by frame. */
  readonly ids: ReadonlyMap<string, number>;
}

const cuts = new WeakMap<Art, Map<string, Cut>>();

export function cutOf(art: Art, frame: string): Cut {
  if (!cuts.has(art)) cuts.set(art, new Map());
  const known = cuts.get(art)!;
  if (!known.has(frame)) {
    const cut = frame === '' ? wholeCut(art) : (gridCut(art, frame) ?? packedCut(art, frame));
    for (const name of cut.ids.keys()) if (!known.has(name)) known.set(name, cut);
  }
  return known.get(frame)!;
}

function wholeCut(art: Art): Cut {
  const plain = { columns: 1, margin: 0, spacing: 0, count: 1 };
  return {
    name: stemOf(art.path),
    image: art,
    source: art,
    tile: art.size,
    ...plain,
    ids: new Map([['', 0]]),
  };
}

/** Tiled and the engines count columns from the image's width, with one margin and one spacing for both axes. */
function gridCut(art: Art, frame: string): Cut | undefined {
  const grid = art.sheet?.grid;
  if (!grid) return undefined;
  const [margin, , width, height] = pixelsOf(art, cellName(grid, 0))!;
  const spacing = grid.spacing?.[0] ?? 0;
  const fitting = (edges: number): number[] =>
    [width, height].map((side, axis) =>
      Math.floor((art.size[axis] - edges * margin + spacing) / (side + spacing)),
    );
  const [columns, rows] = fitting(1);
  const ids = new Map<string, number>();
  for (let index = 0; index < grid.columns * grid.rows; index++) {
    const [column, row, name] = [
      index % grid.columns,
      Math.floor(index / grid.columns),
      cellName(grid, index),
    ];
    const wanted = [margin + column * (width + spacing), margin + row * (height + spacing), width, height];
    if (pixelsOf(art, name)!.every((part, side) => part === wanted[side]))
      ids.set(name, row * columns + column);
    else if (!Object.hasOwn(art.sheet.sprites ?? {}, name)) return undefined;
  }
  if (!ids.has(frame)) return undefined;
  const counts = { columns, margin, spacing, count: columns * rows };
  return { name: stemOf(art.path), image: art, source: art, tile: [width, height], ...counts, ids };
}

function packedCut(art: Art, frame: string): Cut {
  const [, , width, height] = pixelsOf(art, frame)!;
  const frames = [...sheetFrames(art.sheet!).keys()]
    .map((name) => ({ name, rect: pixelsOf(art, name)! }))
    .filter(({ rect }) => rect[2] === width && rect[3] === height);
  const columns = Math.min(frames.length, Math.ceil(Math.sqrt((frames.length * height) / width)));
  const rows = Math.ceil(frames.length / columns);
  const name = `${stemOf(art.path)}-${width}x${height}`;
  const size: Vec2 = [columns * width, rows * height];
  const image = redrawnArt(`${name}-${digest(art.path).slice(-4)}`, art, size, (x, y) => {
    const from = frames[Math.floor(y / height) * columns + Math.floor(x / width)]?.rect;
    return from && [from[0] + (x % width), from[1] + (y % height)];
  });
  const counts = {
    columns: image ? columns : 0,
    margin: 0,
    spacing: 0,
    count: image ? columns * rows : frames.length,
  };
  return {
    name,
    image,
    source: art,
    tile: [width, height],
    ...counts,
    ids: new Map(frames.map((each, id) => [each.name, id])),
  };
}
