import { z } from 'zod';
import { terrainSetSchema } from '../../sheet';
import { documentId, entityId, request, vec3 } from '../define';

const tile = z.strictObject({ frame: z.string(), flips: z.int().min(0).max(7) });
const stamp = z
  .strictObject({
    columns: z.int().positive(),
    rows: z.int().positive(),
    tiles: z.array(tile.nullable()).readonly(),
    shifted: z.boolean().optional(),
  })
  .refine(({ columns, rows, tiles }) => tiles.length === columns * rows, 'expected one tile for each cell');

const area = z.array(z.strictObject({ row: z.int(), first: z.int(), last: z.int() })).readonly();

export const requests = {
  'tiles.paint': request({
    document: documentId,
    entity: entityId,
    label: z.string(),
    /** Within a gesture, take the place of what it has painted so far. */
    replace: z.boolean().optional(),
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
