/** The gameplay half of `declare module "kiln"`. The builders' half declares the types that both share. */
export const SCRIPT_TYPINGS = `
  /** A point in the plane keeps the Z that was there before. */
  export type Point = readonly [x: number, y: number] | readonly [x: number, y: number, z: number];

  /** A KeyboardEvent code such as "Space", "ArrowLeft" or "KeyA", or a list of which any will do. */
  export type Keys = string | readonly string[];

  /** An entity's place in its parent. Assign whole values: the arrays are read-only. */
  export interface EntityTransform {
    get position(): readonly [number, number, number];
    set position(value: Point);
    /** Degrees, anticlockwise. */
    angle: number;
    rotation: readonly [number, number, number, number];
    get scale(): readonly [number, number, number];
    set scale(value: Point);
    /** The same as the entity's own worldPosition. */
    get worldPosition(): readonly [number, number, number];
    set worldPosition(value: Point);
  }

  /** An entity of the running game. */
  export interface GameEntity {
    /** The id in the scene file. An entity spawned during play has none. */
    readonly id: string | undefined;
    name: string | undefined;
    /** False once despawned. */
    readonly alive: boolean;
    /** A disabled entity and its descendants are not drawn, do not collide and run no scripts. */
    disabled: boolean;
    readonly transform: EntityTransform;
    /** The position with every parent folded in. */
    get worldPosition(): readonly [number, number, number];
    set worldPosition(value: Point);
    readonly parent: GameEntity | undefined;
    readonly children: GameEntity[];
    /** Keeps the local transform, so the entity moves with its new parent. */
    setParent(parent: GameEntity | undefined): void;
    child(name: string): GameEntity | undefined;
    hasTag(tag: string): boolean;
    /** A copy of a component's payload. */
    get<Type extends string>(type: Type): (Type extends keyof Components ? Components[Type] : any) | undefined;
    /** Merges fields into a component, adding it if need be. A null field is deleted. */
    set<Type extends string>(type: Type, fields: Type extends keyof Components ? Partial<Components[Type]> : object): void;
    remove(type: string): void;
    /** The state of the entity's script, if it has one. */
    readonly state: any;
    /** World units per second. Needs a rigid body. */
    velocity: readonly [number, number];
    /** Degrees per second. Needs a rigid body. */
    angularVelocity: number;
    applyImpulse(impulse: readonly [number, number]): void;
    /** Whether a collider rests on something, against gravity. */
    readonly grounded: boolean;
    /** Switches to an animation clip. One that is already playing carries on. */
    play(clip: string): void;
    /** Fires the entity's particle burst. The particles outlive it. */
    burst(): void;
    /** Removes the entity and its descendants. */
    despawn(): void;
  }

  export interface SpawnOptions {
    name?: string;
    parent?: GameEntity;
    /** Local to the parent. */
    position?: Point;
  }

  export interface GameScene {
    /** The scene's file. */
    readonly path: string;
    /** Seconds of game time since the scene began. */
    readonly time: number;
    /** Values that every script sees, kept when another scene is loaded. */
    readonly shared: Record<string, any>;
    /** By id, looking first inside the prefab instance that the script belongs to; else by name. */
    find(idOrName: string): GameEntity | undefined;
    /** The enabled entities that have the tag. */
    findByTag(tag: string): GameEntity[];
    /** Spawns a prefab. Write the path as one string literal, so that export finds it. */
    spawn(prefab: PrefabPath, options?: SpawnOptions): GameEntity;
    create(options?: SpawnOptions & { components?: Partial<Components> }): GameEntity;
    /** Loads another scene when this step ends. Write the path as one string literal. */
    load(scene: string): void;
    restart(): void;
    /** Adds trauma, from 0 to 1, to every camera that has a camera behaviour. */
    shake(trauma: number): void;
    /** The first solid collider on a line, leaving out the script's own entity. */
    raycast(from: Point, to: Point): { entity: GameEntity; point: [number, number]; normal: [number, number] } | undefined;
  }

  export interface GameInput {
    down(keys: Keys): boolean;
    /** Went down since the last step. */
    pressed(keys: Keys): boolean;
    released(keys: Keys): boolean;
    /** -1, 0 or 1. */
    axis(negative: Keys, positive: Keys): number;
    /** The mouse or a finger. The main button is also the key "Mouse0", and the others "Mouse1" and "Mouse2". */
    readonly pointer: {
      /** Where it points in the plane Z = 0. */
      readonly world: readonly [number, number];
      /** In UI units: the view is 2 tall, with the origin at its centre. */
      readonly screen: readonly [number, number];
      readonly down: boolean;
      readonly pressed: boolean;
      readonly released: boolean;
    };
  }

  export interface ScriptContext<Properties, State> {
    readonly self: GameEntity;
    readonly scene: GameScene;
    readonly input: GameInput;
    /** The defaults, overlaid with what the inspector set. */
    readonly properties: Properties;
    readonly state: State;
    /** Seconds in one step. */
    readonly dt: number;
  }

  export interface Script<Properties, State> {
    /** Defaults, which show in the inspector. Write them as literals. */
    properties?: Properties;
    /** Makes what one entity remembers between steps. */
    state?(context: Omit<ScriptContext<Properties, unknown>, "state">): State;
    start?(context: ScriptContext<Properties, State>): void;
    /** Runs every fixed step, before physics. */
    update?(context: ScriptContext<Properties, State>): void;
    /** The entity began to touch another, or to overlap a sensor. */
    collisionStart?(context: ScriptContext<Properties, State>, other: GameEntity): void;
    collisionEnd?(context: ScriptContext<Properties, State>, other: GameEntity): void;
  }

  /** Declares a gameplay script. Export the result as the file's default. */
  export function defineScript<Properties extends object = {}, State = Record<string, any>>(
    script: Script<Properties, State>,
  ): Script<Properties, State>;
`;
