import { defineComponent } from '../definition';
import { f } from '../schema';
import { fitContent } from './common';

const edges = f.vector(4, { step: 0.01, axes: ['T', 'R', 'B', 'L'] });
const size = f.vector(2, { step: 0.01, axes: ['W', 'H'], doc: '0 sets no limit.' });
const span = f.vector(2, { int: true, lenient: true, axes: ['At', 'Span'], doc: '0 leaves it to the grid.' });

export const uiBox = defineComponent({
  type: 'sindri.ui.box',
  label: 'UI box',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: "How an element takes part in its parent's layout.",
  schema: f.object(
    {
      margin: edges,
      padding: edges,
      grow: f.float({ min: 0, doc: 'Its share of spare room.' }),
      shrink: f.float({ default: 1, min: 0, doc: 'Its share of missing room.' }),
      basis: f.float({ default: -1, doc: 'Its size before growing or shrinking. −1 uses the scale.' }),
      order: f.int({ lenient: true }),
      align_self: f.choice(['auto', 'start', 'center', 'end', 'stretch'], { open: true }),
      min_size: size,
      max_size: size,
      grid_column: span,
      grid_row: span,
      fit_content: fitContent,
      absolute: f.boolean({ doc: 'The layout leaves it where it is.' }),
    },
    { explicit: true },
  ),
});
