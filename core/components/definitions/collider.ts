import type { Json } from '../../json/value';
import { createValue } from '../defaults';
import { defineComponent } from '../definition';
import { f, type ValueOf } from '../schema';

const mask = f.int({ default: 0xffffffff, min: 0, max: 0xffffffff, control: 'mask' });
const radius = f.float({ required: true, initial: 0.5, above: 0, step: 0.05 });

export const layers = f.object(
  {
    memberships: { ...mask, label: 'Is in', doc: 'The layers it is in.' },
    filter: { ...mask, label: 'Touches', doc: 'The layers it touches.' },
  },
  { explicit: true, advanced: true },
);
export const sensor = f.boolean({ doc: 'Reports what enters it, and stops nothing.' });
export const friction = f.float({ default: 0.5, min: 0, step: 0.05 });
export const restitution = f.float({ min: 0, step: 0.05, doc: '0 does not bounce; 1 loses no speed.' });

const piece = f.object({
  shape: f.union(
    'shape',
    {
      box: { half_extents: f.vector(2, { required: true, initial: [0.5, 0.5], above: 0, step: 0.05 }) },
      circle: { radius },
      capsule: { half_height: f.float({ required: true, initial: 0.5, min: 0, step: 0.05 }), radius },
    },
    {},
    { required: true },
  ),
  offset: f.vector(2, { required: true, step: 0.05 }),
  rotation: f.float({ required: true, control: 'angle' }),
  sensor: { ...sensor, required: true },
  friction: { ...friction, required: true },
  restitution: { ...restitution, required: true },
  layers: { ...layers, required: true },
});

export type ColliderPiece = ValueOf<typeof piece>;

export const collider = defineComponent({
  type: 'sindri.physics2d.collider',
  label: 'Collider',
  category: 'Physics',
  icon: 'collider',
  order: 200,
  doc: 'The shapes with which the entity touches others.',
  schema: f.either([
    f.object({ pieces: f.list(piece, { required: true, initial: [createValue(piece)] }) }),
    piece,
  ]),
  actions: [
    {
      label: 'Add a second piece',
      apply: (payload) => ('pieces' in payload ? undefined : { pieces: [payload, createValue(piece)] }),
    },
  ],
});

/** The pieces of a collider in either of its forms. */
export function colliderPieces(payload: Json | undefined): readonly ColliderPiece[] {
  const value = collider.read(payload);
  return 'pieces' in value ? value.pieces : [value];
}
