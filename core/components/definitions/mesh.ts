import { defineComponent } from '../definition';
import { f } from '../schema';
import { layer, texture } from './common';

export const mesh = defineComponent({
  type: 'sindri.mesh',
  label: 'Mesh',
  category: 'Drawing',
  icon: 'box',
  order: 130,
  doc: 'A textured cube of side 1, or a surface of triangles.',
  schema: f.object({
    primitive: f.choice(['cube', 'surface'], { required: true }),
    texture,
    layer,
    surface: f.nullable(
      f.object(
        {
          vertices: f.list(f.vector(3)),
          uvs: f.list(f.vector(2, { axes: ['U', 'V'] })),
          indices: f.list(f.int({ min: 0, max: 65535 }), { doc: 'Three vertices for each triangle.' }),
        },
        { explicit: true, when: { field: 'primitive', is: ['surface'] } },
      ),
    ),
  }),
  check({ surface }) {
    const index = surface?.indices.findIndex((vertex) => vertex >= surface.vertices.length) ?? -1;
    return index < 0
      ? []
      : [{ path: ['surface', 'indices', index], message: 'names a vertex that does not exist' }];
  },
});
