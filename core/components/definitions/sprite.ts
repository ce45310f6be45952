import { defineComponent } from '../definition';
import { f } from '../schema';
import { CLEAR, layer, normalMap, texture, tint } from './common';

export const sprite = defineComponent({
  type: 'sindri.sprite',
  label: 'Sprite',
  category: 'Drawing',
  icon: 'image',
  order: 10,
  doc: 'An image on a quad one unit across, sized by the scale.',
  schema: f.object({
    texture,
    tint,
    layer,
    draw: f.choice(['simple', 'sliced'], {
      advanced: true,
      doc: "Sliced keeps the sheet's borders from stretching.",
    }),
    border_scale: f.float({
      default: 0.0625,
      min: 0,
      step: 0.001,
      when: { field: 'draw', is: ['sliced'] },
      doc: 'World units for each pixel of border.',
    }),
    color_transform: f.object(
      { multiply: f.color(), offset: f.color({ default: CLEAR }) },
      { advanced: true, doc: 'Each colour is multiplied, then the offset is added.' },
    ),
    billboard: f.boolean({ advanced: true, doc: 'Always faces the camera.' }),
    unlit: f.boolean({ advanced: true, doc: 'Lights do not affect it.' }),
    normal_map: normalMap,
    mask: f.choice(['none', 'inside', 'outside'], {
      advanced: true,
      doc: 'Draw only inside or outside the named mask.',
    }),
    mask_name: f.text({ when: { field: 'mask', is: ['inside', 'outside'] } }),
    shader: f.text({
      advanced: true,
      doc: 'A shader of the Sindri engine. Kiln keeps it but does not run it.',
    }),
    shader_params: f.vector(4, { advanced: true }),
  }),
});
