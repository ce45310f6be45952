import { mapInSteps } from '../../base/steps';
import { mapFindings, type LocatedRoom, type Project } from '../../content';
import type { Vec2 } from '../../math';
import { fileKindOf } from '../../project';
import type { Survey } from '../../protocol/features/rooms';
import type { ArgsOf } from '../../protocol/table';
import { roomGridOf, worldMapOf } from '../../rooms';
import type { World } from '../../world';
import type { Workspace } from '../workspace';

const QUIET_MS = 150;

/** Says where the rooms of world maps lie, and lists what is wrong with the maps that are open. */
export class WorldMaps {
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    project.scenes.openWorld = (path) => {
      const document = workspace.documentAt(path);
      return document?.failure ? undefined : document?.world;
    };
    const { hooks } = workspace;
    for (const hook of [hooks.opened, hooks.attached, hooks.changed, hooks.closed])
      hook.on(() => this.checkSoon());
    hooks.closed.on(({ id }) => workspace.setProblems(`rooms:${id}`, []));
    hooks.disposed.on(() => clearTimeout(this.timer));
  }

  roomsOf({ path, world }: { readonly path: string; readonly world: World }): LocatedRoom[] {
    return worldMapOf(world).rooms.map((room) => this.project.scenes.locate(room, path));
  }

  /** Of the maps that hold a scene, one that is open comes first. */
  async survey(path: string): Promise<Survey | undefined> {
    const { scenes } = this.project;
    const isMap = (file: string): boolean => fileKindOf(file) === 'worldmap';
    const open = this.workspace.documents.map((document) => document.path);
    for (const map of isMap(path) ? [path] : new Set([...open.filter(isMap), ...scenes.worldMaps()])) {
      const world = scenes.tryLoad(map);
      if (!world || (map !== path && !scenes.scenesOn(map, world).includes(path))) continue;
      await this.readScenes(map, world);
      return { map, grid: roomGridOf(world.header.metadata), rooms: this.roomsOf({ path: map, world }) };
    }
    return undefined;
  }

  async locate({ from, to, entity }: ArgsOf<'rooms.locate'>): Promise<Vec2 | undefined> {
    const { rooms = [] } = (await this.survey(from)) ?? {};
    const [here, there] = [from, to].map((path) => rooms.find((room) => room.path === path));
    const world = there && there.depth === here?.depth ? this.project.scenes.tryLoad(to) : undefined;
    const handle = world?.find(entity);
    if (handle === undefined) return undefined;
    const { position } = world!.worldTransform(handle);
    const [x, y] = [0, 1].map((axis) => position[axis] + there!.position[axis] - here!.position[axis]);
    return [x, y];
  }

  checkSoon(): void {
    clearTimeout(this.timer);
    const { workspace } = this;
    if (workspace.attached && workspace.documents.some(({ kind }) => kind === 'worldmap'))
      // It fails only when the project is closed.
      this.timer = setTimeout(() => void this.checkInTurns().catch(() => undefined), QUIET_MS);
  }

  /** Reading all the scenes of a large map takes long, but only the first time. */
  private async readScenes(map: string, world: World): Promise<void> {
    const { rooms } = worldMapOf(world);
    await this.workspace.jobs.unseen(mapInSteps(rooms, (room) => this.project.scenes.locate(room, map)));
  }

  private async checkInTurns(): Promise<void> {
    const { workspace } = this;
    for (const { kind, path, world } of workspace.documents)
      if (kind === 'worldmap') await this.readScenes(path, world);
    workspace.guard(() => this.check());
  }

  /** A missing scene is listed with the other missing files. */
  check(): void {
    if (this.workspace.documents.some(({ gestureKey }) => gestureKey !== undefined)) return this.checkSoon();
    for (const document of this.workspace.documents) {
      if (document.kind !== 'worldmap') continue;
      const rooms = this.roomsOf(document);
      const broken = rooms.flatMap(({ path, failure }) =>
        failure && path !== undefined && !this.workspace.documentAt(path) ? [failure] : [],
      );
      const found = mapFindings(rooms).map((problem) => ({ ...problem, file: document.path }));
      this.workspace.setProblems(`rooms:${document.id}`, [...broken, ...found]);
    }
  }
}
