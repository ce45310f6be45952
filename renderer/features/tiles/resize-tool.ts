import { LIMITS } from '../../../core/base/limits';
import type { CellBounds } from '../../../core/fields';
import { cellCentre, type GridLayout } from '../../../core/grid';
import { distanceToSegment, type Vec2, type Vec3 } from '../../../core/math';
import type { TileReader } from '../../../core/tiles';
import { attempt } from '../../shell/app';
import { resizeCursor, type Drag, type Pointer, type ToolContext } from '../../shell/tools/tool';
import { MapTool, pointOn, screenMapping, viewOf } from './map-tool';
import { drawBlock, type MapView } from './overlay';
import { mayChangeMap } from './rework';

/** Which way each grip lies from the middle, in columns and rows: the corners first, as they win over the sides. */
const GRIPS: readonly Vec2[] = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const REACH_PIXELS = 10;

function gripPoint(layout: GridLayout, [right, down]: Vec2): Vec2 {
  return cellCentre(layout, [((right + 1) * layout.columns - 1) / 2, ((down + 1) * layout.rows - 1) / 2]);
}

/** Drags a map's edges and corners. The tiles stay where they are, and what falls outside is cut off on release. */
export class ResizeTool extends MapTool {
  cursor(context: ToolContext, pointer: Pointer): string | undefined {
    const map = this.mapOf(context);
    const grip = map && this.gripAt(context, map, pointer);
    return grip && resizeCursor(grip);
  }

  protected pressOn(context: ToolContext, map: TileReader, _point: Vec3, start: Pointer): Drag | undefined {
    const grip = this.gripAt(context, map, start);
    if (!grip || !mayChangeMap()) return undefined;
    const { grid, layout } = map;
    // From the middle of the corner cell, an edge moves once the pointer has gone half a cell.
    const anchor = map.centreOf([0, 0]);
    const from = pointOn(context, map, start)!;
    let edges: CellBounds = { left: grid.left, top: grid.top, right: grid.right, bottom: grid.bottom };
    let { screen } = start;
    const together = this.selection.allLayers;
    return {
      move(pointer) {
        const to = pointOn(context, map, pointer) ?? from;
        const [right, down] = map.cellAt([
          anchor[0] + to[0] - from[0],
          anchor[1] + to[1] - from[1],
          anchor[2],
        ]);
        // An odd number of lines would swap which ones are staggered.
        const even = layout.kind === 'staggered' ? ~1 : ~0;
        const next = {
          left: grid.left + (grip[0] < 0 ? Math.min(right, layout.columns - 1) & even : 0),
          top: grid.top + (grip[1] < 0 ? Math.min(down, layout.rows - 1) & even : 0),
          right: grip[0] > 0 ? Math.max(grid.right + right, grid.left + 1) : grid.right,
          bottom: grip[1] > 0 ? Math.max(grid.bottom + down, grid.top + 1) : grid.bottom,
        };
        if ((next.right - next.left) * (next.bottom - next.top) <= LIMITS.tiles) edges = next;
        ({ screen } = pointer);
      },
      end() {
        const { document, world } = context;
        void attempt('tiles.resize', {
          document,
          entity: world.get(map.handle).id!,
          edges,
          together,
        });
      },
      cancel: () => undefined,
      draw(pen) {
        const [columns, rows] = [edges.right - edges.left, edges.bottom - edges.top];
        const block = { column: edges.left - grid.left, row: edges.top - grid.top, columns, rows };
        drawBlock(viewOf(context, map, pen), block, pen.colours.accent);
        pen.label(screen, `${columns} × ${rows}`);
      },
    };
  }

  protected drawOn({ pen, layout, toScreen }: MapView): void {
    for (const grip of GRIPS) pen.knob(toScreen(gripPoint(layout, grip)), 'square', pen.colours.accent);
  }

  private gripAt(context: ToolContext, map: TileReader, { screen }: Pointer): Vec2 | undefined {
    const toScreen = screenMapping(context, map);
    return GRIPS.find(([right, down]) => {
      const [from, to] = [-1, 1].map((end) => toScreen(gripPoint(map.layout, [right || end, down || end])));
      return distanceToSegment(screen, from, to) <= REACH_PIXELS;
    });
  }
}
