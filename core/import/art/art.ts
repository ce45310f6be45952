import { LIMITS } from '../../base/limits';
import type { Vec2 } from '../../math';
import { fileNameOf, stemOf } from '../../project';
import {
  withTerrainSets,
  withTiles,
  type CellShape,
  sheetFault,
  type FrameRect,
  type Sheet,
} from '../../sheet';
import type { Output } from '../output';
import type { MapSource } from '../source';
import type { Entry } from '../tiled/entry';
import type { PixelRect, Tile, TiledImage, Tileset } from '../tiled/model';
import { atlasGrid, paintAtlas, type Patch } from './atlas';
import { decodeImage } from '../../sheet/decode';
import { encodePng, type Pixels } from '../../sheet/png';
import { Shelf, type ImageFile, type Texture } from './shelf';
import { terrainSetsFrom } from './terrains';
import { tileDetails, type DetailContext, type FramedTile } from './tile-details';

export type TilePatch = Omit<Patch, 'pixels' | 'from'> & { readonly name: string; readonly tile: Tile };

/** Makes the images and sheets that a Tiled map needs. */
export class Art {
  private readonly textures = new Map<Tileset, Map<TiledImage, Texture>>();
  private readonly tilesByImage = new Map<Tileset, Map<TiledImage, Tile[]>>();
  private readonly wholeImages = new Map<TiledImage, string>();
  private readonly decoded = new Map<TiledImage, Pixels | undefined>();
  private readonly shelf: Shelf;
  private pixelsLeft: number = LIMITS.imagePixels;

  constructor(
    private readonly source: MapSource,
    output: Output,
    private readonly details: DetailContext,
    private readonly shape: CellShape,
  ) {
    this.shelf = new Shelf(output, details.notes);
  }

  /** The texture of a tile. Its frame is asked for by the tile's id. */
  textureOf({ tileset, image }: Tile): Texture {
    const known = this.textures.get(tileset) ?? new Map<TiledImage, Texture>();
    this.textures.set(tileset, known);
    if (!known.has(image))
      known.set(image, this.shelf.place(this.fileOf(image), this.sheetOf(tileset, image)));
    return known.get(image)!;
  }

  /** A sprite reference. A tile that is a whole image needs no sheet. */
  spriteOf(tile: Tile): string {
    const { image, rect, tileset } = tile;
    if (!tileset.grid && rect[2] === image.size[0] && rect[3] === image.size[1]) return this.whole(image);
    const { reference, frames } = this.textureOf(tile);
    return `${reference}#${frames.get(String(tile.id))}`;
  }

  whole(image: TiledImage): string {
    if (!this.wholeImages.has(image))
      this.wholeImages.set(image, this.shelf.place(this.fileOf(image)).reference);
    return this.wholeImages.get(image)!;
  }

  /** A whole image as the one frame `0`, for a tilemap to repeat. */
  asTile(image: TiledImage): Texture {
    return this.shelf.place(this.fileOf(image), { grid: { columns: 1, rows: 1 } });
  }

  /** A new image with a cell for each patch. Undefined if it would be too large, or a source is no PNG. */
  pack(name: string, patches: readonly TilePatch[], cell: Vec2, at: Entry): Texture | undefined {
    const grid = atlasGrid(patches.length, cell);
    if (!grid || !patches.every(({ tile }) => this.pixelsOf(tile.image))) return undefined;
    const [columns, rows] = grid;
    const size = [columns * cell[0], rows * cell[1]] as const;
    if (!this.afford(size)) return undefined;
    const painted = patches.map(({ tile, to, flips }) => ({
      pixels: this.pixelsOf(tile.image)!,
      from: tile.rect,
      to,
      flips,
    }));
    const names = Array.from(
      { length: columns * rows },
      (_, index) => patches[index]?.name ?? `empty ${index}`,
    );
    const sheet = { grid: { columns, rows, size, cell, names } };
    if (sheetFault(sheet)) return undefined;
    const framed = patches.map(({ to, ...patch }) => ({ ...patch, box: fractionsOf(to, cell) }));
    return this.shelf.place(
      { at, name: `${name}.png`, size, bytes: encodePng(paintAtlas(painted, cell, grid)) },
      this.withDetails(sheet, framed),
    );
  }

