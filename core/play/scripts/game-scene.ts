import { cameraBehavior, tags } from '../../components';
import type { JsonObject } from '../../json/value';
import { IDENTITY, type Vec2 } from '../../math/transform';
import type { Handle } from '../../world';
import { addTrauma } from '../camera';
import type { Stage } from '../stage';
import { GameEntity } from './game-entity';
import { checkFields, copyJson, finite, point } from './values';

interface SpawnOptions {
  readonly name?: string;
  readonly parent?: GameEntity;
  readonly position?: unknown;
}

/** A script's view of the scene, from the entity that it runs on. */
export class GameScene {
  readonly #stage: Stage;
  readonly #owner: Handle;

  constructor(stage: Stage, owner: Handle) {
    this.#stage = stage;
    this.#owner = owner;
  }

  get path(): string {
    return this.#stage.path;
  }

  get time(): number {
    return this.#stage.time;
  }

  get shared(): Record<string, unknown> {
    return this.#stage.host.shared;
  }

  find(idOrName: string): GameEntity | undefined {
    const stage = this.#stage;
    const handle =
      stage.find(idOrName, this.#owner) ??
      stage.world.entities().find(({ name }) => name === idOrName)?.handle;
    return handle === undefined ? undefined : stage.scripts.entity(handle);
  }

  findByTag(tag: string): GameEntity[] {
    const { roster, scripts, world } = this.#stage;
    return roster
      .with(tags.type)
      .filter((handle) => tags.of(world.get(handle).components)?.tags.includes(tag))
      .map((handle) => scripts.entity(handle));
  }

  spawn(prefab: string, options: SpawnOptions = {}): GameEntity {
    const position = options.position === undefined ? undefined : point(options.position, 'position');
    const parent = GameEntity.handleOf(options.parent, this.#stage);
    const entity = this.#stage.scripts.entity(this.#stage.spawn(prefab, parent));
    if (options.name !== undefined) entity.name = options.name;
    if (position) entity.transform.position = options.position;
    return entity;
  }

  create(options: SpawnOptions & { components?: object } = {}): GameEntity {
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

  load(scene: string): void {
    this.#stage.host.load(this.#stage.resolve(scene, 'scene'));
  }

  restart(): void {
    this.#stage.host.load(this.path);
  }

  shake(trauma: number): void {
    const { roster, world } = this.#stage;
    for (const camera of roster.with(cameraBehavior.type)) addTrauma(world, camera, finite(trauma, 'trauma'));
  }

  raycast(from: unknown, to: unknown): { entity: GameEntity; point: Vec2; normal: Vec2 } | undefined {
    const [[x1, y1], [x2, y2]] = [point(from, 'from'), point(to, 'to')];
    const hit = this.#stage.physics.raycast([x1, y1], [x2, y2], this.#owner);
    return hit && { ...hit, entity: this.#stage.scripts.entity(hit.entity) };
  }
}
