import { KilnError } from '../base/problem';
import { burst, cameraBehavior, gridPlacement, kilnScript, spriteAnimation, tilemap } from '../components';
import { placedPosition } from '../grid';
import { prefabsWithin, resolveEntityReference, spawnPrefab } from '../prefab';
import type { Sheet } from '../sheet';
import type { Handle, World } from '../world';
import { Animations } from './animation';
import { stepCamera } from './camera';
import { followCopy, followScene, type Copy } from './live-edit';
import { Particles } from './particles';
import { Physics } from './physics/physics';
import { setWorldPosition } from './pose';
import { partsOf, Roster } from './roster';
import { ScriptRunner } from './scripts/runner';
import { AudioSources, type Sound, type SoundOptions } from './sound';
import type { StageHost } from './stage-host';
import { neighboursOfScene, taggedPlayer, type Neighbour } from './travel';
import { Widgets } from './widgets';

/** One scene as it runs: its own World, and the systems that move it. */
export class Stage {
  readonly roster: Roster;
  /** @internal Public types must not lead to those of Rapier, which need the DOM. */
  readonly physics: Physics;
  readonly scripts = new ScriptRunner(this);
  readonly audio = new AudioSources(this);
  readonly widgets = new Widgets(this);
  time = 0;
  /** The entity at which the player arrived, until they step off it. */
  entrance: Handle | undefined;
  /** @internal The scene as its files have it, against which edits are told from what the game has done. */
  authored: World;
  /** @internal By their roots. */
  readonly copies = new Map<Handle, Copy>();

  private readonly particles: Particles;
  private readonly animations: Animations;
  /** For each entity of a spawned prefab, its fellows by authored id. Such entities have no ids of their own. */
  private readonly spawnScopes = new Map<Handle, Map<string, Handle>>();
  private knownNeighbours: readonly Neighbour[] | undefined;
  private seenBursts = new Set<Handle>();

  constructor(
    readonly host: StageHost,
    public path: string,
    readonly world: World,
  ) {
    this.authored = world.fork();
    this.roster = new Roster(world);
    this.physics = new Physics(world, this.roster, (texture) => this.sheetOf(texture));
    this.particles = new Particles(world);
    this.animations = new Animations(world, (texture) =>
      host.index.resolve(texture, path) ? texture : texture.replace(/#[^#]*$/, ''),
    );
  }

  start(): void {
    this.placeOnGrids();
    this.host.busy(() => this.physics.sync());
    this.scripts.start();
    this.audio.step();
    this.animations.step(this.roster.with(spriteAnimation.type), 0);
    this.moveCameras(Infinity);
  }

  step(seconds: number): void {
    const isFirst = this.time === 0;
    this.time += seconds;
    this.widgets.step();
    this.scripts.update(seconds);
    this.placeOnGrids();
    // The first step sorts every collider into the broad phase, which is no script's doing.
    const collisions = isFirst
      ? this.host.busy(() => this.physics.step(seconds))
      : this.physics.step(seconds);
    const { entrance } = this;
    for (const { entities, started } of entrance === undefined ? [] : collisions) {
      if (!started && entities.includes(entrance!) && entities.includes(taggedPlayer(this)!))
        this.entrance = undefined;
    }
    this.scripts.collide(collisions);
    this.audio.step();
    this.fireNewBursts();
    this.particles.step(seconds);
    this.animations.step(this.roster.with(spriteAnimation.type), seconds);
    this.moveCameras(seconds);
  }

  /** Takes in files that have changed. `authored` is the scene as they have it now. */
  follow(authored: World): void {
    followScene(this, this.authored, authored);
    this.authored = authored;
    for (const [root, copy] of this.copies) followCopy(this, root, copy);
    this.knownNeighbours = undefined;
    this.roster.touch(tilemap.type);
    this.physics.sync();
    this.audio.step();
  }

  fileMoved(from: string, to: string): void {
    if (this.path === from) this.path = to;
    for (const copy of this.copies.values()) {
      if (copy.home === from) copy.home = to;
      if (copy.file === from) copy.file = to;
    }
  }

  get neighbours(): readonly Neighbour[] {
    return (this.knownNeighbours ??= this.host.busy(() => neighboursOfScene(this.host.project, this.path)));
  }

  sheetOf(texture: string): Sheet | undefined {
    return this.host.project.sheetOfTexture(texture, this.path);
  }

  /** A sound that is missing is a problem, but stops nothing. */
  playSound(clip: string, options: SoundOptions): Sound {
    const { host, path } = this;
    const file = host.index.resolve(clip, path)?.path;
    const message = `The sound "${clip}" is missing.`;
    if (file === undefined) host.report({ severity: 'warning', code: 'missing-asset', message, file: path });
    return host.mixer.play(file, options);
  }

  /** The id by which the other entities of its prefab know an entity. */
  authoredId(handle: Handle): string | undefined {
    const spawned = [...(this.spawnScopes.get(handle) ?? [])].find(([, fellow]) => fellow === handle);
    return spawned?.[0] ?? this.world.get(handle).link?.key;
  }

  shareScope(handles: Iterable<Handle>, scope: Map<string, Handle>): void {
    for (const handle of handles) this.spawnScopes.set(handle, scope);
  }

  /** @internal For a part that a copy has gained. */
  joinScope(handle: Handle, root: Handle, key: string | undefined): void {
    const scope = this.spawnScopes.get(root)!;
    this.shareScope([handle], key === undefined ? scope : scope.set(key, handle));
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
    const home = this.path;
    const library = this.host.project.prefabs.libraryFor(home);
    const { root, entities, byAuthoredId } = spawnPrefab(this.world, prefab, library, { parent });
    const handles = new Map(byAuthoredId);
    this.shareScope(entities, handles);
    this.copies.set(root, {
      home,
      file: this.resolve(prefab, 'prefab'),
      handles,
      authored: library.get(prefab).tree.entities,
      read({ prefabs, index }) {
        const current = prefabs.libraryFor(this.home).get(index.referenceTo(this.file, this.home));
        return prefabsWithin([current]).some(({ failure }) => failure) ? undefined : current.tree.entities;
      },
    });
    return root;
  }

  despawn(root: Handle): void {
    for (const handle of this.world.subtree(root)) {
      this.scripts.retire(handle);
      this.spawnScopes.delete(handle);
      this.copies.delete(handle);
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

  /** With infinite seconds they jump to their targets. */
  moveCameras(seconds: number): void {
    const step = { seconds, aspect: this.host.aspect, find: this.find.bind(this) };
    for (const handle of this.roster.with(cameraBehavior.type)) stepCamera(this.world, handle, step);
  }
}
