import { blockArea, blockBetween, renumber, type CellBlock } from '../../../core/grid';
import type { Vec3 } from '../../../core/math';
import {
  MAX_STAMP_CELLS,
  pickStamp,
  stampCorner,
  type Ink,
  type Stroke,
  type TileReader,
} from '../../../core/tiles';
import { Gesture, notify, request, useSelection, useViewport } from '../../shell/app';
import type { Drag, Pointer, ToolContext } from '../../shell/tools/tool';
import { MapTool, pointOn, viewOf } from './map-tool';
import { drawBlock, drawGhost, type MapView } from './overlay';
import { mayChangeMap } from './rework';
import { drawTerrainHints } from './terrain-overlay';

export type PaintMode = 'brush' | 'rectangle' | 'line' | 'fill' | 'erase' | 'pick';

const SHAPES = {
  brush: 'path',
  erase: 'path',
  line: 'path',
  rectangle: 'rectangle',
  fill: 'fill',
  pick: 'rectangle',
} as const;

/** Paints the selected map, inside the selected cells if there are any. Shift erases with the same shape, and Alt picks. */
export class PaintTool extends MapTool {
  constructor(private readonly mode: PaintMode) {
    super();
  }

  cursor(): string {
    return 'crosshair';
  }

  protected pressOn(context: ToolContext, map: TileReader, origin: Vec3, pointer: Pointer): Drag | undefined {
    if (this.mode === 'pick' || pointer.alt) return this.pick(context, map, origin);
    if (!mayChangeMap()) return undefined;
    const ink = this.erases(pointer) ? ({ kind: 'erase' } as const) : this.tiles.nextInk();
    if (!ink) return void notify('Choose a tile in the Tiles panel first.');
    this.selection.picked = undefined;
    return this.stroke(context, map, {
      shape: this.mode === 'fill' && pointer.ctrl ? 'same' : SHAPES[this.mode],
      origin,
      points: [origin],
      within: this.selection.current?.area,
      ink: ink.kind === 'terrain' && pointer.ctrl ? { ...ink, whole: true } : ink,
      terrains: [...(this.tiles.source?.terrains.values() ?? [])],
    });
  }

  protected drawOn(
    view: MapView,
    map: TileReader,
    point: Vec3 | undefined,
    hover: Pointer | undefined,
  ): void {
    const onSite = drawTerrainHints(
      view,
      map,
      point,
      this.mode === 'brush' && !hover?.shift && !hover?.alt && !hover?.ctrl,
    );
    if (!point || !hover || onSite) return;
    const { colours } = view.pen;
    const cell = map.cellAt(point);
    const picks = this.mode === 'pick' || hover.alt;
    const ink: Ink | undefined =
      picks || this.erases(hover) || this.tiles.random ? undefined : this.tiles.ink;
    let block: CellBlock = blockBetween(cell, cell);
    if (ink?.kind === 'stamp') {
      const [column, row] = SHAPES[this.mode] === 'path' ? stampCorner(map.layout, ink.stamp, cell) : cell;
      block = { column, row, columns: ink.stamp.columns, rows: ink.stamp.rows };
      drawGhost(view, ink.stamp, [column, row]);
    }
    drawBlock(view, block, !picks && this.erases(hover) ? colours.danger : colours.accent);
  }

  private erases({ shift }: Pointer): boolean {
    return this.mode === 'erase' || shift;
  }

  private stroke(context: ToolContext, map: TileReader, first: Stroke): Drag {
    const { document } = context;
    const gesture = new Gesture(document);
    const freehand = this.mode === 'brush' || this.mode === 'erase';
    const fills = this.mode === 'fill';
    // A line that ran along the border of two rows would cross a side at every cell.
    const joinsCentres =
      this.mode === 'line' &&
      first.ink.kind === 'terrain' &&
      first.terrains[first.ink.terrain].kind === 'edge';
    const verb =
      first.ink.kind === 'erase' ? 'Erase' : first.shape === 'same' ? 'Replace' : fills ? 'Fill' : 'Paint';
    const common = {
      ...first,
      document,
      label: `${verb} tiles`,
      // A rule layer in an instance gets another map with its first pin, so the stroke names the layer.
      entity: useSelection().primary!.id!,
      replace: !freehand,
    };
    let points = [first.origin];
    const send = (): Promise<void> => {
      const unsent = points;
      if (freehand) points = unsent.slice(-1);
      return request('tiles.paint', { ...common, points: unsent });
    };
    gesture.update(send);
    return {
      move: (pointer) => {
        const now = this.mapOf(context) ?? map;
        const point = fills ? undefined : pointOn(context, now, pointer);
        if (!point) return;
        points = [...(freehand ? points : [first.origin]), point];
        if (joinsCentres) points = points.map((end) => now.centreOf(now.cellAt(end)));
        gesture.update(send);
      },
      end: () => void gesture.commit(),
      cancel: () => void gesture.cancel(),
    };
  }

  private pick(context: ToolContext, map: TileReader, origin: Vec3): Drag {
    let block = blockBetween(map.cellAt(origin), map.cellAt(origin));
    return {
      move(pointer) {
        const next = blockBetween(map.cellAt(origin), map.cellAt(pointOn(context, map, pointer) ?? origin));
        if (next.columns * next.rows <= MAX_STAMP_CELLS) block = next;
      },
      end: () => {
        const stamp = pickStamp(map.layout, block, (cell) => map.get(cell));
        if (stamp.tiles.every((tile) => tile === null)) return;
        this.tiles.brush = { stamp };
        this.selection.select([]);
        const area = renumber(blockArea(block), map.origin);
        this.selection.picked = { map: context.world.get(map.handle).id!, area, allLayers: false };
        if (this.mode === 'pick') useViewport().tool = 'tiles.brush';
      },
      cancel: () => undefined,
      draw: (pen) => drawBlock(viewOf(context, map, pen), block, pen.colours.accent),
    };
  }
}
