/** Tiled's JSON map format, as far as an export uses it. `xml.ts` writes the same records as TMX. */

export interface Property {
  readonly name: string;
  readonly type: 'string' | 'int' | 'float' | 'bool' | 'color' | 'file' | 'object';
  readonly value: string | number | boolean;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Geometry extends Point {
  readonly width: number;
  readonly height: number;
  /** Degrees, clockwise. */
  readonly rotation: number;
  readonly gid?: number;
  readonly point?: true;
  readonly ellipse?: true;
  readonly polygon?: readonly Point[];
  readonly polyline?: readonly Point[];
  readonly text?: { readonly text: string } & Readonly<Record<string, string | number | boolean>>;
}

export interface MapObject extends Geometry {
  readonly id: number;
  readonly name: string;
  readonly type: string;
  readonly visible: boolean;
  readonly properties?: readonly Property[];
}

export interface LayerLook {
  readonly id: number;
  readonly name: string;
  readonly x: 0;
  readonly y: 0;
  readonly visible: boolean;
  readonly opacity: number;
  readonly tintcolor?: string;
  readonly parallaxx?: number;
  readonly parallaxy?: number;
  readonly offsetx?: number;
  readonly offsety?: number;
  readonly properties?: readonly Property[];
}

export interface TileLayer extends LayerLook {
  readonly type: 'tilelayer';
  readonly width: number;
  readonly height: number;
  readonly data: readonly number[];
}

export interface ObjectLayer extends LayerLook {
  readonly type: 'objectgroup';
  readonly draworder: 'index' | 'topdown';
  readonly color?: string;
  readonly objects: readonly MapObject[];
}

export type Layer = TileLayer | ObjectLayer;

export interface Image {
  readonly image: string;
  readonly imagewidth: number;
  readonly imageheight: number;
}

export interface Tile extends Partial<Image>, Partial<Pick<Geometry, 'x' | 'y' | 'width' | 'height'>> {
  readonly id: number;
  readonly probability?: number;
  readonly properties?: readonly Property[];
  readonly objectgroup?: ObjectLayer;
  readonly animation?: readonly { readonly tileid: number; readonly duration: number }[];
}

export interface Tileset extends Partial<Image> {
  readonly firstgid: number;
  readonly name: string;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly margin: number;
  readonly spacing: number;
  readonly columns: number;
  readonly tilecount: number;
  readonly objectalignment?: 'bottomleft';
  readonly tileoffset?: Point;
  readonly tiles?: readonly Tile[];
}

export interface MapGrid {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';
  readonly width: number;
  readonly height: number;
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly staggeraxis?: 'x' | 'y';
  readonly staggerindex?: 'odd' | 'even';
  readonly hexsidelength?: number;
}

export interface TiledMap extends MapGrid {
  readonly type: 'map';
  readonly version: string;
  readonly renderorder: 'right-down';
  readonly infinite: false;
  readonly backgroundcolor?: string;
  readonly parallaxoriginx: number;
  readonly parallaxoriginy: number;
  readonly nextlayerid: number;
  readonly nextobjectid: number;
  readonly properties?: readonly Property[];
  readonly tilesets: readonly Tileset[];
  readonly layers: readonly Layer[];
}

/** A tile number with Kiln's flips in its top bits. A turn by 60° has the bit that elsewhere swaps the axes. */
export function flippedGid(gid: number, flips: number): number {
  return [31, 30, 29, 29, 28].reduce((sum, bit, own) => sum + ((flips >> own) & 1) * 2 ** bit, gid);
}

/** `#rrggbb`, or with an alpha `#aarrggbb`. */
export function hexColor([red, green, blue, alpha]: readonly number[]): string {
  const pair = (part: number): string =>
    Math.round(Math.min(Math.max(part, 0), 1) * 255)
      .toString(16)
      .padStart(2, '0');
  return `#${[...(alpha === undefined ? [] : [alpha]), red, green, blue].map(pair).join('')}`;
}

/** To a thousandth of a pixel, which hides the noise of 32-bit transforms. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

/** `wanted`, or the first of `wanted 2`, `wanted 3`… that is free. Engines look layers and tilesets up by name. */
export function freeName(taken: Map<string, number>, wanted: string): string {
  const count = (taken.get(wanted) ?? 0) + 1;
  taken.set(wanted, count);
  return count === 1 ? wanted : freeName(taken, `${wanted} ${count}`);
}
