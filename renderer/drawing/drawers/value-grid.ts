import { LIMITS } from '../../../core/base/limits';
import { valueGrid, type Rgba } from '../../../core/components';
import { readValueGrid, type ValueGrid } from '../../../core/fields';
import type { ListView } from '../../../core/json/long-list';
import { getKey, type Json } from '../../../core/json/value';
import type { PathPatch } from '../../../core/world';
import { Picture } from '../assets/picture';
import { TileLayer, type TileStyle } from '../model/tile-layer';
import type { DrawContext } from './context';
import { cssColor } from './text-block';

/** Over the art that rules give it, a selected grid shows this strongly. */
const OVERLAY_ALPHA = 0.25;
const OVERLAY_LAYER = 2 ** 30;
const SWATCH = 4;
const UNKNOWN: Rgba = [0.88, 0.25, 0.78, 1];

interface Shown {
  layer?: TileLayer;
  rows?: readonly string[];
}

/** A value grid's colours are an editor's marks, so a game has none. */
export function drawValueGrid(payload: Json, context: DrawContext): void {
  const { values, opacity, layer } = valueGrid.read(payload);
  const grid = readValueGrid(context.components);
  if (context.mode === 'play' || !grid) return;
  const layout = grid.codec.layout(context.components);
  const isOverlay = context.isHighlighted && opacity < 1;
  if ((opacity === 0 && !isOverlay) || layout.columns * layout.rows > LIMITS.tiles) return;

  const symbols = Object.keys(grid.legend);
  const colours = symbols.map((symbol) => getKey(values, grid.legend[symbol])?.color ?? UNKNOWN);
  const [width, height] = layout.cellSize;
  const style: TileStyle = {
    layout,
    art: [-width / 2, height / 2, width / 2, -height / 2],
    palette: symbols.map((_, index) => ({
      rect: [index / symbols.length, 0, 1 / symbols.length, 1],
      flips: 0,
    })),
    tint: [1, 1, 1, isOverlay ? Math.max(opacity, OVERLAY_ALPHA) : opacity],
    picture: context.keep(
      'swatches',
      [colours.join()],
      () => swatches(colours),
      (picture) => picture.dispose(),
    ),
  };

  const shown = context.keep<Shown>(
    'cells',
    [layout.columns, layout.rows, symbols.join('')],
    () => ({}),
    (kept) => kept.layer?.dispose(),
  );
  const cells = entriesOf(grid, layout.columns, symbols);
  if (shown.layer && shown.rows) {
    shown.layer.patch(changedCells(shown.rows, grid.rows, layout.columns), cells);
    shown.layer.restyle(style);
  } else shown.layer = new TileLayer(style, cells);
  shown.rows = grid.rows;
  context.add({ kind: 'tiles', layer: isOverlay ? OVERLAY_LAYER : layer, tiles: shown.layer });
}

function swatches(colours: readonly Rgba[]): Picture {
  return Picture.paint(Math.max(colours.length, 1) * SWATCH, SWATCH, (canvas) =>
    colours.forEach((colour, index) => {
      canvas.fillStyle = cssColor(colour);
      canvas.fillRect(index * SWATCH, 0, SWATCH, SWATCH);
    }),
  );
}

/** The cells as a tilemap lists them. */
function entriesOf({ rows }: ValueGrid, columns: number, symbols: readonly string[]): ListView {
  const entries = new Map(symbols.map((symbol, index) => [symbol, index]));
  return {
    length: columns * rows.length,
    at: (index) => entries.get(rows[Math.floor(index / columns)][index % columns]) ?? null,
  };
}

function changedCells(before: readonly string[], after: readonly string[], columns: number): PathPatch[] {
  const patches: PathPatch[] = [];
  after.forEach((text, row) => {
    if (text === before[row]) return;
    for (let column = 0; column < columns; column++)
      if (text[column] !== before[row][column]) patches.push({ path: ['tiles', row * columns + column] });
  });
  return patches;
}
