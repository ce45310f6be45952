/** What world maps, and references from other scenes, need to know of a project's scenes. Each is read once. */
import { KilnError, noSuchFile, toProblem, type Problem } from '../base/problem';
import { readDocument } from '../document';
import { loadWorld, type PrefabFiles } from '../prefab';
import { fileKindOf, type FileIndex, type ProjectFiles } from '../project';
import {
  boundsOf,
  DEFAULT_BOUNDS,
  placeRoom,
  worldMapOf,
  type MapRoom,
  type PlacedRoom,
  type Rect,
} from '../rooms';
import type { World } from '../world';

export interface SceneOutline {
  readonly bounds: Rect;
  has(id: string): boolean;
  /** Why it cannot be read. */
  readonly failure?: Problem;
}

export interface LocatedRoom extends PlacedRoom {
  /** The scene's file. Undefined if it is missing. */
  readonly path?: string;
  /** Set if the scene is missing or broken. The room then has the size of a new one. */
  readonly failure?: Problem;
}

export class SceneFiles {
  /** The editor answers with the World of a scene that is open, which then counts in place of its file. */
  openWorld: (path: string) => World | undefined = () => undefined;
  private readonly outlines = new Map<string, SceneOutline>();

  constructor(
    private readonly files: ProjectFiles,
    private readonly index: FileIndex,
    private readonly prefabs: PrefabFiles,
  ) {}

  /** With its instances expanded. Not kept, and throws if the file does not open. */
  load(path: string): World {
    const open = this.openWorld(path);
    if (open) return open;
    const bytes = this.files.read(path);
    if (!bytes) throw noSuchFile(path);
    return loadWorld(readDocument(bytes, { file: path }).document, this.prefabs.libraryFor(path));
  }

  /** Undefined if it does not open. */
  tryLoad(path: string): World | undefined {
    try {
      return this.load(path);
    } catch (error) {
      if (error instanceof KilnError) return undefined;
      throw error;
    }
  }

  outline(path: string): SceneOutline {
    const open = this.openWorld(path);
    if (open) {
      return {
        has: (id) => open.find(id) !== undefined,
        get bounds() {
          return boundsOf(open);
        },
      };
    }
    if (!this.outlines.has(path)) this.outlines.set(path, this.read(path));
    return this.outlines.get(path)!;
  }

  /** The files of the project's world maps, by name. */
  worldMaps(): string[] {
    return [...this.index.paths].filter((path) => fileKindOf(path) === 'worldmap').sort();
  }

  /** The files that the rooms of a world map show, of those that exist. */
  scenesOn(map: string, world = this.tryLoad(map)): string[] {
    const rooms = world ? worldMapOf(world).rooms : [];
    return rooms.flatMap(({ scene }) => this.index.resolve(scene, map)?.path ?? []);
  }

  /** Finds the scene of a room of the world map `file`, and the ground that it covers. */
  locate(room: MapRoom, file: string): LocatedRoom {
    const path = this.index.resolve(room.scene, file)?.path;
    if (path === undefined || fileKindOf(path) !== 'scene') {
      const message = path ? `${path} is not a scene.` : `The scene "${room.scene}" is missing.`;
      const failure: Problem = { severity: 'error', code: 'missing-asset', message, file, entity: room.id };
      return { ...placeRoom(room, DEFAULT_BOUNDS), failure };
    }
    const { bounds, failure } = this.outline(path);
    return { ...placeRoom(room, bounds), path, failure };
  }

  forget(paths: ReadonlySet<string>): void {
    for (const path of paths) {
      if (fileKindOf(path) === 'prefab') return this.outlines.clear();
      this.outlines.delete(path);
    }
  }

  private read(path: string): SceneOutline {
    try {
      const world = this.load(path);
      const ids = new Set(world.entities().map(({ id }) => id));
      return { bounds: boundsOf(world), has: (id) => ids.has(id) };
    } catch (error) {
      return { bounds: DEFAULT_BOUNDS, has: () => false, failure: toProblem(error, { file: path }) };
    }
  }
}
