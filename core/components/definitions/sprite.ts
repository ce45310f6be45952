import type { JsonObject } from '../../json/value';
import type { Vec2 } from '../../math/transform';
import { defineComponent } from '../definition';
import { f } from '../schema';
import { CLEAR, layer, normalMap, texture, tint } from './common';
import { kilnSprite } from './kiln-sprite';

export const sprite = defineComponent({
  type: 'sindri.sprite',
  label: 'Sprite',
  category: 'Drawing',
  icon: 'image',
  order: 10,
  doc: 'An image on a quad, sized by the scale.',
  schema: f.object({
    texture,
    tint,
    layer,
    size: f.vector(2, {
      default: [1, 1],
      step: 0.05,
      axes: ['W', 'H'],
      advanced: true,
      doc: "The quad's size, before the entity's scale.",
    }),
    offset: f.vector(2, { step: 0.05, advanced: true, doc: "Where the quad sits, in the entity's space." }),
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

/** Where a sprite's image lies in its entity's space. A flip mirrors it about its pivot. `anchor` is its sheet's. */
export function spriteBox(
  { size, offset }: { readonly size: Vec2; readonly offset: Vec2 },
  components: JsonObject,
  anchor: Vec2,
): [left: number, top: number, right: number, bottom: number] {
  const own = kilnSprite.of(components);
  const [x, y] = own?.pivot ?? anchor;
  const [across, up] = [own?.flip_x ? -size[0] : size[0], own?.flip_y ? -size[1] : size[1]];
  return [offset[0] - x * across, offset[1] + y * up, offset[0] + (1 - x) * across, offset[1] + (y - 1) * up];
}
