import { f } from '../schema';

export const CLEAR = [0, 0, 0, 0];
export const BLACK = [0, 0, 0, 1];
export const ANCHORS = [
  'center',
  'top',
  'bottom',
  'left',
  'right',
  'top_left',
  'top_right',
  'bottom_left',
  'bottom_right',
] as const;
export type Anchor = (typeof ANCHORS)[number];

export const layer = f.int({
  control: 'layer',
  doc: 'A higher layer is drawn in front, whatever the depth.',
});
export const tint = f.color({ doc: 'Multiplies the colours of the image.' });
export const texture = f.asset('texture', {
  required: true,
  initial: 'procedural:checkerboard',
  doc: 'An image, or one frame of its sheet as `image.png#frame`.',
});
export const normalMap = f.asset('texture', {
  advanced: true,
  doc: 'An image of surface directions, for lighting.',
});
export const anchor = f.choice(ANCHORS, {
  doc: 'The point of the screen, or of the parent, that the position is measured from.',
});
export const projection = f.choice(['orthogonal', 'isometric'], { doc: 'Square cells or diamonds.' });
export const variantSeed = f.int({ control: 'seed', doc: 'Decides which variant each block shows.' });
export const fitContent = f.list(f.boolean(), {
  default: [false, false],
  indexed: true,
  itemLabels: ['Width', 'Height'],
  doc: 'Whether the width and the height follow the children.',
});

/** What every widget has. */
export const widget = {
  label: f.text({ doc: 'The name that a player or a screen reader is given.' }),
  disabled: f.boolean({ doc: 'Shown, but ignores input.' }),
};
export const focusable = { ...widget, autofocus: f.boolean({ doc: 'Takes the focus when it appears.' }) };

export const shapeFields = {
  kind: f.choice(['rect', 'ellipse', 'polygon', 'grid']),
  count: f.float({
    default: 6,
    min: 0,
    step: 1,
    when: { field: 'kind', is: ['polygon', 'grid'] },
    doc: 'Sides of a polygon, or cells across a grid.',
  }),
  fill: f.color({ default: CLEAR }),
  stroke: f.color({ default: CLEAR, initial: [0.49, 1, 0.77, 1] }),
  stroke_width: f.float({ initial: 0.06, min: 0, step: 0.01, doc: 'As a fraction of the size.' }),
  corner_radius: f.float({ min: 0, step: 0.01, doc: 'As a fraction of the size.' }),
  dashes: f.float({
    min: 0,
    step: 1,
    advanced: true,
    doc: 'How many dashes the stroke has. 0 draws it unbroken.',
  }),
  dash_duty: f.fraction({ default: 0.5, advanced: true, doc: 'How much of each dash is drawn.' }),
  sweep_start: f.float({
    step: 0.01,
    unit: 'turns',
    advanced: true,
    doc: 'Where drawing starts, from the top.',
  }),
  sweep_turns: f.float({
    default: 1,
    step: 0.01,
    unit: 'turns',
    advanced: true,
    doc: 'How far round drawing goes.',
  }),
  blend: f.choice(['over', 'add'], { advanced: true, doc: 'Cover what is behind, or brighten it.' }),
  layer,
};
