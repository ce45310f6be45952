/**
 * A level as a Tiled map. Every entity is exactly one object with a `kiln.id`: its first picture, else its first
 * shape, else a point. Whatever more it has names that object in `kiln.entity`. Tiled tints and scrolls whole layers,
 * so pictures share a layer for as long as they follow one another and agree in that.
 */
import { checkLimit } from '../../base/limits';
import type { Rgba } from '../../components';
import { cellCentre, cellOutline } from '../../grid';
import { angle2d, type Vec2 } from '../../math';
import { stemOf } from '../../project';
import { ROOM_ID } from '../../rooms';
import { FLIP_DIAGONAL, SIXTH_TURN, tileProperties } from '../../sheet';
import { pixelsOf, type ExportFiles } from '../level/assets';
import { cellOfIndex, cellSprite, placed } from '../level/cells';
import { BACKGROUND_LAYER } from '../level/draw';
import { WHITE } from '../level/model';
import type { Drawn, Level, LevelEntity, Losses, Shape, Sprite, Text, Tiles } from '../level/model';
import { flippedGid, freeName, hexColor, rounded } from './format';
import type { Geometry, Layer, LayerLook, MapObject, Property, TiledMap } from './format';
import { isNear, MapFrame } from './frame';
import { pointGeometry, shapeGeometry, textGeometry, tileGeometry } from './geometry';
import { entityProperties, fieldProperties, listed, ObjectIds, propertiesOf } from './properties';
import { Tilesets, type Use } from './tilesets';
import { valueTiles } from './value-tiles';

const SHAPE_LAYERS: Record<Shape['role'], string> = {
  outline: 'Outlines',
  collider: 'Colliders',
  field: 'Fields',
};

interface Look {
  readonly name: string;
  readonly visible: boolean;
  readonly tint?: Rgba;
  readonly parallax?: Vec2;
  readonly color?: string;
  readonly sortsByY?: boolean;
}

export class MapWriter {
  readonly frame: MapFrame;
  private readonly ids: ObjectIds;
  private readonly tilesets: Tilesets;
  private readonly layers: Layer[] = [];
  private readonly layerNames = new Map<string, number>();
  /** The entities that have their own object. */
  private readonly stated = new Set<LevelEntity>();
  private readonly parts = new Map<string, number>();
  private open?: { readonly key: string; readonly look: Look; readonly objects: MapObject[] };
  private looseCells = 0;

  constructor(
    private readonly level: Level,
    density: number,
    files: ExportFiles,
    private readonly losses: Losses,
  ) {
    this.frame = new MapFrame(level, density);
    this.ids = new ObjectIds(level.entities);
    const isometric = this.frame.grid.orientation === 'isometric';
    this.tilesets = new Tilesets(files, isometric, (what) => losses.add(level.file, what));
  }

  write(): TiledMap {
    const { level, frame, ids } = this;
    const pictured = new Set(level.drawn.filter(standsForEntity).map(({ entity }) => entity));
    // Shapes are editor's marks and stay hidden, but a map that came from Tiled gets them back as it showed them.
    const inPlace = level.fromTiled ? level.shapes.filter(({ role }) => role === 'outline') : [];
    const items = [...level.drawn, ...inPlace].sort((a, b) => a.layer! - b.layer!);
    for (const item of items) {
      if ('role' in item) this.addShape(item, this.markLook(item), pictured);
      else if (item.kind === 'tiles') this.addTiles(item);
      else this.addPicture(item);
    }
    for (const grid of level.grids) this.addTiles(valueTiles(grid, frame.density));
    for (const [role, name] of Object.entries(SHAPE_LAYERS)) {
      if (role === 'outline' && level.fromTiled) continue;
      const look = { name, visible: false };
      for (const shape of level.shapes) if (shape.role === role) this.addShape(shape, look, pictured);
    }
    for (const entity of level.entities) {
      if (this.stated.has(entity)) continue;
      const point = pointGeometry(frame, placed(entity, [0, 0]), angle2d(entity.pose));
      this.addObject(entity, point, { name: 'Entities', visible: false });
    }
    this.close();

    const [x, y] = frame.pixel([0, 0]).map(rounded);
    const room = level.entities.find(({ id }) => id === ROOM_ID);
    return {
      ...{ type: 'map', version: '1.8', ...frame.grid, renderorder: 'right-down', infinite: false },
      ...(level.background && { backgroundcolor: hexColor(level.background) }),
      ...{
        parallaxoriginx: x,
        parallaxoriginy: y,
        nextlayerid: this.layers.length + 1,
        nextobjectid: ids.next,
      },
      properties: [
        { name: 'kiln.pixels_per_unit', type: 'float', value: frame.density },
        { name: 'kiln.origin.x', type: 'float', value: x },
        { name: 'kiln.origin.y', type: 'float', value: y },
        ...(room ? fieldProperties(room, ids) : []),
      ],
      tilesets: this.tilesets.all,
      layers: this.layers,
    };
  }

