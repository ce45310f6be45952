import { polygonFault } from '../../math/polygon';
import { defineComponent } from '../definition';
import { f } from '../schema';
import { friction, layers, restitution, sensor } from './collider';

/** Kiln's own, because the Sindri engine would refuse a collider piece of a shape that it does not know. */
export const polygonCollider = defineComponent({
  type: 'kiln.polygon_collider',
  label: 'Polygon collider',
  category: 'Physics',
  icon: 'collider',
  order: 201,
  doc: 'A collider of any shape, concave too. Without points of its own it has the shape of the Outline beside it.',
  schema: f.object({
    points: f.list(f.vector(2, { step: 0.05 }), {
      initial: [
        [-0.5, -0.5],
        [0.5, -0.5],
        [0, 0.5],
      ],
      doc: "In the entity's space, so scaled with it. Leave it empty to follow the Outline.",
    }),
    open: f.boolean({ doc: 'A line through the points, with no inside.' }),
    sensor,
    friction,
    restitution,
    layers,
  }),
  check({ points, open }) {
    const fault = open || points.length < 3 ? undefined : polygonFault(points);
    return fault ? [{ path: ['points'], message: `make a polygon that ${fault}` }] : [];
  },
});
