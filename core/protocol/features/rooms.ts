import { z } from 'zod';
import type { LocatedRoom } from '../../content';
import { SEARCH_SCOPES } from '../../content/entity-search';
import type { Vec2 } from '../../math';
import { documentId, projectPath, request, vec2 } from '../define';

export interface Survey {
  /** The world map's file. */
  readonly map: string;
  readonly grid?: Vec2;
  readonly rooms: readonly LocatedRoom[];
}

export interface SearchHit {
  readonly file: string;
  readonly entity: string;
  readonly name: string;
  /** What matched, such as `game.door: key = gold`. For a name it is the entity's parents. */
  readonly detail: string;
}

export interface SearchResult {
  readonly hits: readonly SearchHit[];
  /** How many further hits are not listed. */
  readonly more: number;
  /** Files that could not be read, and so were not searched. */
  readonly unreadable: readonly string[];
}

/** The point `anchor` of the room, in fractions from its bottom left, goes to `at` on the map. */
const spot = { document: documentId, at: vec2, anchor: vec2, depth: z.int() };
const size = z.tuple([z.number().positive(), z.number().positive()]).readonly();

export const requests = {
  /** Makes the scene a room if it is none. Without bounds, they go round its tilemaps or entities. */
  'rooms.setBounds': request({
    document: documentId,
    bounds: z.strictObject({ origin: vec2, size }).optional(),
  }),
  /** Writes a new scene, empty or a copy of `template`, and puts it on the map. Answers with the room's id. */
  'rooms.add': request({
    ...spot,
    name: z.string().min(1),
    size: size.optional(),
    template: projectPath.optional(),
  }).returns<string>(),
  /** Puts a scene that exists on the map. */
  'rooms.place': request({ ...spot, path: projectPath }).returns<string>(),
  /** Of a world map, or of the first that has this scene on it. Unsaved edits count. */
  'rooms.survey': request({ path: projectPath }).returns<Survey | undefined>(),
  /** Where an entity of the scene `to` lies in the space of the scene `from`, if they share a depth of a world map. */
  'rooms.locate': request({ from: projectPath, to: projectPath, entity: z.string() }).returns<
    Vec2 | undefined
  >(),
  /** A scene's whole World, open or not, for drawing its picture. */
  'rooms.content': request({ path: projectPath }).returns<{
    readonly words: readonly number[];
    readonly text: string;
  }>(),
  /** Looks through every scene, prefab and world map, or only `file`. A newer search of them all ends it, with no result. */
  'search.find': request({
    query: z.string(),
    scope: z.enum(SEARCH_SCOPES),
    file: projectPath.optional(),
    scenesOnly: z.boolean().optional(),
  }).returns<SearchResult | undefined>(),
};

export const events = {};
