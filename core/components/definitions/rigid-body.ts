import { defineComponent } from '../definition';
import { f } from '../schema';

export const rigidBody = defineComponent({
  type: 'sindri.physics2d.rigid_body',
  label: 'Rigid body',
  category: 'Physics',
  icon: 'atom',
  order: 210,
  doc: 'Lets physics move the entity. It needs a collider to touch anything.',
  schema: f.object({
    kind: f.choice(['static', 'dynamic', 'kinematic_position', 'kinematic_velocity'], {
      required: true,
      initial: 'dynamic',
      doc: 'Static bodies stay put, forces move dynamic ones, and scripts move kinematic ones.',
    }),
    gravity_scale: f.float({ required: true, initial: 1 }),
    lock_rotation: f.boolean({ required: true }),
    linear_velocity: f.vector(2, { required: true }),
    angular_velocity: f.float({ required: true, unit: 'rad/s' }),
    linear_damping: f.float({ required: true, min: 0 }),
    angular_damping: f.float({ required: true, min: 0 }),
    continuous_collision: f.boolean({ doc: 'Keeps a fast body from passing through thin ones.' }),
    pose: f.object(
      { position: f.vector(2), rotation: f.float({ control: 'angle' }) },
      {
        required: true,
        explicit: true,
        advanced: true,
        doc: "The format requires it. A body starts at the entity's world transform.",
      },
    ),
  }),
});
