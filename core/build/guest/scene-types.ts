import type { Vec2, Vec3 } from '../../math/transform';
import type { ComponentPayloads } from '../project-types';

/** The level round a builder, without that builder's own output. Lists come in id order. */
export interface Scene {
  /** By id, looking first inside the prefab instance that the builder belongs to; else by name. */
  find(idOrName: string): SceneEntity | undefined;
  /** The enabled entities that have the tag. */
  findByTag(tag: string): SceneEntity[];
  /** The enabled entities that have a component of this type. */
  findByComponent(type: keyof ComponentPayloads | (string & {})): SceneEntity[];
}

/** What can be read of an entity. Points are in the space of the builder's target. */
export interface EntityReadings {
  readonly id: string;
  readonly name: string;
  readonly parent: SceneEntity | undefined;
  readonly children: SceneEntity[];
  readonly position: Vec2;
  /** The rectangle round its shape: its outline, or else its collider, its picture, or its children's shapes. */
  readonly bounds: { readonly min: Vec2; readonly max: Vec2; readonly centre: Vec2; readonly size: Vec2 };
  /** The corners of its shape, in order. A path's can go to `alongPath`. */
  readonly points: readonly Vec2[];
  /** The cells of its tilemap or value grid, if it has one. */
  readonly tiles: SceneTiles | undefined;
  hasTag(tag: string): boolean;
  /** A component's payload, with its defaults filled in. */
  get<Type extends keyof ComponentPayloads>(type: Type): ComponentPayloads[Type] | undefined;
  get(type: string): unknown;
  /** Whether a point lies in its shape. */
  contains(point: Vec2 | Vec3): boolean;
  /** From a point to its shape: 0 inside. */
  distanceTo(point: Vec2 | Vec3): number;
}

/** An entity of the scene. In a component, it goes wherever an entity's id belongs. */
export type SceneEntity = EntityReadings & string;

/** Columns count from the left, and rows from the top. An empty cell, and any outside, gives null. */
export interface SceneTiles {
  readonly columns: number;
  readonly rows: number;
  /** The name of a cell's sprite or value. */
  get(column: number, row: number): string | null;
  /** The name in the cell that holds a point. */
  at(point: Vec2 | Vec3): string | null;
  centre(column: number, row: number): Vec2;
  /** The column and row that hold a point. They may lie outside. */
  cellAt(point: Vec2 | Vec3): Vec2;
  /** Whether the sheet gives the tile of this name a tag: `tiles.hasTag(tiles.at(point), 'wet')`. */
  hasTag(name: string | null, tag: string): boolean;
  /** The typed data that the sheet gives the tile of this name. */
  data(name: string | null): Readonly<Record<string, unknown>>;
}
