/** Takes the player from one scene to the next. */
import { kilnScript, kilnSortY, tags } from '../components';
import type { Project } from '../content';
import { relativeTransform } from '../math/compose';
import type { Vec2 } from '../math/transform';
import { neighboursOf, shiftRect, worldMapOf, type Rect, type Side } from '../rooms';
import type { Handle, World } from '../world';
import { authoredIn, respelt, type Copy } from './live-edit';
import { findPlayer } from './player';
import { setWorldPosition } from './pose';
import type { Stage } from './stage';

/** A room that touches this one on the world map. */
export interface Neighbour {
  readonly name: string;
  /** Its file. */
  readonly scene: string;
  /** `above` and `below` are the next depths. */
  readonly side: Side;
  /** Its bounds, in this room's space. */
  readonly bounds: Rect;
  /** Where its origin lies, in this room's space. */
  readonly offset: Vec2;
}

/** Where a scene change puts the player: at an entity, at a point, or with neither where that scene has it. */
export interface Arrival {
  readonly entity?: string;
  readonly position?: Vec2;
}

/** On the first world map that has the scene. Rooms that do not open are left out. */
export function neighboursOfScene({ scenes }: Project, path: string): Neighbour[] {
  for (const file of scenes.worldMaps()) {
    const map = scenes.tryLoad(file);
    if (!map || !scenes.scenesOn(file, map).includes(path)) continue;
    const rooms = worldMapOf(map)
      .rooms.map((room) => scenes.locate(room, file))
      .filter(({ failure }) => !failure);
    const here = rooms.find((room) => room.path === path);
    if (!here) continue;
    const [x, y] = here.position;
    return neighboursOf(rooms, here).map(({ room, side }) => ({
      name: room.name,
      scene: room.path!,
      side,
      bounds: shiftRect(room.area, [-x, -y]),
      offset: [room.position[0] - x, room.position[1] - y],
    }));
  }
  return [];
}

export function taggedPlayer({ roster, world }: Stage): Handle | undefined {
  return roster
    .with(tags.type)
    .find((handle) => tags.of(world.get(handle).components)!.tags.includes('player'));
}

/** The next scene's own player takes over, with the scripts' state. If it has none, the player is carried there. */
export function bringPlayer(from: Stage, to: Stage): void {
  const traveller = taggedPlayer(from);
  if (traveller === undefined) return;
  const resident = taggedPlayer(to);
  const pairs = resident === undefined ? carry(from, to, traveller) : new Map([[traveller, resident]]);
  for (const [old, next] of pairs)
    if (kilnScript.of(to.world.get(next).components)) to.scripts.inherit(next, from.scripts.statesOf(old));
  const velocity = from.physics.body(traveller)?.linvel();
  if (velocity) to.physics.body(pairs.get(traveller)!)?.setLinvel(velocity, true);
}

function carry(from: Stage, to: Stage, root: Handle): Map<Handle, Handle> {
  const copies = new Map<Handle, Handle>();
  // A player who walked behind the trees of one room does so in the next.
  const wasSorted = from.roster
    .with(kilnSortY.type)
    .some((one) => one !== root && from.world.isWithin(root, one));
  const home = wasSorted ? to.roster.with(kilnSortY.type).at(0) : undefined;
  const pose = relativeTransform(to.world.worldTransform(home), from.world.worldTransform(root));
  for (const handle of from.world.subtree(root)) {
    const { id, name, parent, transform, components, disabled } = from.world.get(handle);
    const fields = {
      id: id !== undefined && to.world.find(id) === undefined ? id : undefined,
      name,
      disabled,
      transform: handle === root ? pose : transform,
      components: respelt(from.host.project, components, from.path, to.path),
    };
    copies.set(handle, to.world.spawn(fields, handle === root ? home : copies.get(parent!)));
  }
  // Its parts go on finding one another by the ids that their prefab gave them.
  const scope = new Map<string, Handle>();
  for (const [old, copy] of copies) {
    const key = from.authoredId(old);
    if (key !== undefined) scope.set(key, copy);
  }
  to.shareScope(copies.values(), scope);
  const origin = from.copies.get(root) ?? placedIn(from, root);
  if (origin) {
    const parts = [...origin.handles].filter(([, old]) => copies.has(old));
    const handles = new Map(parts.map(([id, old]) => [id, copies.get(old)!]));
    to.copies.set(copies.get(root)!, { ...origin, handles });
  }
  return copies;
}

/** A player who leaves goes on taking the edits that are made where they were placed. */
function placedIn({ path: home, world, authored: scene }: Stage, root: Handle): Copy | undefined {
  const { id = '' } = world.get(root);
  const subtreeIn = (room: World | undefined): Copy['authored'] | undefined =>
    room?.find(id) === undefined ? undefined : authoredIn(room, room.find(id));
  const authored = subtreeIn(scene);
  if (!authored) return undefined;
  const parts = [...authored.keys()].filter((part) => world.find(part) !== undefined);
  const handles = new Map(parts.map((part) => [part, world.require(part)]));
  return {
    home,
    file: home,
    handles,
    authored,
    read({ scenes }) {
      return subtreeIn(scenes.tryLoad(this.file));
    },
  };
}

export function arrive(stage: Stage, { entity, position }: Arrival): void {
  const { world, path, host } = stage;
  const entrance = entity === undefined ? undefined : world.find(entity);
  if (entity !== undefined && entrance === undefined) {
    const message = `A script went to the entity "${entity}", which this scene does not have.`;
    host.report({ severity: 'warning', code: 'missing-entity', message, file: path });
  }
  const player = taggedPlayer(stage) ?? findPlayer(world);
  const spot = entrance === undefined ? position : world.worldTransform(entrance).position;
  stage.entrance = entrance;
  if (player !== undefined && spot) setWorldPosition(world, player, [spot[0], spot[1]]);
}
