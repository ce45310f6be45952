import { defineComponent } from '../definition';
import { f } from '../schema';
import { fitContent } from './common';

const track = f.either([f.text({ initial: '1fr' }), f.float()], {
  doc: 'A share such as 1fr, a size, or auto.',
});
const placement = f.choice(['stretch', 'start', 'center', 'end'], { open: true });

export const uiGrid = defineComponent({
  type: 'sindri.ui.grid',
  label: 'UI grid',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'Lays out its children in columns and rows.',
  schema: f.object(
    {
      columns: f.list(track, { default: ['1fr', '1fr'] }),
      rows: f.list(track),
      gap: f.vector(2, { default: [0.05, 0.05], step: 0.01 }),
      justify_items: placement,
      align_items: placement,
      fit_content: fitContent,
    },
    { explicit: true },
  ),
});
