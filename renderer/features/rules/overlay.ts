/** In the level: a layer's pins, the cells of the rule under the pointer, and which rules made the cell under it. */
import { sameItems } from '../../../core/base/same';
import type { LayerRun } from '../../../core/build/rule-layers/run';
import { cellRuns, shiftOf, type CellBounds } from '../../../core/fields';
import { areaOf, type Cell, type Span } from '../../../core/grid';
import { inverseTransformPoint, transformPoint, type Vec2 } from '../../../core/math';
import type { RuleTile } from '../../../core/rules';
import { notify, useDocuments, type ViewportLayer } from '../../shell/app';
import type { ToolContext } from '../../shell/tools/tool';
import { addExample } from './commands';
import { useRules } from './store';

/** The overlay is drawn at every move of the pointer, so past these it is cut short. */
const MOST_SPANS = 20_000;
const MOST_SIDE = 512;

interface LayerView {
  readonly run: LayerRun;
  cellAt(screen: Vec2): Cell | undefined;
  /** The top left corner of a cell. */
  toScreen(corner: Vec2): Vec2;
}

function viewOf({ world, projection, document }: ToolContext): LayerView | undefined {
  const { run, layer } = useRules();
  if (!run || document !== useDocuments().activeId || !world.has(layer!.handle)) return undefined;
  const pose = world.worldTransform(layer!.handle);
  const [[width, height], [left, top]] = [run.layout.style.cellSize, shiftOf(layer!.components)];
  return {
    run,
    cellAt(screen) {
      const point = projection.toWorld(screen, pose.position[2]);
      const [x, y] = point ? inverseTransformPoint(pose, point) : [];
      return point && [Math.floor((x! + left) / width) + 0, Math.floor(-(y! + top) / height) + 0];
    },
    toScreen: ([column, row]) =>
      projection.toScreen(transformPoint(pose, [column * width - left, -row * height - top, 0])) ?? [
        NaN,
        NaN,
      ],
  };
}

function placeOf({ layout }: LayerRun, tile: RuleTile): Cell {
  return layout.cellOf(tile) ?? [tile.column, tile.row];
}

/** From front to back. */
function rulesAt(run: LayerRun, [column, row]: Cell): number[] {
  if (run.isPinned?.(column, row)) return [];
  const tiles = run
    .tilesFor({ left: column, top: row, right: column + 1, bottom: row + 1 })
    .filter((tile) => sameItems(placeOf(run, tile), [column, row]))
    .sort((a, b) => run.layout.placeOf(b).rank - run.layout.placeOf(a).rank);
  return [...new Set(tiles.map(({ rule }) => rule))];
}

function visibleCells({ projection }: ToolContext, view: LayerView): CellBounds {
  const corners = projection.corners.map((corner) => view.cellAt(corner) ?? [0, 0]);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const places = corners.map((cell) => cell[axis]);
    const [first, last] = [Math.min(...places), Math.max(...places) + 1];
    const spare = Math.max(0, last - first - MOST_SIDE) >> 1;
    return [first + spare, last - spare];
  });
  return { left, top, right, bottom };
}

function outlines({ toScreen }: LayerView, spans: readonly Span[]): Vec2[][] {
  return spans.slice(0, MOST_SPANS).map(({ row, first, last }) => {
    const corners: Vec2[] = [
      [first, row],
      [last + 1, row],
      [last + 1, row + 1],
      [first, row + 1],
    ];
    return corners.map(toScreen);
  });
}

export function ruleOverlay(): ViewportLayer {
  const rules = useRules();
  return {
    revision: () => [rules.run, rules.hovered, rules.picking, rules.selected, rules.isOnScreen],

    draw(context, pen, hover) {
      const view = rules.isOnScreen || rules.selected.length > 0 ? viewOf(context) : undefined;
      if (!view) return;
      const { run } = view;
      pen.lines(outlines(view, cellRuns(rules.reading!.pins)), pen.colours.hot, {
        closed: true,
        fill: 0.15,
        halo: true,
      });
      if (!rules.isOnScreen) return;

      if (rules.hovered !== undefined) {
        const tiles = run.tilesFor(visibleCells(context, view)).filter(({ rule }) => rule === rules.hovered);
        const cells = tiles.map((tile) => placeOf(run, tile)).filter((cell) => !run.isPinned?.(...cell));
        pen.lines(outlines(view, areaOf(cells)), pen.colours.accent, { closed: true, fill: 0.4, width: 1.5 });
      }

      const cell = hover && view.cellAt(hover.screen);
      const found = cell ? rulesAt(run, cell) : [];
      if (!sameItems(found, rules.pointed)) rules.pointed = found;
      if (!cell) return;
      if (rules.picking)
        pen.lines(outlines(view, areaOf([cell])), pen.colours.accent, { closed: true, width: 2, halo: true });
      const names = run.isPinned?.(...cell) ? ['Pinned'] : found.map((id) => rules.placed.get(id)!.label);
      if (names.length > 0) pen.label(hover.screen, names.join(' over '));
    },

    claim(context, { screen }) {
      const view = rules.picking && rules.isOnScreen ? viewOf(context) : undefined;
      const cell = view?.cellAt(screen);
      if (!view || !cell) return undefined;
      const click = (): void => {
        const { picking } = rules;
        rules.picking = undefined;
        if (picking === 'example') return void addExample(cell);
        const [id] = rulesAt(view.run, cell);
        if (id === undefined) notify('No rule draws in that cell.');
        else rules.focus = { kind: 'rule', id };
      };
      // A press that slips a little must not paint.
      return {
        cursor: 'crosshair',
        click,
        drag: () => ({ move: () => undefined, end: click, cancel: () => undefined }),
      };
    },
  };
}
