import type { Components, Untyped } from '../../build/project-types';
import {
  audioSource,
  burst,
  collider,
  colliderPieces,
  fieldPointToWorld,
  polygonCollider,
  spriteAnimation,
  tags,
} from '../../components';
import { getKey, isJsonObject, jsonEqual } from '../../json/value';
import { DEGREES, type Transform3D, type Vec2, type Vec3 } from '../../math';
import { applyPatch } from '../../prefab/merge-patch';
import { displayName, type Entity, type Handle } from '../../world';
import { vector } from '../physics/bodies';
import type { Physics } from '../physics/physics';
import { partsOf } from '../roster';
import type { Stage } from '../stage';
import { EntityTransform } from './entity-transform';
import { gameTiles, type GameTiles } from './game-tiles';
import { checkFields, copyJson, finite, misuse, point, readOnly, type Point } from './values';

const NO_POSITION = 'An entity has no position. Use transform.position, which is local, or worldPosition.';

/** An entity of the running game. Once it is despawned, it reads as it last was and refuses writes. */
export class GameEntity {
  readonly transform: EntityTransform;
  readonly #stage: Stage;
  #last: Entity;

  /** @internal */
  constructor(stage: Stage, handle: Handle) {
    this.#stage = stage;
    this.#last = stage.world.get(handle);
    this.transform = new EntityTransform(stage.world, () => this.#record);
  }

  /** @internal The handle behind an entity that a script passed in. */
  static handleOf(entity: unknown, stage: Stage): Handle | undefined {
    if (entity === undefined || entity === null) return undefined;
    if (entity instanceof GameEntity && entity.#stage === stage) return entity.#handle;
    throw misuse('A parent must be an entity of this scene.');
  }

  /** @internal Notes the entity's last state, with the world pose that its parents are about to stop giving it. */
  static retire(entity: GameEntity): void {
    entity.#last = {
      ...entity.#record,
      parent: undefined,
      transform: entity.#stage.world.worldTransform(entity.#handle),
    };
  }

  /** The id in the scene file. An entity spawned during play has none. */
  get id(): string | undefined {
    return this.#record.id;
  }

  get name(): string | undefined {
    return this.#record.name;
  }

  set name(name: string | undefined) {
    this.#stage.world.update(this.#handle, { name: name === undefined ? name : String(name) });
  }

  /** False once despawned. */
  get alive(): boolean {
    return this.#stage.world.has(this.#handle);
  }

  /** A disabled entity and its descendants are not drawn, do not collide and run no scripts. */
  get disabled(): boolean {
    return this.#record.disabled;
  }

  set disabled(disabled: boolean) {
    if (!!disabled !== this.disabled) this.#stage.world.update(this.#handle, { disabled: !!disabled });
  }

  /** The position with every parent folded in. */
  get worldPosition(): Vec3 {
    return this.transform.worldPosition;
  }

  set worldPosition(value: Point) {
    this.transform.worldPosition = value;
  }

  /** @internal Other engines have it, and a write to it would otherwise go nowhere. */
  get position(): never {
    throw misuse(NO_POSITION);
  }

  /** @internal */
  set position(_: unknown) {
    throw misuse(NO_POSITION);
  }

  get parent(): GameEntity | undefined {
    const { parent } = this.#record;
    return parent === undefined ? undefined : this.#stage.scripts.entity(parent);
  }

  get children(): GameEntity[] {
    return [...this.#stage.world.childrenOf(this.#handle)].map((child) => this.#stage.scripts.entity(child));
  }

  /** Keeps the local transform, so the entity moves with its new parent. */
  setParent(parent: GameEntity | undefined): void {
    this.#stage.world.setParent(this.#handle, GameEntity.handleOf(parent, this.#stage));
  }

  child(name: string): GameEntity | undefined {
    return this.children.find((child) => child.name === name);
  }

  hasTag(tag: string): boolean {
    return tags.of(this.#record.components)?.tags.includes(tag) ?? false;
  }

  /** A copy of a component's payload. */
  get<Type extends string>(
    type: Type,
  ): (Type extends keyof Components ? Components[Type] : Untyped) | undefined {
    return copyJson(getKey(this.#record.components, type));
  }

  /** Merges fields into a component, adding it if need be. A null field is deleted. */
  set<Type extends string>(
    type: Type,
    fields: Type extends keyof Components ? Partial<Components[Type]> : object,
  ): void {
    const patch = copyJson(fields);
    if (!isJsonObject(patch)) throw misuse(`The fields for ${type} must be an object.`);
    const before = getKey(this.#record.components, type);
    const after = applyPatch(before, patch);
    if (jsonEqual(before, after)) return;
    checkFields(type, after!, patch);
    this.#stage.world.setComponent(this.#handle, type, after);
  }

  remove(type: string): void {
    this.#stage.world.setComponent(this.#handle, type, undefined);
  }

  /** The state of the entity's script, if it has one. */
  get state(): Untyped {
    return this.#stage.scripts.stateOf(this.#handle);
  }

  /** World units per second. Needs a rigid body. */
  get velocity(): Vec2 {
    const { x, y } = this.#stage.physics.body(this.#handle)?.linvel() ?? { x: 0, y: 0 };
    return readOnly([x, y]);
  }

  set velocity(value: Vec2) {
    this.#body.setLinvel(vector(point(value, 'velocity')), true);
  }

  /** Degrees per second. Needs a rigid body. */
  get angularVelocity(): number {
    return (this.#stage.physics.body(this.#handle)?.angvel() ?? 0) * DEGREES;
  }

  set angularVelocity(degrees: number) {
    this.#body.setAngvel(finite(degrees, 'angularVelocity') / DEGREES, true);
  }

  applyImpulse(impulse: Vec2): void {
    const body = this.#body;
    // A body spawned in this step has no mass yet.
    body.recomputeMassPropertiesFromColliders();
    body.applyImpulse(vector(point(impulse, 'impulse')), true);
  }

  /** Whether a collider rests on something, against gravity. */
  get grounded(): boolean {
    return this.#stage.physics.isGrounded(this.#handle);
  }

  /** Switches to an animation clip. One that is already playing carries on. */
  play(clip: string): void {
    const clips = spriteAnimation.of(this.#record.components)?.clips ?? {};
    if (!getKey(clips, clip)) throw misuse(`"${displayName(this.#record)}" has no animation clip "${clip}".`);
    this.set(spriteAnimation.type, { playing: clip });
  }

  /** Fires the entity's particle burst. The particles outlive it. */
  burst(): void {
    if (partsOf(this.#record, burst.type).length === 0)
      throw misuse(`"${displayName(this.#record)}" has no particle burst.`);
    this.#stage.burst(this.#handle);
  }

  /** Starts the entity's Sound from its beginning. */
  playSound(): void {
    if (partsOf(this.#record, audioSource.type).length === 0)
      throw misuse(`"${displayName(this.#record)}" has no Sound. To play a file, use scene.playSound.`);
    if (this.alive) this.#stage.audio.play(this.#handle);
  }

  stopSound(): void {
    if (this.alive) this.#stage.audio.stop(this.#handle);
  }

  /** Whether a collider of its own stops things. Setting it to false makes them all sensors. */
  get solid(): boolean {
    const pieces = partsOf(this.#record, collider.type).flatMap(([, payload]) => colliderPieces(payload));
    const polygons = partsOf(this.#record, polygonCollider.type).map(([, payload]) =>
      polygonCollider.read(payload),
    );
    return [...pieces, ...polygons].some(({ sensor }) => !sensor);
  }

  set solid(solid: boolean) {
    const sensor = !solid;
    for (const [key] of partsOf(this.#record, polygonCollider.type)) this.set(key, { sensor });
    for (const [key, payload] of partsOf(this.#record, collider.type)) {
      const listed = isJsonObject(payload) && 'pieces' in payload;
      this.set(
        key,
        listed ? { pieces: colliderPieces(payload).map((piece) => ({ ...piece, sensor })) } : { sensor },
      );
    }
  }

  /** Where a point of one of its fields lies in the world now: a point, or a corner of a path or polygon. */
  toWorld(fieldPoint: Point): Vec2 {
    const [x, y] = point(fieldPoint, 'point');
    const [worldX, worldY] = fieldPointToWorld(this.#pose, [x, y]);
    return [worldX, worldY];
  }

  /** The cells of its tilemap or value grid, as they are now. */
  get tiles(): GameTiles | undefined {
    return gameTiles(this.#record.components, this.#pose, (texture) => this.#stage.sheetOf(texture));
  }

  /** Removes the entity and its descendants. */
  despawn(): void {
    if (this.alive) this.#stage.despawn(this.#handle);
  }

  /** @internal What `console.log` shows of it. */
  toJSON(): object {
    return { id: this.id, name: this.name, worldPosition: this.worldPosition };
  }

  get #handle(): Handle {
    return this.#last.handle;
  }

  get #record(): Entity {
    return this.#stage.world.tryGet(this.#handle) ?? this.#last;
  }

  get #pose(): Transform3D {
    return this.alive ? this.#stage.world.worldTransform(this.#handle) : this.#last.transform!;
  }

  get #body(): NonNullable<ReturnType<Physics['body']>> {
    const body = this.#stage.physics.body(this.#handle);
    if (body) return body;
    throw misuse(`"${displayName(this.#record)}" needs to be enabled and have a rigid body for that.`);
  }
}
