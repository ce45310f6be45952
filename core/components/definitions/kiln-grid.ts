import { limitError, LIMITS } from '../../base/limits';
import { defineComponent } from '../definition';
import { f } from '../schema';
import { layer } from './common';

/** In `rows`, a cell without a value. */
export const EMPTY_SYMBOL = '.';

const value = f.object({
  color: f.color({ default: [0.55, 0.6, 0.7, 1] }),
  solid: f.boolean({ doc: 'Its cells collide.' }),
});

export const valueGrid = defineComponent({
  type: 'kiln.grid',
  label: 'Value grid',
  category: 'Tiles and voxels',
  icon: 'grid',
  order: 29,
  doc: 'Cells that hold meanings, such as wall or water, for rule layers, builders and scripts to read.',
  schema: f.object({
    values: f.map(value, {
      initial: { wall: { solid: true } },
      indexed: true,
      doc: 'What can be painted, by name. Add, rename and delete them in the Tiles panel.',
    }),
    cell_size: f.vector(2, {
      default: [1, 1],
      above: 0,
      axes: ['W', 'H'],
      doc: 'The size of a cell, in world units.',
    }),
    opacity: f.fraction({
      default: 1,
      doc: 'How strongly the editor shows the colours while the grid is not selected. A game never shows them.',
    }),
    layer,
    rows: f.list(f.text(), {
      required: true,
      initial: new Array<string>(9).fill(EMPTY_SYMBOL.repeat(16)),
      bulk: true,
      verbatim: true,
      doc: 'From the top down, one symbol for each cell. A full stop is an empty cell.',
    }),
    legend: f.map(f.text(), { advanced: true, bulk: true, doc: 'By symbol, the value that it stands for.' }),
    stamps: f.optional(
      f.map(f.map(f.text()), {
        advanced: true,
        bulk: true,
        doc: 'What Save Stamp keeps: by name and row, runs such as 0..2=wall.',
      }),
    ),
    origin: f.vector(2, {
      int: true,
      advanced: true,
      axes: ['Col', 'Row'],
      doc: 'The column and row of the first cell. It moves as the grid grows, so that every cell keeps its number.',
    }),
  }),
  check({ rows, legend, values }) {
    const columns = rows[0]?.length ?? 0;
    if (columns * rows.length > LIMITS.tiles) {
      const { message } = limitError('tiles', columns * rows.length);
      return [{ path: [], message: `is too large. ${message.slice(0, -1)}` }];
    }
    const misfit = Object.keys(legend).find((symbol) => symbol.length !== 1 || symbol === EMPTY_SYMBOL);
    if (misfit !== undefined)
      return [{ path: ['legend', misfit], message: 'must be one character, and no full stop' }];
    const known = Object.keys(legend).filter((symbol) => Object.hasOwn(values, legend[symbol]));
    const escaped = known.map((symbol) => `\\u${symbol.charCodeAt(0).toString(16).padStart(4, '0')}`);
    const stranger = new RegExp(`[^${EMPTY_SYMBOL}${escaped.join('')}]`);
    for (const [index, row] of rows.entries()) {
      const path = ['rows', index];
      if (row.length !== columns)
        return [{ path, message: `must have ${columns} cells like the first, not ${row.length}` }];
      const symbol = stranger.exec(row)?.[0];
      if (symbol === undefined) continue;
      const message = Object.hasOwn(legend, symbol)
        ? `holds "${legend[symbol]}", which is not among the values`
        : `holds the symbol "${symbol}", which is not in the legend`;
      return [{ path, message }];
    }
    return [];
  },
});
