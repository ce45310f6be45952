import type { EitherField, FieldOptions, NumberField } from '../field';
import { defineComponent } from '../definition';
import { f, type Typed } from '../schema';
import { layer, texture, variantSeed } from './common';

const CHECKS = 'procedural:checkerboard';
const onMap = { field: 'view', is: ['map'] };

/** The name of a block or the number of a material. `""` and 0 are air. */
function block(options?: FieldOptions): Typed<EitherField, string | number> {
  return f.either([f.text({ suggest: 'blocks' }), f.int({ min: 0 })], options);
}

function radius(sections: number): Typed<NumberField, number> {
  return f.int({
    default: sections,
    min: 0,
    max: 8,
    control: 'slider',
    doc: 'How many sections are drawn each way.',
  });
}

const seed = f.int({ control: 'seed' });
const optionalBlock = f.optional(block({ advanced: true }));
const material = f.object({
  voxel: f.int({ required: true, initial: 1, min: 0 }),
  top: texture,
  side: texture,
  bottom: texture,
});

const biome = f.object({
  name: f.text({ initial: 'plains' }),
  temperature: f.float({ default: 0.5, step: 0.05 }),
  moisture: f.float({ default: 0.5, step: 0.05 }),
  relief: f.float({ default: 1 }),
  trees: f.float({ step: 0.01 }),
  terraces: f.float({ step: 1 }),
  surface_voxel: block({ default: 1 }),
  subsurface_voxel: block({ default: 2 }),
  subsurface_depth: f.int({ lenient: true, default: 3, min: 0 }),
});

const generator = f.union(
  'kind',
  {
    layered_terrain: {
      base_height: f.int({ default: 3 }),
      height_variation: f.int({ default: 6, min: 0 }),
      subsurface_depth: f.int({ default: 3, min: 0 }),
      surface_voxel: block({ default: 1 }),
      subsurface_voxel: block({ default: 2 }),
      deep_voxel: block({ default: 3 }),
    },
    natural_terrain: {
      sea_level: f.int({ lenient: true }),
      relief: f.int({ lenient: true, default: 40 }),
      feature_size: f.int({ lenient: true, default: 64, above: 0 }),
      tree_line: f.int({ lenient: true, default: 22 }),
      snow_line: f.int({ lenient: true, default: 30 }),
      caves: f.boolean({ default: true }),
      rivers: f.boolean({ default: true }),
      stone_voxel: block({ default: 3 }),
      beach_voxel: optionalBlock,
      cliff_voxel: optionalBlock,
      ice_voxel: optionalBlock,
      leaves_voxel: optionalBlock,
      sea_bed_voxel: optionalBlock,
      snow_voxel: optionalBlock,
      trunk_voxel: optionalBlock,
      water_voxel: optionalBlock,
      biomes: f.list(biome),
    },
  },
  { seed },
  { default: { kind: 'layered_terrain' }, initial: { kind: 'natural_terrain' } },
);

export const voxelWorld = defineComponent({
  type: 'sindri.voxel_world',
  label: 'Voxel world',
  category: 'Tiles and voxels',
  icon: 'mountain',
  order: 120,
  doc: 'Generated block terrain, with edits on top.',
  identity: { edits: { by: 'at' } },
  schema: f.object({
    blocks: f.nullable(
      f.asset('tileset', { initial: 'builtin:blocks', doc: 'The tile set that names the blocks.' }),
    ),
    generator,
    view: f.choice(['blocks', 'map'], { doc: 'Real blocks, or a flat map seen from above.' }),
    focus: f.vector(3, { int: true, doc: 'The section that the drawn part is centred on.' }),
    render_radius: radius(2),
    vertical_radius: radius(1),
    follow_camera: f.boolean({ doc: 'Centre the drawn part on the camera.' }),
    edits: f.list(
      f.object({ at: f.vector(3, { required: true, int: true }), block: block({ required: true }) }),
      { doc: 'Blocks set over the terrain. A later edit wins.' },
    ),
    materials: f.list(material, {
      default: [1, 2, 3].map((voxel) => ({ voxel, top: CHECKS, side: CHECKS, bottom: CHECKS })),
      when: { field: 'blocks', is: [null, ''] },
      doc: 'Textures for numbered blocks.',
    }),
    variant_seed: variantSeed,
    layer,
    map_flood: f.nullable(
      f.object(
        { level: f.float({ required: true, step: 1 }), block: block({ required: true }) },
        { when: onMap },
      ),
    ),
    map_water: f.nullable(f.json({ when: onMap })),
    map_cliffs: f.boolean({ when: onMap }),
    soft_edges: f.boolean({ when: onMap }),
    normal_maps: f.map(f.asset('texture'), { when: onMap }),
  }),
});
