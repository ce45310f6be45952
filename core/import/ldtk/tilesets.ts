/** A tileset becomes an image with a sheet, whose frames are named by tile id. Larger picks are frames too. */
import type { Vec2 } from '../../math';
import { fileKindOf, fileNameOf } from '../../project';
import {
  checkPixelSize,
  declaredSize,
  MAX_SHEET_CELLS,
  withTiles,
  type Border,
  type FrameRect,
  type Sheet,
} from '../../sheet';
import { Shelf, type ImageFile, type Texture } from '../art/shelf';
import type { Notes } from '../notes';
import type { Output } from '../output';
import type { MapSource } from '../source';
import { tileRect, type TileRect, type TilesetDef } from './model';
import type { ReadProject, Spot } from './read';

export interface PlacedTileset {
  readonly definition: TilesetDef;
  readonly texture: string;
  has(frame: string): boolean;
}

interface Picture extends Texture {
  readonly size: Vec2;
}

const rectName = ({ x, y, w, h }: TileRect): string => `${x},${y} ${w}x${h}`;

export class Tilesets {
  private readonly placed = new Map<number, PlacedTileset | undefined>();
  private readonly pictures = new Map<string, Picture | undefined>();
  private readonly picks = new Map<number, Map<string, TileRect>>();
  private readonly shelf: Shelf;

  constructor(
    private readonly read: ReadProject,
    private readonly source: MapSource,
    output: Output,
    private readonly notes: Notes,
  ) {
    this.shelf = new Shelf(output, notes);
    const { entities, enums, externalEnums } = read.project.defs;
    const levels = read.worlds.flatMap((world) => world.levels.map(({ level }) => level));
    const instances = levels
      .flatMap(({ layerInstances }) => layerInstances ?? [])
      .flatMap((layer) => layer.entityInstances);
    const candidates = [
      ...[...entities, ...[...enums, ...externalEnums].flatMap(({ values }) => values)].map(
        (each) => each.tileRect,
      ),
      ...instances.map(({ __tile }) => __tile),
      ...[...levels, ...instances].flatMap(({ fieldInstances }) =>
        fieldInstances.flatMap(({ __value }) => __value),
      ),
    ];
    for (const candidate of candidates) {
      const { data: rect } = tileRect.safeParse(candidate);
      if (rect)
        this.picks.set(
          rect.tilesetUid,
          (this.picks.get(rect.tilesetUid) ?? new Map<string, TileRect>()).set(rectName(rect), rect),
        );
    }
  }

  /** Undefined for a deleted one, and for LDtk's built-in icons, which are no file. Throws if the image is missing. */
  get(uid: number, from: Spot): PlacedTileset | undefined {
    if (!this.placed.has(uid)) this.placed.set(uid, this.place(uid, from));
    return this.placed.get(uid);
  }

  /** A sprite reference for a pick of tiles. */
  spriteOf(rect: TileRect | null | undefined, from: Spot): string | undefined {
    const tileset = rect && this.get(rect.tilesetUid, from);
    return tileset?.has(rectName(rect!)) ? `${tileset.texture}#${rectName(rect!)}` : undefined;
  }

  /** An image that is no tileset. It gets a sheet only if `framesOf` asks for frames. Undefined if it is missing. */
  picture(path: string, from: Spot, framesOf: (size: Vec2) => [string, FrameRect][]): Picture | undefined {
    if (!this.pictures.has(path)) {
      const file = this.imageAt(path, from);
      const frames = file ? framesOf(file.size) : [];
      const sheet = frames.length > 0 ? { sprites: Object.fromEntries(frames) } : undefined;
      this.pictures.set(path, file && { ...this.shelf.place(file, sheet), size: file.size });
    }
    return this.pictures.get(path);
  }

  /** Only what is an image by name and by content is taken, so a project cannot pull other files in. */
  private imageAt(reference: string, at: Spot): ImageFile | undefined {
    return at.guard(() => {
      const path = this.source.resolve(reference, this.read.spot.file);
      const bytes = fileKindOf(path) === 'image' ? this.source.read(path) : undefined;
      const size = bytes && declaredSize(bytes);
      if (!size?.every((side) => side > 0)) return undefined;
      checkPixelSize(size);
      return { at, name: fileNameOf(path), size, bytes, home: this.source.inProject(path) };
    });
  }

