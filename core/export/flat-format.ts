/** The flat format of `--format json`. These definitions give both its types and its published JSON Schema. */
import { z } from 'zod';

const number = z.number();
const count = z.int().nonnegative();
const pair = z.array(number).length(2).readonly();
const four = z.array(number).length(4).readonly();
const color = four.describe('Red, green, blue and alpha, from 0 to 1.');
const points = z.array(pair).readonly();
const matrix = z.array(number).length(6).readonly();
const data = z.record(z.string(), z.unknown());
const bounds = z.strictObject({ left: number, bottom: number, right: number, top: number });
const frame = count.describe('An index into `frames`.');
const animation = z
  .array(z.strictObject({ frame, seconds: number }))
  .describe('The frames that show in turn, again and again. A step of 0 seconds holds for good.');

const grid = {
  columns: count,
  rows: count,
  cells: z.array(z.int().min(-1)).describe('Row by row from the top left. −1 is an empty cell.'),
  first: pair.describe('The centre of the first cell, in the world.'),
  column_step: pair.describe('From one centre to that of the next column.'),
  row_step: pair,
  stagger: z
    .strictObject({ axis: z.enum(['x', 'y']), parity: z.literal([0, 1]), shift: pair })
    .optional()
    .describe('Add `shift` where the column (axis x) or the row (axis y), modulo 2, is `parity`.'),
};

const shown = {
  entity: z.string(),
  layer: number,
  visible: z.boolean(),
  tint: color,
  parallax: pair.describe('Draw it moved by (1 − parallax) × the position of the camera.'),
  sort_y: z.boolean().describe('Its place in the list comes from its Y.'),
};

const tile = z.strictObject({
  frame,
  matrix: matrix.describe("From the frame's pixels to world units from the cell's centre, with any flips."),
  flips: count.describe(
    'The sum of 1 (horizontal), 2 (vertical), 4 (diagonal), and 8 or 16 (turned by 60° or 120°).',
  ),
  animation,
  collision: z.array(
    z.strictObject({
      points: points.describe("From the cell's centre."),
      closed: z.boolean(),
      one_way: z.boolean(),
      data,
    }),
  ),
  tags: z.array(z.string()).readonly(),
  data,
});

const drawn = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('sprite'),
    ...shown,
    frame,
    matrix: matrix.describe("From the frame's pixels to the world, as a canvas takes it: a, b, c, d, x, y."),
    animation,
  }),
  z.strictObject({
    kind: z.literal('tiles'),
    ...shown,
    ...grid,
    tiles: z.array(tile).describe('What `cells` counts.'),
  }),
  z.strictObject({ kind: z.literal('text'), ...shown, style: data.describe('The fields of `sindri.text`.') }),
]);

const shape = z.strictObject({
  entity: z.string(),
  role: z.enum(['outline', 'collider', 'field']),
  field: z.string().optional().describe('The field that is this place, as `<component>.<field>`.'),
  kind: z.enum(['rect', 'ellipse', 'capsule', 'polygon', 'path', 'point']),
  centre: pair,
  rotation: number,
  size: pair.describe('Of a rect, an ellipse or a capsule.'),
  points: points.describe('Round any shape or along a path, in the world.'),
  fields: data.describe('Such as `sensor` and `friction`.'),
});

const entity = z.strictObject({
  id: z.string(),
  name: z.string(),
  parent: z.string().nullable(),
  enabled: z.boolean().describe('False if it or an ancestor is disabled.'),
  position: z.array(number).length(3).readonly().describe('In the world, as are rotation and scale.'),
  rotation: number.describe('Radians, anticlockwise.'),
  scale: pair,
  tags: z.array(z.string()).readonly(),
  prefab: z.string().optional(),
  components: data.describe(
    'With defaults filled in. A reference is an id in `entities`, or `file.json#id`.',
  ),
});

export const flatLevel = z
  .strictObject({
    format: z.literal('kiln-level'),
    format_version: z.literal(1),
    name: z.string(),
    pixels_per_unit: number,
    bounds,
    background: color.optional(),
    frames: z.array(
      z.strictObject({
        image: z.string().describe('A path from this file.'),
        name: z.string(),
        rect: four.describe('X, Y, width and height in pixels, from the top left.'),
      }),
    ),
    entities: z.array(entity).describe('Parents first.'),
    draw: z.array(drawn).describe('Back to front.'),
    shapes: z.array(shape),
    grids: z.array(
      z.strictObject({
        entity: z.string(),
        ...grid,
        values: z.array(z.strictObject({ name: z.string(), color, solid: z.boolean() })).readonly(),
      }),
    ),
  })
  .describe('A scene, flattened. Lengths are world units, with +Y up.');

export const flatWorld = z
  .strictObject({
    format: z.literal('kiln-world'),
    format_version: z.literal(1),
    name: z.string(),
    rooms: z.array(
      z.strictObject({
        id: z.string(),
        name: z.string(),
        file: z.string(),
        position: pair.describe("Where the level's origin lies on the map."),
        depth: number,
        bounds: bounds.describe('On the map.'),
      }),
    ),
  })
  .describe('A world map: where its levels lie.');

export type FlatLevel = z.infer<typeof flatLevel>;
export type FlatWorld = z.infer<typeof flatWorld>;
