import type { Components, PrefabPath, Untyped } from '../../build/project-types';
import { cameraBehavior, parseRoomReference, tags } from '../../components';
import type { JsonObject } from '../../json/value';
import { IDENTITY } from '../../math/transform';
import { fileKindOf } from '../../project';
import { roomOf, type Rect } from '../../rooms';
import type { Handle } from '../../world';
import { addTrauma } from '../camera';
import type { Sound, SoundOptions } from '../sound';
import type { Stage } from '../stage';
import { taggedPlayer, type Neighbour } from '../travel';
import { GameEntity } from './game-entity';
import { checkFields, copyJson, finite, misuse, point, type Point } from './values';

export interface SpawnOptions {
  name?: string;
  parent?: GameEntity;
  /** Local to the parent. */
  position?: Point;
}

/** The scene, as seen from the entity that the script runs on. */
export class GameScene {
  readonly #stage: Stage;
  readonly #owner: Handle;

  /** @internal */
  constructor(stage: Stage, owner: Handle) {
    this.#stage = stage;
    this.#owner = owner;
  }

  /** The scene's file. */
  get path(): string {
    return this.#stage.path;
  }

  /** Seconds of game time since the scene began. */
  get time(): number {
    return this.#stage.time;
  }

  /** Values that every script sees, kept when another scene is loaded. */
  get shared(): Record<string, Untyped> {
    return this.#stage.host.shared;
  }

  /** By id, looking first inside the prefab instance that the script belongs to; else by name. */
  find(idOrName: string): GameEntity | undefined {
    const stage = this.#stage;
    const handle =
      stage.find(idOrName, this.#owner) ??
      stage.world.entities().find(({ name }) => name === idOrName)?.handle;
    return handle === undefined ? undefined : stage.scripts.entity(handle);
  }

  /** The enabled entities that have the tag. */
  findByTag(tag: string): GameEntity[] {
    const { roster, scripts, world } = this.#stage;
    return roster
      .with(tags.type)
      .filter((handle) => tags.of(world.get(handle).components)?.tags.includes(tag))
      .map((handle) => scripts.entity(handle));
  }

  /** Spawns a prefab. Write the path as one string literal, so that export finds it. */
  spawn(prefab: PrefabPath, options: SpawnOptions = {}): GameEntity {
    const position = options.position === undefined ? undefined : point(options.position, 'position');
    const parent = GameEntity.handleOf(options.parent, this.#stage);
    const entity = this.#stage.scripts.entity(this.#stage.spawn(prefab, parent));
    if (options.name !== undefined) entity.name = options.name;
    if (position) entity.transform.position = options.position!;
    return entity;
  }

  create(options: SpawnOptions & { components?: Partial<Components> } = {}): GameEntity {
    const transform = { ...IDENTITY, position: point(options.position ?? [0, 0], 'position') };
    const fields = {
      name: options.name,
      transform,
      components: copyJson<JsonObject>(options.components ?? {}),
    };
    for (const [type, payload] of Object.entries(fields.components)) checkFields(type, payload, payload);
    const handle = this.#stage.world.spawn(fields, GameEntity.handleOf(options.parent, this.#stage));
    return this.#stage.scripts.entity(handle);
  }

  /** Loads another scene when this step ends. Write the path as one string literal. */
  load(scene: string): void {
    this.#stage.host.load(this.#stage.resolve(scene, 'scene'));
  }

  /**
   * Takes the player, when this step ends, to an entity here or in another room (`"cave.scene#door"`, as an entity
   * field holds it), or to a scene. In a neighbour they keep their place on the world map.
   */
  goTo(target: string | GameEntity | Neighbour): void {
    const stage = this.#stage;
    if (typeof target === 'string' && !parseRoomReference(target) && fileKindOf(target) === 'scene')
      return stage.host.load(stage.resolve(target, 'scene'), {});
    if (typeof target === 'string' || target instanceof GameEntity) {
      const [scene, entity] = this.#address(target);
      return stage.host.load(scene, { entity });
    }
    const [dx, dy] = point(target?.offset, "A neighbour's offset");
    const [x, y] = stage.world.worldTransform(taggedPlayer(stage) ?? this.#owner).position;
    stage.host.load(target.scene, { position: [x - dx, y - dy] });
  }

  /** The entity that `goTo` brought the player to, until they stop touching it. */
  get entrance(): GameEntity | undefined {
    const { entrance, world, scripts } = this.#stage;
    return entrance !== undefined && world.has(entrance) ? scripts.entity(entrance) : undefined;
  }

  /** The rooms that touch this one on the world map. */
  neighbours(): Neighbour[] {
    return copyJson(this.#stage.neighbours);
  }

  /** The entity that holds the room's own fields. Undefined in a scene without bounds, as `bounds` is. */
  get room(): GameEntity | undefined {
    const room = roomOf(this.#stage.world);
    return room && this.#stage.scripts.entity(room.entity.handle);
  }

  get bounds(): Rect | undefined {
    return roomOf(this.#stage.world)?.bounds;
  }

  /** What the game remembers of an entity, in any room, for as long as it runs. It starts as an empty object. */
  memory(of: string | GameEntity): Record<string, Untyped> {
    const { memories } = this.#stage.host;
    const key = this.#address(of).join('#');
    if (!memories.has(key)) memories.set(key, {});
    return memories.get(key)!;
  }

  /** Plays a WAV, Ogg or MP3 file. Write the path as one string literal, so that export finds it. */
  playSound(clip: string, options: SoundOptions = {}): Sound {
    return this.#stage.playSound(String(clip), options);
  }

  /** Sets the volume, from 0 to 1, of one bus or of all sound. */
  setVolume(volume: number, bus?: string): void {
    this.#stage.host.mixer.setVolume(volume, bus);
  }

  restart(): void {
    this.#stage.host.load(this.path);
  }

  /** Adds trauma, from 0 to 1, to every camera that has a camera behaviour. */
  shake(trauma: number): void {
    const { roster, world } = this.#stage;
    for (const camera of roster.with(cameraBehavior.type)) addTrauma(world, camera, finite(trauma, 'trauma'));
  }

  /** The first solid collider on a line, leaving out the script's own entity. */
  raycast(
    from: Point,
    to: Point,
  ): { entity: GameEntity; point: [number, number]; normal: [number, number] } | undefined {
    const [[x1, y1], [x2, y2]] = [point(from, 'from'), point(to, 'to')];
    const hit = this.#stage.physics.raycast([x1, y1], [x2, y2], this.#owner);
    return (
      hit && {
        entity: this.#stage.scripts.entity(hit.entity),
        point: [...hit.point],
        normal: [...hit.normal],
      }
    );
  }

  #address(target: string | GameEntity): [scene: string, entity: string] {
    const far = typeof target === 'string' ? parseRoomReference(target) : undefined;
    if (far) return [this.#stage.resolve(far.scene, 'scene'), far.entity];
    const id = typeof target === 'string' ? (this.find(target)?.id ?? target) : target?.id;
    if (!id) throw misuse('That needs an entity of a scene file. One that was spawned has no id.');
    return [this.path, id];
  }
}