  private place(uid: number, from: Spot): PlacedTileset | undefined {
    const { tilesets } = this.read.project.defs;
    const index = tilesets.findIndex((tileset) => tileset.uid === uid);
    // LDtk leaves picks of a tileset behind when it is deleted.
    if (index < 0)
      return void this.notes.add(
        `The tileset ${uid} has been deleted. What uses it shows without its tiles.`,
        from,
      );
    const definition = tilesets[index];
    const at = this.read.spot.at('defs', 'tilesets', index, 'relPath');
    const { identifier, relPath } = definition;
    if (!relPath) {
      this.notes.add(
        `The tileset "${identifier}" is built into LDtk, or has no image. What uses it shows without its tiles.`,
        at,
      );
      return undefined;
    }
    const file =
      this.imageAt(relPath, at) ??
      at.fail(
        `The image "${relPath}" of the tileset "${identifier}" is missing or cannot be read.`,
        'missing-file',
      );
    const { reference, frames } = this.shelf.place(file, this.sheetOf(definition, file.size, at), {
      sameNames: true,
    });
    return { definition, texture: reference, has: (frame) => frames.has(frame) };
  }

  private sheetOf(definition: TilesetDef, size: Vec2, at: Spot): Sheet {
    const { uid, tileGridSize: side, spacing, padding, __cWid: saved, enumTags, customData } = definition;
    const [columns, rows] = size.map((length) => Math.floor((length - padding + spacing) / (side + spacing)));
    if (columns < 1 || rows < 1 || columns * rows > MAX_SHEET_CELLS)
      at.fail(
        `The tileset has ${Math.max(0, columns * rows)} tiles; it must have from 1 to ${MAX_SHEET_CELLS}.`,
        'limit',
      );
    // LDtk counts a strip at the edge as a column, and the image may have been widened since.
    const names = Array.from({ length: columns * rows }, (_, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      return column < saved ? String(row * saved + column) : `c${column}r${row}`;
    });
    const picks = [...(this.picks.get(uid) ?? [])].filter(
      ([, { x, y, w, h }]) => x + w <= size[0] && y + h <= size[1],
    );
    const sprites = picks.map(([name, { x, y, w, h }]): [string, FrameRect] => [
      name,
      [x / size[0], y / size[1], w / size[0], h / size[1]],
    ]);
    const borders = this.read.project.defs.entities.flatMap(
      ({ tileRect: rect, nineSliceBorders: [top, right, bottom, left] }): [string, Border][] =>
        rect?.tilesetUid === uid && left !== undefined && picks.some(([name]) => name === rectName(rect))
          ? [[rectName(rect), [left, top, right, bottom]]]
          : [],
    );
    const pair = (gap: number): Vec2 | undefined => (gap > 0 ? [gap, gap] : undefined);
    const sheet: Sheet = {
      grid: {
        columns,
        rows,
        size,
        cell: [side, side],
        margin: pair(padding),
        spacing: pair(spacing),
        names: columns === saved ? undefined : names,
      },
      ...(sprites.length > 0 && { sprites: Object.fromEntries(sprites) }),
      ...(borders.length > 0 && { borders: Object.fromEntries(borders) }),
    };
    const tags = new Map<string, string[]>();
    for (const { enumValueId, tileIds } of enumTags)
      for (const id of tileIds) tags.set(String(id), [...(tags.get(String(id)) ?? []), enumValueId]);
    const texts = new Map(customData.map(({ tileId, data }) => [String(tileId), data]));
    return withTiles(
      sheet,
      names.filter((name) => tags.has(name) || texts.has(name)),
      (_, name) => ({
        tags: tags.get(name) ?? [],
        ...(texts.has(name) && { data: { text: texts.get(name)! } }),
      }),
    );
  }
}
