import { numberOf, isJsonArray, type Json } from '../../json/value';
import type { Vec2 } from '../../math';
import { dataTypesOf, shapeOutline, tileProperties } from '../../sheet';
import type { DataType, MapTileOptions, TileShape } from '../../sheet';
import { pixelsOf, type ExportFiles } from '../level/assets';
import type { Art } from '../level/model';
import { membersIn, typedValue } from '../level/values';
import { cutOf, type Cut } from './cuts';
import { freeName, hexColor, rounded } from './format';
import type { Image, MapObject, Point, Property, Tile, Tileset } from './format';
import { listed, propertiesOf, text } from './properties';

/** How a map or a sprite uses an image. Tiled keeps all this in the tileset, so each use has its own. */
export interface Use {
  readonly options: MapTileOptions;
  /** In pixels, +Y down. */
  readonly offset?: Vec2;
  /** The outline of the map's cell in the tile's pixels, if it is not the tile's own. */
  readonly cell?: readonly Vec2[];
}

/** A step that holds for good. */
const HOLD_MILLISECONDS = 2 ** 30;

const imageOf = ({ path, size }: Art): Image => ({ image: path, imagewidth: size[0], imageheight: size[1] });
const pointOf = ([x, y]: Vec2): Point => ({ x: rounded(x), y: rounded(y) });

export class Tilesets {
  readonly all: Tileset[] = [];
  private readonly firstGids = new Map<Cut, Map<string, number>>();
  private readonly names = new Map<string, number>();
  private next = 1;

  constructor(
    private readonly files: ExportFiles,
    private readonly isometric: boolean,
    private readonly lose: (what: string) => void,
  ) {}

  gid(art: Art, frame: string, use: Use): number {
    const cut = cutOf(art, frame);
    if (!this.firstGids.has(cut)) this.firstGids.set(cut, new Map());
    const uses = this.firstGids.get(cut)!;
    const { solid = [], animations = {} } = use.options;
    const key = JSON.stringify([solid, animations, use.offset ?? [0, 0], use.cell]);
    if (!uses.has(key)) uses.set(key, this.add(cut, use));
    return uses.get(key)! + cut.ids.get(frame)!;
  }

  private add(cut: Cut, use: Use): number {
    const { image, source, columns, margin, spacing, count } = cut;
    this.files.add(image ?? source);
    if (!image)
      this.lose(`The frames of "${source.path}" need Tiled 1.9, and few loaders read them. Save it as a PNG`);
    const types = source.sheet && dataTypesOf(source.sheet);
    const tiles = [...cut.ids]
      .map(([frame, id]) => this.tile(cut, frame, id, use, types))
      .filter((tile) => Object.keys(tile).length > 1);
    const firstgid = this.next;
    this.next += count;
    this.all.push({
      ...{ firstgid, name: freeName(this.names, cut.name), ...(image && imageOf(image)) },
      ...{ tilewidth: cut.tile[0], tileheight: cut.tile[1], margin, spacing, columns, tilecount: count },
      ...(this.isometric && { objectalignment: 'bottomleft' }),
      ...(use.offset?.some((part) => part !== 0) && { tileoffset: pointOf(use.offset) }),
      ...(tiles.length > 0 && { tiles }),
    });
    return firstgid;
  }

  private tile(cut: Cut, frame: string, id: number, use: Use, types?: Map<string, DataType>): Tile {
    const { source } = cut;
    const { collision, animation, weight, tags, data } = tileProperties(source.sheet, frame, use.options);
    const playable = animation.every((step) => cut.ids.has(step.frame));
    if (!playable)
      this.lose(`The animation of "${source.path}#${frame}" is left out, since its frames differ in size`);
    const steps = (playable ? animation : []).map(({ frame, seconds }) => ({
      tileid: cut.ids.get(frame)!,
      duration: seconds > 0 ? Math.max(Math.round(seconds * 1000), 1) : HOLD_MILLISECONDS,
    }));
    const objects = collision.map((shape, index) => collisionObject(shape, index + 1, cut.tile, use));
    const [x, y, width, height] = pixelsOf(source, frame)!;
    return {
      id,
      ...(!cut.image && { ...imageOf(source), x, y, width, height }),
      ...(weight !== 1 && { probability: weight }),
      ...listed([
        ...(frame === '' || frame === String(id) ? [] : [text('kiln.frame', frame)]),
        ...(collision.length > 0 ? [{ name: 'kiln.solid', type: 'bool', value: true } as const] : []),
        ...(tags.length > 0 ? [text('kiln.tags', JSON.stringify(tags))] : []),
        ...Object.entries(data).flatMap(([name, value]) => this.datum(name, value, types?.get(name), source)),
      ]),
      ...(objects.length > 0 && {
        objectgroup: {
          type: 'objectgroup',
          id: 1,
          name: '',
          x: 0,
          y: 0,
          visible: true,
          opacity: 1,
          draworder: 'index',
          objects,
        },
      }),
      ...(steps.length > 0 && { animation: steps }),
    };
  }

  private datum(name: string, value: Json, type: DataType | undefined, source: Art): Property[] {
    if (type === 'color' && isJsonArray(value))
      return [{ name, type, value: hexColor([...value.map((part) => numberOf(part) ?? 0), 1]) }];
    if (type === 'color' && typeof value === 'string' && /^#[\da-f]{6}$/i.test(value))
      return [{ name, type, value: `#ff${value.slice(1)}` }];
    if (type === 'file' && typeof value === 'string')
      return [{ name, type, value: this.files.asset(value, source.path).path }];
    if ((type === 'int' || type === 'float') && typeof value === 'number') return [{ name, type, value }];
    return propertiesOf(name, typedValue(value));
  }
}

function collisionObject(shape: TileShape, id: number, [width, height]: Vec2, { cell }: Use): MapObject {
  const properties = [
    ...(shape.one_way ? [{ name: 'one_way', type: 'bool', value: true } as const] : []),
    ...[...membersIn(typedValue(shape.data ?? {}))].flatMap(([name, value]) => propertiesOf(name, value)),
  ];
  const object = {
    id,
    name: '',
    type: '',
    visible: true,
    rotation: 0,
    x: 0,
    y: 0,
    width: 0,
    height: 0,
    ...listed(properties),
  };
  if (shape.shape === 'full' && cell) return { ...object, polygon: cell.map(pointOf) };
  if ('points' in shape) {
    const points = shapeOutline(shape).map(([x, y]) => pointOf([x * width, y * height]));
    return shape.shape === 'line' ? { ...object, polyline: points } : { ...object, polygon: points };
  }
  const [x, y, across, down] = 'rect' in shape ? shape.rect : [0, 0, 1, 1];
  const size = { width: rounded(across * width), height: rounded(down * height) };
  return {
    ...object,
    ...pointOf([x * width, y * height]),
    ...size,
    ...(shape.shape === 'ellipse' && { ellipse: true }),
  };
}
