// A Tiled map with its tilesets and templates read in. Lengths are pixels, +Y is down, angles are degrees clockwise.
import type { Json } from '../../json/value';
import type { Vec2 } from '../../math';
import type { Colour, Entry } from './entry';
import type { TerrainSet } from '../../sheet';

export type PixelRect = readonly [x: number, y: number, width: number, height: number];

export const FLIPPED_X = 0x80000000;
export const FLIPPED_Y = 0x40000000;
/** On a hexagonal map, a turn of 60°. */
export const FLIPPED_DIAGONALLY = 0x20000000;
export const TURNED_120 = 0x10000000;
export const TILE_BITS = 0x0fffffff;

export type PropertyValue =
  | { readonly kind: 'plain'; readonly value: Json }
  | { readonly kind: 'object'; readonly id: number; readonly at: Entry }
  | { readonly kind: 'class'; readonly type: string; readonly members: Properties; readonly at: Entry }
  | { readonly kind: 'list'; readonly items: readonly PropertyValue[] };
export type Properties = ReadonlyMap<string, PropertyValue>;

/** What maps, layers, objects, tilesets and tiles all have. */
export interface Described {
  readonly at: Entry;
  readonly className: string;
  readonly properties: Properties;
}

export interface TiledImage {
  readonly at: Entry;
  /** In the source. An embedded image has only a name. */
  readonly path: string;
  readonly embedded: boolean;
  /** Undefined if the file is missing. */
  readonly bytes?: Uint8Array;
  readonly size: Vec2;
  readonly transparent?: Colour;
}

export interface Tile extends Described {
  readonly id: number;
  readonly tileset: Tileset;
  readonly image: TiledImage;
  readonly rect: PixelRect;
  /** A frame of 0 milliseconds holds. */
  readonly animation: readonly { readonly id: number; readonly milliseconds: number }[];
  readonly collision: readonly MapObject[];
  readonly probability: number;
}

export interface WangSet {
  readonly at: Entry;
  readonly name: string;
  readonly kind?: TerrainSet['kind'];
  readonly colours: readonly {
    readonly name: string;
    readonly color: string;
    readonly probability: number;
  }[];
  /** By tile id: a colour's number, from 1, for each side and corner clockwise from the top. */
  readonly tiles: ReadonlyMap<number, readonly number[]>;
}

export interface Tileset extends Described {
  readonly name: string;
  readonly tiles: ReadonlyMap<number, Tile>;
  /** Absent in a collection of images. */
  readonly grid?: {
    readonly columns: number;
    readonly rows: number;
    readonly margin: number;
    readonly spacing: number;
  };
  /** The id that a tile has now. It differs from the saved one if the image has another width than it had. */
  currentId(saved: number): number;
  /** The size of the diamond on which collision shapes are drawn, if they are. */
  readonly isometricGrid?: Vec2;
  readonly offset: Vec2;
  /** The point of a tile object that its position names, as fractions from the top left. */
  readonly alignment?: Vec2;
  readonly fitsCell: boolean;
  readonly keepsAspect: boolean;
  readonly transformations: Pick<TerrainSet, 'transforms' | 'prefer_plain'>;
  readonly wangSets: readonly WangSet[];
}

export interface TextShape {
  readonly kind: 'text';
  readonly text: string;
  readonly family: string;
  readonly pixelSize: number;
  readonly colour: Colour;
  readonly wrap: boolean;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly across: 'left' | 'center' | 'right' | 'justify';
  readonly down: 'top' | 'center' | 'bottom';
}

export type Shape =
  | { readonly kind: 'rect' | 'ellipse' | 'capsule' | 'point' }
  | { readonly kind: 'polygon' | 'polyline'; readonly points: readonly Vec2[] }
  | { readonly kind: 'tile'; readonly tile: Tile; readonly gid: number }
  | TextShape;

export interface MapObject extends Described {
  readonly id: number;
  readonly name: string;
  readonly position: Vec2;
  readonly size: Vec2;
  readonly rotation: number;
  readonly opacity: number;
  readonly visible: boolean;
  readonly shape: Shape;
  readonly template?: MapObject;
}

export interface Chunk {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly gids: Uint32Array;
}

interface LayerBase extends Described {
  readonly name: string;
  readonly offset: Vec2;
  readonly parallax: Vec2;
  readonly tint: Colour;
  readonly opacity: number;
  readonly visible: boolean;
  readonly locked: boolean;
}

export interface TileLayer extends LayerBase {
  readonly kind: 'tilelayer';
  readonly chunks: readonly Chunk[];
}

export interface ObjectLayer extends LayerBase {
  readonly kind: 'objectgroup';
  readonly objects: readonly MapObject[];
  readonly colour?: Colour;
  readonly topDown: boolean;
}

export interface ImageLayer extends LayerBase {
  readonly kind: 'imagelayer';
  readonly image?: TiledImage;
  readonly repeat: readonly [x: boolean, y: boolean];
}

export interface GroupLayer extends LayerBase {
  readonly kind: 'group';
  readonly layers: readonly Layer[];
}

export type Layer = TileLayer | ObjectLayer | ImageLayer | GroupLayer;

export interface TiledMap extends Described {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal' | 'oblique';
  /** On an oblique map: how far right each row is shifted, and how far down each column. */
  readonly skew: Vec2;
  readonly renderOrder: string;
  /** In cells. */
  readonly size: Vec2;
  readonly tileSize: Vec2;
  readonly infinite: boolean;
  readonly stagger: { readonly axis: 'x' | 'y'; readonly index: 'odd' | 'even'; readonly side: number };
  readonly parallaxOrigin: Vec2;
  readonly background?: Colour;
  readonly tilesets: readonly Tileset[];
  readonly layers: readonly Layer[];
  /** With the defaults of its class. */
  propertiesOf(described: Omit<Described, 'at'>): Properties;
  /** Undefined if no tileset has the tile. */
  tileOf(gid: number): Tile | undefined;
}
