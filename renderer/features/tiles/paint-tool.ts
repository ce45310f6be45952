import { blockBetween, cellCentre, type CellBlock } from '../../../core/grid';
import { transformPoint, type Vec2, type Vec3 } from '../../../core/math';
import { pickStamp, stampCorner, TileReader } from '../../../core/tiles';
import type { Cell, Ink, Stroke } from '../../../core/tiles';
import type { Handle } from '../../../core/world';
import { Gesture, notify, request, useViewport } from '../../shell/app';
import type { Pen } from '../../shell/tools/pen';
import { isLocked } from '../../shell/tools/picking';
import type { Drag, Pointer, Tool, ToolContext } from '../../shell/tools/tool';
import { drawBlock, drawGhost } from './overlay';
import { useTiles } from './store';
import { drawTerrainHints } from './terrain-overlay';

export type PaintMode = 'brush' | 'rectangle' | 'line' | 'fill' | 'erase' | 'pick';

const SHAPES = { brush: 'path', erase: 'path', line: 'path', rectangle: 'rectangle', fill: 'fill' } as const;
const MAX_PICKED_CELLS = 65_536;

/** Paints the selected tilemap. Shift erases with the same shape, and Alt picks. */
export class PaintTool implements Tool {
  private readonly tiles = useTiles();

  constructor(private readonly mode: PaintMode) {}

  cursor(): string {
    return 'crosshair';
  }

  press(context: ToolContext, pointer: Pointer): Drag | undefined {
    const { target } = this.tiles;
    const origin = target && pointOn(context, target.handle, pointer);
    if (!origin) return undefined;
    if (this.mode === 'pick' || pointer.alt) return this.pick(context, target.handle, origin);
    const ink = this.inkFor(pointer);
    if (isLocked(context.world, target.handle))
      notify('This tilemap is locked. Unlock it in the Hierarchy to paint.');
    else if (!ink) notify('Choose a tile in the Tiles panel first.');
    else {
      const terrains = [...(this.tiles.source?.terrains.values() ?? [])];
      return this.stroke(context, target.handle, {
        shape: SHAPES[this.mode],
        origin,
        points: [origin],
        ink,
        terrains,
      });
    }
    return undefined;
  }

  step(context: ToolContext, from: Pointer, [right, up]: Vec2): Vec2 | undefined {
    const { target } = this.tiles;
    const map = target && readerOf(context, target.handle);
    const point = map && pointOn(context, target.handle, from);
    if (!point) return undefined;
    const [column, row] = map.cellAt(point);
    return screenMapping(context, target.handle)(cellCentre(map.layout, [column + right, row - up]));
  }

  draw(context: ToolContext, pen: Pen, hover: Pointer | undefined): void {
    const { target } = this.tiles;
    const map = target && readerOf(context, target.handle);
    if (!map) return;
    const view = { pen, layout: map.layout, toScreen: screenMapping(context, target.handle) };
    drawBlock(view, { column: 0, row: 0, ...map.layout }, pen.colours.highlight);
    const point = hover && pointOn(context, target.handle, hover);
    const onSite = drawTerrainHints(view, map, point, this.mode === 'brush' && !hover?.shift && !hover?.alt);
    if (!point || onSite) return;
    const cell = map.cellAt(point);
    const ink = this.mode === 'pick' || hover.alt ? undefined : this.inkFor(hover);
    let block: CellBlock = blockBetween(cell, cell);
    if (ink?.kind === 'stamp') {
      const [column, row] =
        SHAPES[this.mode as 'brush'] === 'path' ? stampCorner(map.layout, ink.stamp, cell) : cell;
      block = { column, row, columns: ink.stamp.columns, rows: ink.stamp.rows };
      drawGhost(view, ink.stamp, [column, row]);
    }
    drawBlock(view, block, ink?.kind === 'erase' ? pen.colours.danger : pen.colours.accent);
  }

  private inkFor({ shift }: Pointer): Ink | undefined {
    return this.mode === 'erase' || shift ? { kind: 'erase' } : this.tiles.ink;
  }

  private stroke(context: ToolContext, handle: Handle, first: Stroke): Drag {
    const { document } = context;
    const gesture = new Gesture(document);
    const freehand = this.mode === 'brush' || this.mode === 'erase';
    const label =
      first.ink.kind === 'erase' ? 'Erase tiles' : first.shape === 'fill' ? 'Fill tiles' : 'Paint tiles';
    const common = { ...first, document, label, entity: context.world.get(handle).id!, replace: !freehand };
    let points = [first.origin];
    const send = (): Promise<void> => {
      const unsent = points;
      if (freehand) points = unsent.slice(-1);
      return request('tiles.paint', { ...common, points: unsent });
    };
    gesture.update(send);
    return {
      move(pointer) {
        const point = first.shape === 'fill' ? undefined : pointOn(context, handle, pointer);
        if (!point) return;
        points = [...(freehand ? points : [first.origin]), point];
        gesture.update(send);
      },
      end: () => void gesture.commit(),
      cancel: () => void gesture.cancel(),
    };
  }

  private pick(context: ToolContext, handle: Handle, origin: Vec3): Drag | undefined {
    const map = readerOf(context, handle);
    if (!map) return undefined;
    let block = blockBetween(map.cellAt(origin), map.cellAt(origin));
    return {
      move(pointer) {
        const next = blockBetween(
          map.cellAt(origin),
          map.cellAt(pointOn(context, handle, pointer) ?? origin),
        );
        if (next.columns * next.rows <= MAX_PICKED_CELLS) block = next;
      },
      end: () => {
        const stamp = pickStamp(map.layout, block, (cell) => map.get(cell));
        if (stamp.tiles.every((tile) => tile === null)) return;
        this.tiles.brush = { stamp };
        if (this.mode === 'pick') useViewport().tool = 'tiles.brush';
      },
      cancel: () => undefined,
      draw: (pen) =>
        drawBlock(
          { pen, layout: map.layout, toScreen: screenMapping(context, handle) },
          block,
          pen.colours.accent,
        ),
    };
  }
}

function pointOn({ world, projection }: ToolContext, handle: Handle, { screen }: Pointer): Vec3 | undefined {
  return world.has(handle) ? projection.toWorld(screen, world.worldTransform(handle).position[2]) : undefined;
}

function screenMapping({ world, projection }: ToolContext, handle: Handle): (point: Cell) => Cell {
  const pose = world.worldTransform(handle);
  return ([x, y]) => projection.toScreen(transformPoint(pose, [x, y, 0])) ?? [NaN, NaN];
}

/** Undefined for a map too broken to read, which Problems explains. */
function readerOf({ world }: ToolContext, handle: Handle): TileReader | undefined {
  try {
    return new TileReader(world, handle);
  } catch {
    return undefined;
  }
}
