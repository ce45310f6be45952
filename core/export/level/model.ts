/**
 * A level is a scene as another engine wants it: prefabs expanded, every transform in world space, every reference
 * looked up, and what shows listed back to front. `flatten.ts` makes one, and each format is written from it, so the
 * formats agree. Lengths are world units with +Y up.
 */
import type { Problem } from '../../base/problem';
import type { ComponentValue, Rgba, worldText } from '../../components';
import type { GridLayout } from '../../grid';
import type { Transform3D, Vec2 } from '../../math';
import type { Rect } from '../../rooms';
import type { MapTileOptions, Sheet, TileProperties } from '../../sheet';
import type { Entity } from '../../world';

export const WHITE: Rgba = [1, 1, 1, 1];

/** An image file with its sheet. */
export interface Art {
  /** In the export. */
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly size: Vec2;
  readonly sheet?: Sheet;
}

export type PixelRect = readonly [x: number, y: number, width: number, height: number];
/** Left may exceed right, which mirrors the art. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];
/** Where three corners of a picture lie. */
export type Corners = readonly [topLeft: Vec2, topRight: Vec2, bottomLeft: Vec2];

/** A field's value, with its type where the component is known. */
export type Value =
  | { readonly type: 'int' | 'float'; readonly value: number }
  | { readonly type: 'bool'; readonly value: boolean }
  | { readonly type: 'text'; readonly value: string }
  | { readonly type: 'color'; readonly value: readonly number[] }
  /** A path in the export, or `''` for none. */
  | { readonly type: 'file'; readonly value: string }
  /** An id in this level, or `''` for none. */
  | { readonly type: 'entity'; readonly value: string }
  | { readonly type: 'null'; readonly value: null }
  | { readonly type: 'vector' | 'list'; readonly value: readonly Value[] }
  | { readonly type: 'object'; readonly value: ReadonlyMap<string, Value> };

export interface LevelEntity {
  readonly id: string;
  readonly name: string;
  readonly parent?: LevelEntity;
  /** Neither it nor an ancestor is disabled. */
  readonly enabled: boolean;
  readonly pose: Transform3D;
  /** With its ancestors' multiplied in. */
  readonly parallax: Vec2;
  readonly tags: readonly string[];
  /** On the root of an instance. */
  readonly prefab?: string;
  /** By key, the components that the level does not state in another way. */
  readonly fields: Map<string, Value>;
  readonly source: Entity;
}

interface Shown {
  readonly entity: LevelEntity;
  readonly layer: number;
  readonly tint: Rgba;
  /** Its place in the list comes from its Y. */
  readonly sortsByY?: boolean;
  /** Hidden though its entity is enabled. */
  readonly hidden?: boolean;
}

export interface Sprite extends Shown {
  readonly kind: 'sprite';
  readonly art: Art;
  /** `''` is the whole image. */
  readonly frame: string;
  readonly corners: Corners;
  readonly animation: TileProperties['animation'];
  /** Set if it stands for a cell of these tiles. */
  readonly cellOf?: Tiles;
}

export interface Tiles extends Shown {
  readonly kind: 'tiles';
  readonly art: Art;
  readonly layout: GridLayout;
  /** Where a tile's art lies, from the centre of its cell. */
  readonly box: Box;
  readonly palette: readonly { readonly frame: string; readonly flips: number }[];
  /** Row by row, an index into the palette or −1. */
  readonly cells: Int32Array;
  readonly options: MapTileOptions;
}

export interface Text extends Shown {
  readonly kind: 'text';
  readonly style: ComponentValue<typeof worldText>;
}

export type Drawn = Sprite | Tiles | Text;

/** An outline, one piece of a collider or a field that is a place, in world space. */
export interface Shape {
  readonly entity: LevelEntity;
  readonly role: 'outline' | 'collider' | 'field';
  /** Of a field that is a place: `<component>.<field>`. */
  readonly field?: string;
  readonly kind: 'rect' | 'ellipse' | 'capsule' | 'polygon' | 'path' | 'point';
  readonly centre: Vec2;
  /** Radians, anticlockwise. */
  readonly rotation: number;
  readonly size: Vec2;
  /** Round it or along it. */
  readonly points: readonly Vec2[];
  readonly fields: ReadonlyMap<string, Value>;
  readonly color?: Rgba;
  readonly layer?: number;
}

export interface ValueCells {
  readonly entity: LevelEntity;
  readonly layout: GridLayout;
  readonly values: readonly { readonly name: string; readonly color: Rgba; readonly solid: boolean }[];
  /** Row by row, an index into `values` or −1. */
  readonly cells: Int32Array;
}

export interface Level {
  /** The scene's file. */
  readonly file: string;
  readonly name: string;
  /** How many pixels of art go to a unit. */
  readonly pixelsPerUnit: number;
  /** A room's bounds, or else all that shows. */
  readonly bounds: Rect;
  /** `tiled` is the size of the map that the scene was imported from. */
  readonly boundedBy: 'room' | 'tiled' | 'content';
  /** The kind of Tiled map that it was imported from, if any. */
  readonly fromTiled?: 'finite' | 'infinite';
  readonly background?: Rgba;
  readonly layerNames: ReadonlyMap<number, string>;
  /** Parents first, in the hierarchy's order. */
  readonly entities: readonly LevelEntity[];
  readonly drawn: readonly Drawn[];
  readonly shapes: readonly Shape[];
  readonly grids: readonly ValueCells[];
}

export const NOT_EXPORTED = 'not-exported';

/** What a format cannot say. Each kind of loss is listed once a scene, at its first entity, with a count. */
export class Losses {
  private readonly kinds = new Map<string, { file: string; message: string; entities: Set<string> }>();

  add(file: string, message: string, entity?: LevelEntity): void {
    const key = `${file}\n${message}`;
    if (!this.kinds.has(key)) this.kinds.set(key, { file, message, entities: new Set() });
    if (entity) this.kinds.get(key)!.entities.add(entity.id);
  }

  get problems(): Problem[] {
    return [...this.kinds.values()].map(({ file, message, entities }) => {
      const [entity] = entities;
      const more = entities.size > 1 ? ` and ${entities.size - 1} more` : '';
      const where = entity === undefined ? '' : ` ("${entity}"${more})`;
      return { severity: 'warning', code: NOT_EXPORTED, message: `${message}${where}.`, file, entity };
    });
  }
}