  private layerName(layer: number): string {
    return this.level.layerNames.get(layer) ?? (layer === BACKGROUND_LAYER ? 'Background' : `Layer ${layer}`);
  }

  private markLook({ entity, layer = 0, color }: Shape): Look {
    let hidden = false;
    for (let at: LevelEntity | undefined = entity; at; at = at.parent)
      hidden ||= at.source.editor.hidden === true;
    const [name, tint] = [this.layerName(layer), [1, 1, 1, color![3]] as const];
    return { name, visible: !hidden, tint, parallax: entity.parallax, color: hexColor(color!.slice(0, 3)) };
  }

  private addShape(shape: Shape, look: Look, pictured: ReadonlySet<LevelEntity>): void {
    const { entity, role, kind } = shape;
    if (kind === 'capsule') this.losses.add(this.level.file, 'A capsule becomes a polygon', entity);
    const properties = propertiesOf(`kiln.${role}`, { type: 'object', value: shape.fields });
    const isPart = role === 'field' || pictured.has(entity) || this.stated.has(entity);
    this.addObject(
      entity,
      shapeGeometry(this.frame, shape),
      look,
      isPart ? (shape.field ?? role) : undefined,
      properties,
    );
  }

  private addPicture(drawn: Sprite | Text, part?: string): void {
    const { entity, layer, tint, sortsByY, hidden } = drawn;
    const name = drawn.kind === 'sprite' && hidden ? entity.name || entity.id : this.layerName(layer);
    const look = { name, visible: !hidden, tint, parallax: entity.parallax, sortsByY };
    const geometry =
      drawn.kind === 'text'
        ? textGeometry(this.frame, drawn)
        : tileGeometry(this.frame, drawn.corners, this.gidOf(drawn));
    if (drawn.kind === 'text')
      this.losses.add(this.level.file, "Text is set in the reader's own fonts, without effects", entity);
    const isOwn = standsForEntity(drawn) && !this.stated.has(entity);
    this.addObject(
      entity,
      geometry,
      look,
      isOwn ? undefined : (part ?? (standsForEntity(drawn) ? drawn.kind : 'tile')),
    );
  }

  private gidOf({ art, frame, animation, cellOf }: Sprite): number {
    if (cellOf) return this.tilesets.gid(art, frame, { options: cellOf.options });
    const differs = animation.length > 1 || tileProperties(art.sheet, frame).animation.length > 0;
    return this.tilesets.gid(art, frame, { options: differs ? { animations: { [frame]: animation } } : {} });
  }

  /** With `part`, it is a further object of the entity. */
  private addObject(
    entity: LevelEntity,
    geometry: Geometry,
    look: Look,
    part?: string,
    more: Property[] = [],
  ): void {
    const key = JSON.stringify(look);
    if (this.open?.key !== key) this.close();
    this.open ??= { key, look, objects: [] };
    const { id, name, tags, prefab, enabled } = entity;
    const [identity, properties] =
      part === undefined
        ? [
            { id: this.ids.of(id), name, type: tags[0] ?? stemOf(prefab ?? '') },
            entityProperties(entity, this.ids),
          ]
        : [
            {
              id: this.ids.of(id, freeName(this.parts, `${id} ${part}`)),
              name: `${name} ${part}`.trim(),
              type: part.split(' ')[0],
            },
            [this.ownerOf(entity)],
          ];
    if (part === undefined) this.stated.add(entity);
    this.open.objects.push({
      ...identity,
      ...geometry,
      visible: enabled,
      properties: [...properties, ...more],
    });
  }

  private ownerOf({ id }: LevelEntity): Property {
    return { name: 'kiln.entity', type: 'object', value: this.ids.of(id) };
  }

  private close(): void {
    if (!this.open) return;
    const { look, objects } = this.open;
    this.open = undefined;
    const descends = objects.every(({ y }, index) => index === 0 || objects[index - 1].y <= y);
    const draworder = look.sortsByY && descends ? 'topdown' : 'index';
    this.layers.push({ type: 'objectgroup', ...this.layerLook(look), draworder, color: look.color, objects });
  }

