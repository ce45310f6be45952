import { defineComponent } from '../definition';
import { f } from '../schema';
import { anchor, layer, texture, tint } from './common';

export const uiImage = defineComponent({
  type: 'sindri.ui.image',
  label: 'UI image',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'An image on the screen.',
  schema: f.object({
    texture,
    anchor,
    tint,
    layer,
    fill: f.object(
      { amount: f.fraction({ default: 1 }), from: f.choice(['left', 'right', 'bottom', 'top']) },
      { doc: 'Shows only part of the image, as a health bar does.' },
    ),
    draw: f.choice(['simple', 'sliced'], { doc: "Sliced keeps the sheet's borders from stretching." }),
    border_scale: f.float({
      default: 2 / 720,
      min: 0,
      step: 0.0005,
      when: { field: 'draw', is: ['sliced'] },
      doc: 'Overlay units for each pixel of border.',
    }),
  }),
});
