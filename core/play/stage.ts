import { KilnError } from '../base/problem';
import { burst, cameraBehavior, gridPlacement, kilnScript, spriteAnimation } from '../components';
import { placedPosition } from '../grid';
import { resolveEntityReference, spawnPrefab, type PrefabLibrary } from '../prefab';
import type { Handle, World } from '../world';
import { Animations } from './animation';
import { stepCamera } from './camera';
import { Particles } from './particles';
import { Physics } from './physics/physics';
import { setWorldPosition } from './pose';
import { partsOf, Roster } from './roster';
import { ScriptRunner } from './scripts/runner';
import type { StageHost } from './stage-host';

/** One scene as it runs: its own World, and the systems that move it. */
export class Stage {
  readonly roster: Roster;
  readonly physics: Physics;
  readonly scripts = new ScriptRunner(this);
  time = 0;

  private readonly particles: Particles;
  private readonly animations: Animations;
  /** For each entity of a spawned prefab, its fellows by authored id. Such entities have no ids of their own. */
  private readonly spawnScopes = new Map<Handle, ReadonlyMap<string, Handle>>();
  private seenBursts = new Set<Handle>();

  constructor(
    readonly host: StageHost,
    readonly path: string,
    readonly world: World,
    private readonly library: PrefabLibrary,
  ) {
    this.roster = new Roster(world);
    this.physics = new Physics(world, this.roster);
    this.particles = new Particles(world);
    this.animations = new Animations(world, (texture) =>
      host.index.resolve(texture, path) ? texture : texture.replace(/#[^#]*$/, ''),
    );
  }

  start(): void {
    this.placeOnGrids();
    this.scripts.start();
    this.animations.step(this.roster.with(spriteAnimation.type), 0);
    this.moveCameras(Infinity);
  }

  step(seconds: number): void {
    this.time += seconds;
    this.scripts.update(seconds);
    this.placeOnGrids();
    this.scripts.collide(this.physics.step(seconds));
    this.fireNewBursts();
    this.particles.step(seconds);
    this.animations.step(this.roster.with(spriteAnimation.type), seconds);
    this.moveCameras(seconds);
  }

  dispose(): void {
    this.physics.dispose();
  }

  /** The entity that an id means to `from`: within its own prefab first. */
  find(id: string, from: Handle): Handle | undefined {
    const fellow = this.spawnScopes.get(from)?.get(id);
    if (fellow !== undefined) return this.world.has(fellow) ? fellow : undefined;
    return this.world.has(from) ? resolveEntityReference(this.world, from, id) : this.world.find(id);
  }

  /** The project file behind an asset path. */
  resolve(reference: string, what: string): string {
    const found = this.host.index.resolve(reference, this.path);
    if (found) return found.path;
    const hint = what === 'scene' ? ' A game holds only the files that its scripts and components name.' : '';
    throw new KilnError('missing-asset', `The ${what} "${reference}" is missing.${hint}`);
  }

  spawn(prefab: string, parent: Handle | undefined): Handle {
    const { root, entities, byAuthoredId } = spawnPrefab(this.world, prefab, this.library, { parent });
    for (const handle of entities) this.spawnScopes.set(handle, byAuthoredId);
    return root;
  }

  despawn(root: Handle): void {
    for (const handle of this.world.subtree(root)) {
      this.scripts.retire(handle);
      this.spawnScopes.delete(handle);
    }
    this.world.despawn(root);
  }

  burst(handle: Handle): void {
    for (const [, payload] of partsOf(this.world.get(handle), burst.type)) {
      this.particles.emit(burst.read(payload), this.world.worldTransform(handle));
    }
  }

  /** A burst with no script beside it to fire it goes off when it appears. */
  private fireNewBursts(): void {
    const bursts = this.roster.with(burst.type);
    for (const handle of bursts) {
      if (!this.seenBursts.has(handle) && partsOf(this.world.get(handle), kilnScript.type).length === 0)
        this.burst(handle);
    }
    this.seenBursts = new Set(bursts);
  }

  private placeOnGrids(): void {
    const { world } = this;
    for (const handle of this.roster.with(gridPlacement.type)) {
      const placement = gridPlacement.of(world.get(handle).components)!;
      const grid = this.find(placement.grid, handle);
      // A grid that the entity carries would run away with it.
      if (grid === undefined || world.isWithin(grid, handle)) continue;
      const board = { components: world.get(grid).components, transform: world.worldTransform(grid) };
      const position = placedPosition(placement, world.worldTransform(handle).position, board);
      if (position) setWorldPosition(world, handle, position);
    }
  }

  private moveCameras(seconds: number): void {
    const step = { seconds, aspect: this.host.aspect, find: this.find.bind(this) };
    for (const handle of this.roster.with(cameraBehavior.type)) stepCamera(this.world, handle, step);
  }
}
