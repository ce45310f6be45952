import type { Quat, Vec2, Vec3 } from '../../math/transform';
import type { ComponentPayloads, Components, ImagePath, PrefabPath } from '../project-types';
import type { DebugDrawing } from './debug';
import type { Scene, SceneEntity } from './scene-types';

/** Red, green, blue and alpha, each from 0 to 1. */
export type Color = readonly [r: number, g: number, b: number, a: number];

/** An entity of this build. Use it as a `parent`, or in a component where an entity's id belongs. */
export type Built = string & { readonly __built: never };

/** A placed prefab. */
export type Placed = Built & {
  /** One of its entities, by its id in the prefab. */
  inner(id: string): Built;
};

export interface BuildOptions {
  /** Something that `spawn` or `place` returned. Without one, the entity goes under the target. */
  parent?: Built;
  /** In the parent's space. Y is up, and a larger Z is nearer. */
  position?: Vec2 | Vec3;
  /** Degrees anticlockwise, or a quaternion. */
  rotation?: number | Quat;
  /** One number scales X and Y alike. */
  scale?: number | Vec2 | Vec3;
  /** Keeps hand edits from moving the entity off its plane. */
  zLocked?: boolean;
  /** Payloads by component type. With a `kiln.builder` among them, that builder owns what it makes. */
  components?: Components;
  disabled?: boolean;
}

/** Changes to components: members that are left out stay, and null removes one. */
export type ComponentPatches = {
  [Type in keyof ComponentPayloads]?: Partial<ComponentPayloads[Type]> | null;
} & { [key: string]: unknown };

export interface PlaceOptions extends Omit<BuildOptions, 'components'> {
  /** Changes to the components of the prefab's root. */
  components?: ComponentPatches;
  /** Changes to the prefab's other entities, by their id in the prefab. */
  overrides?: Record<
    string,
    Omit<BuildOptions, 'parent' | 'components'> & { name?: string; components?: ComponentPatches }
  >;
  /** For the prefab's builder, which then runs for this instance. Those that are left out are the prefab's. */
  params?: Record<string, unknown>;
  seed?: number;
  /** The ids of entities in the prefab to do without. */
  removed?: readonly string[];
}

export interface BuildContext<Params> {
  /**
   * Makes an entity. It is known by its name and those of its parents, so with distinct names every
   * entity keeps its id, pins and children as the code changes around it.
   */
  spawn(name: string, options?: BuildOptions): Built;
  /** Places an instance of a prefab. The parts of the transform that are left out are the prefab's. */
  place(prefab: PrefabPath, name: string, options?: PlaceOptions): Placed;
  /** The values set in the inspector, or else the defaults. */
  params: Params;
  /** The level round the builder. An edit that changes what a run read of it rebuilds. */
  scene: Scene;
  /**
   * A number from 0 up to 1. Without a key it is the next of a seeded stream. With one it depends only
   * on the seed and the key, so inserting a line moves nothing else.
   */
  random(key?: string | number): number;
  /** Draws over the viewport while the target is selected. Other files can import it from `kiln`. */
  debug: DebugDrawing;
  /** The entity that the builder is attached to. */
  target: Built;
}

interface ParamText {
  /** Shown in the inspector instead of the name. */
  label?: string;
  /** Shown as a tooltip. */
  doc?: string;
}

/** A default by itself, or a description of the control. With `min` and `max`, a number gets a slider. */
export type Param =
  | number
  | boolean
  | string
  | readonly unknown[]
  | (ParamText &
      (
        | { type?: undefined; value: number; min?: number; max?: number; step?: number }
        | { type?: undefined; value: boolean }
        | { type?: undefined; value: string; options?: readonly string[] }
        | { type: 'color'; value: Color }
        | { type: 'prefab'; value: PrefabPath }
        | { type: 'image'; value: ImagePath }
        | { type: 'entity' | 'entities' }
        | { type: 'point'; value: Vec2 }
        | { type: 'path'; value: readonly Vec2[]; smooth?: boolean; closed?: boolean }
      ));

type Widen<T> = T extends number ? number : T extends boolean ? boolean : T extends string ? string : T;

export type ParamValue<P> = P extends { type: 'entity' }
  ? SceneEntity | undefined
  : P extends { type: 'entities' }
    ? SceneEntity[]
    : P extends { type: 'point' }
      ? Vec2
      : P extends { type: 'path' }
        ? readonly Vec2[]
        : P extends { type: 'color' }
          ? Color
          : P extends { options: readonly (infer Choice)[] }
            ? Choice
            : P extends { value: infer Value }
              ? Widen<Value>
              : P extends readonly unknown[]
                ? { readonly [Index in keyof P]: Widen<P[Index]> }
                : Widen<P>;

export interface Builder<Params> {
  /** Each becomes a control in the inspector. Points and paths also get handles in the viewport. */
  params?: Params;
  /** States every entity, each time it runs. It has no clock, files or network. */
  build(context: BuildContext<{ readonly [Name in keyof Params]: ParamValue<Params[Name]> }>): void;
}

/** The default export of a builder's file. */
export function defineBuilder<const Params extends Record<string, Param> = Record<never, never>>(
  builder: Builder<Params>,
): Builder<Params> {
  return builder;
}

/** The global `console`. */
export interface ScriptConsole {
  /** Shown beside the code. */
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  debug(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
  /** A list, a map, an object or a grid, with a row for each of its items. */
  table(data: unknown, columns?: readonly string[]): void;
}

/** What importing a `.png` gives. */
export interface ImportedImage {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha, each from 0 to 255. The origin is the top left. */
  pixel(x: number, y: number): [r: number, g: number, b: number, a: number];
}

/** What importing a `.sheet` gives: the file's own members, and these. */
export interface ImportedSheet {
  /** Of all its sprites: the grid's, row by row, and then the free ones. */
  readonly names: readonly string[];
  readonly tiles: Readonly<
    Record<string, { weight: number; tags: readonly string[]; data: Readonly<Record<string, unknown>> }>
  >;
  readonly [member: string]: unknown;
}