  private layerLook({
    name,
    visible,
    tint = WHITE,
    parallax: [parallaxx, parallaxy] = [1, 1],
  }: Look): LayerLook {
    const tintcolor = hexColor(tint.slice(0, 3));
    if (tint.some((part) => part > 1))
      this.losses.add(this.level.file, 'A tint cannot be brighter than white');
    return {
      ...{ id: this.layers.length + 1, name: freeName(this.layerNames, name), x: 0, y: 0, visible },
      opacity: rounded(Math.min(Math.max(tint[3], 0), 1)),
      ...(tintcolor !== '#ffffff' && { tintcolor }),
      ...((parallaxx !== 1 || parallaxy !== 1) && { parallaxx, parallaxy }),
    };
  }

  /** What a tile layer cannot hold becomes tile objects, so that no cell is lost. */
  private addTiles(tiles: Tiles): void {
    const { entity, art, cells, palette, hidden } = tiles;
    const { width, height, orientation } = this.frame.grid;
    const fit = this.frame.fit(tiles);
    const { size, use } = this.useOf(tiles);
    const data = new Array<number>(fit ? width * height : 0).fill(0);
    const gids = new Map<number, number>();
    const gidAt = (entry: number): number => {
      const { frame, flips } = palette[entry];
      const [, , across, down] = pixelsOf(art, frame)!;
      // On hexagons Tiled turns by sixths and cannot swap the axes, and elsewhere the other way round.
      const sayable =
        isNear(across, size[0]) &&
        isNear(down, size[1]) &&
        (orientation === 'hexagonal' ? !(flips & FLIP_DIAGONAL) : flips < SIXTH_TURN);
      return sayable ? flippedGid(this.tilesets.gid(art, frame, use), flips) : 0;
    };
    const loose: number[] = [];
    cells.forEach((entry, index) => {
      if (entry < 0) return;
      const [column, row] = cellOfIndex(tiles, index).map((at, axis) => at + (fit?.cell[axis] ?? -Infinity));
      const inside = column >= 0 && row >= 0 && column < width && row < height;
      if (inside && !gids.has(entry)) gids.set(entry, gidAt(entry));
      if (inside && gids.get(entry)) data[row * width + column] = gids.get(entry)!;
      else loose.push(index);
    });
    if (fit) {
      this.close();
      const look = {
        name: entity.name || entity.id,
        visible: entity.enabled && !hidden,
        tint: tiles.tint,
        parallax: entity.parallax,
      };
      const [offsetx, offsety] = fit.offset;
      this.layers.push({
        ...{ type: 'tilelayer', ...this.layerLook(look), width, height },
        ...((offsetx !== 0 || offsety !== 0) && { offsetx, offsety }),
        ...listed([this.ownerOf(entity), ...fieldProperties(entity, this.ids)]),
        data,
      });
    }
    if (loose.length === 0) return;
    checkLimit('entities', (this.looseCells += loose.length), { file: this.level.file, entity: entity.id });
    const cause = fit
      ? 'that lie outside the bounds, or are scaled or turned,'
      : "that are not on the map's one grid";
    this.losses.add(this.level.file, `Cells ${cause} become tile objects`, entity);
    for (const index of loose)
      this.addPicture(cellSprite(tiles, index), `tile ${cellOfIndex(tiles, index).join()}`);
  }

  private useOf({ entity, layout, box, options }: Tiles): { size: Vec2; use: Use } {
    const [across, down] = [0, 1].map((axis) => entity.pose.scale[axis] * this.frame.density);
    const [width, height] = layout.cellSize;
    const size: Vec2 = [(box[2] - box[0]) * across, (box[1] - box[3]) * down];
    const offset: Vec2 = [
      Math.round((box[0] + width / 2) * across) + 0,
      Math.round(-(box[3] + height / 2) * down) + 0,
    ];
    const fills =
      layout.kind === 'orthogonal' && isNear(size[0], width * across) && isNear(size[1], height * down);
    if (fills && offset[0] === 0 && offset[1] === 0) return { size, use: { options } };
    const centre = cellCentre(layout, [0, 0]);
    const cell = cellOutline(layout, [0, 0]).map(([x, y]): Vec2 => [
      rounded((x - centre[0] - box[0]) * across),
      rounded((box[1] - y + centre[1]) * down),
    ]);
    return { size, use: { options, offset, cell } };
  }
}

function standsForEntity(drawn: Drawn): boolean {
  return drawn.kind === 'text' || (drawn.kind === 'sprite' && !drawn.cellOf);
}