  private afford([width, height]: Vec2): boolean {
    if (width * height > this.pixelsLeft) return false;
    this.pixelsLeft -= width * height;
    return true;
  }

  private pixelsOf(image: TiledImage): Pixels | undefined {
    if (this.decoded.has(image)) return this.decoded.get(image);
    const pixels = image.bytes && this.afford(image.size) ? decodeImage(image.bytes) : undefined;
    if (pixels && image.transparent) {
      const [red, green, blue] = image.transparent.map((channel) => Math.round(channel * 255));
      const { data } = pixels;
      for (let at = 0; at < data.length; at += 4)
        if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data.fill(0, at, at + 4);
    }
    this.decoded.set(image, pixels);
    return pixels;
  }

  private fileOf(image: TiledImage): ImageFile {
    const { at, path, size, bytes } = image;
    const name = fileNameOf(path);
    if (image.transparent && bytes) {
      const pixels = this.pixelsOf(image);
      if (pixels) return { at, name: `${stemOf(name)}.png`, size, bytes: encodePng(pixels) };
      this.details.notes.add(
        `The transparent colour of "${name}" stays visible. Kiln can clear it only in a PNG.`,
        at,
      );
    }
    return { at, name, size, bytes, home: image.embedded ? undefined : this.source.inProject(path) };
  }

  private sheetOf(tileset: Tileset, image: TiledImage): Sheet {
    const tiles = this.tilesOf(tileset).get(image)!;
    const { size } = image;
    const rects = tiles.map(({ id, rect }): [string, FrameRect] => [String(id), fractionsOf(rect, size)]);
    const free: Sheet = { size, sprites: Object.fromEntries(rects) };
    const framed = tiles.map((tile) => ({ tile, name: String(tile.id) }));
    if (!tileset.grid) return this.withDetails(free, framed);
    const { columns, rows, margin, spacing } = tileset.grid;
    const pair = (gap: number): Vec2 | undefined => (gap > 0 ? [gap, gap] : undefined);
    const cell: Vec2 = [tiles[0].rect[2], tiles[0].rect[3]];
    const grid: Sheet = { grid: { columns, rows, size, cell, margin: pair(margin), spacing: pair(spacing) } };
    return this.withDetails(grid, framed);
  }

  /** Adds what the tilesets say of the tiles that are frames of a sheet. */
  private withDetails(sheet: Sheet, framed: readonly FramedTile[]): Sheet {
    const byFlips = Array.from({ length: 8 }, () => new Map<Tile, string>());
    for (const { tile, name, flips = 0 } of framed) byFlips[flips].set(tile, name);
    const [frames] = byFlips;
    const names = new Set<string>();
    const sets = [...new Set([...frames.keys()].map(({ tileset }) => tileset))].flatMap((tileset) =>
      terrainSetsFrom(tileset, this.shape, (tile) => frames.get(tile), names),
    );
    const byName = new Map(framed.map((each) => [each.name, each]));
    const detailed = withTiles(sheet, byName.keys(), (_, name) => {
      const each = byName.get(name)!;
      return tileDetails(each, (tile) => byFlips[each.flips ?? 0].get(tile), this.details);
    });
    return withTerrainSets(detailed, sets);
  }

  private tilesOf(tileset: Tileset): ReadonlyMap<TiledImage, Tile[]> {
    if (!this.tilesByImage.has(tileset)) {
      const groups = new Map<TiledImage, Tile[]>();
      for (const tile of tileset.tiles.values()) {
        if (!groups.has(tile.image)) groups.set(tile.image, []);
        groups.get(tile.image)!.push(tile);
      }
      this.tilesByImage.set(tileset, groups);
    }
    return this.tilesByImage.get(tileset)!;
  }
}

function fractionsOf([x, y, width, height]: PixelRect, size: Vec2): FrameRect {
  return [x / size[0], y / size[1], width / size[0], height / size[1]];
}
