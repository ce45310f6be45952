import { z } from 'zod';
import { MOST_FLIPS, terrainSetSchema } from '../../sheet';
import type { Floating } from '../../tiles';
import { documentId, entityId, request, transform, vec3 } from '../define';

const tile = z.strictObject({ frame: z.string(), flips: z.int().min(0).max(MOST_FLIPS) });
const stamp = z
  .strictObject({
    columns: z.int().positive(),
    rows: z.int().positive(),
    tiles: z.array(tile.nullable()).readonly(),
    shifted: z.boolean().optional(),
  })
  .refine(({ columns, rows, tiles }) => tiles.length === columns * rows, 'expected one tile for each cell');

const area = z.array(z.strictObject({ row: z.int(), first: z.int(), last: z.int() })).readonly();

const cells = z
  .array(z.strictObject({ entity: entityId, cells: z.record(z.string(), z.string()) }))
  .readonly();
const piece = z.strictObject({
  map: entityId,
  area,
  layers: cells,
  entities: z.array(z.strictObject({ entity: entityId, pose: transform })).readonly(),
});
const edges = z.strictObject({ left: z.int(), top: z.int(), right: z.int(), bottom: z.int() });
/** Within a gesture, take the place of what it has done so far. */
const replace = z.boolean().optional();

export const requests = {
  /** Writes `under` back and lays a piece down. With `duplicate`, copies of its entities take their places. */
  'tiles.put': request({
    document: documentId,
    label: z.string(),
    replace,
    piece,
    under: cells,
    duplicate: z.boolean().optional(),
  }).returns<Floating>(),
  /** Writes `under` back and deletes the piece's entities. */
  'tiles.remove': request({ document: documentId, label: z.string(), piece, under: cells }),
  /** Answers with the text for the clipboard. */
  'tiles.copy': request({ document: documentId, piece, cut: z.boolean() }).returns<string>(),
  /** Where they were copied, or with their middle `at` a point. A single layer's tiles go to `entity`. */
  'tiles.paste': request({
    document: documentId,
    entity: entityId,
    text: z.string(),
    at: vec3.optional(),
  }).returns<Floating>(),
  /** Edges are lasting addresses. With `together`, the layers that lie exactly over this one follow. */
  'tiles.resize': request({ document: documentId, entity: entityId, edges, together: z.boolean() }),
  /** An empty layer like `entity`, just in front of it. Answers with its id. */
  'tiles.addLayer': request({ document: documentId, entity: entityId }).returns<string>(),
  /** Gives a layer this place among the scene's, counted from the back. */
  'tiles.moveLayer': request({ document: documentId, entity: entityId, place: z.int().nonnegative() }),
  'tiles.paint': request({
    document: documentId,
    entity: entityId,
    label: z.string(),
    replace,
    shape: z.enum(['path', 'rectangle', 'fill', 'same', 'selection']),
    within: area.optional(),
    origin: vec3,
    points: z.array(vec3).readonly(),
    ink: z.discriminatedUnion('kind', [
      z.strictObject({ kind: z.literal('stamp'), stamp }),
      z.strictObject({
        kind: z.literal('random'),
        tiles: z.array(tile.extend({ weight: z.number().nonnegative() })).readonly(),
        seed: z.int(),
      }),
      z.strictObject({
        kind: z.literal('terrain'),
        terrain: z.int().nonnegative(),
        number: z.int().nonnegative().optional(),
        whole: z.boolean().optional(),
      }),
      z.strictObject({ kind: z.literal('erase') }),
    ]),
    terrains: z
      .array(
        z.union([
          terrainSetSchema,
          z.strictObject({ kind: z.string(), sprites: z.array(z.string()).readonly() }),
        ]),
      )
      .readonly(),
  }),
};

export const events = {};
