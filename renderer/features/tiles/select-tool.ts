import {
  areaBlock,
  areaHas,
  areaSize,
  blockArea,
  blockBetween,
  joinSpans,
  renumber,
  subtractArea,
} from '../../../core/grid';
import type { Area } from '../../../core/grid';
import { LIMITS } from '../../../core/base/limits';
import { sameNumbers, type Vec3 } from '../../../core/math';
import { groundOf, likeArea, movePiece, type Floating, type TileReader } from '../../../core/tiles';
import { Gesture, request, showError } from '../../shell/app';
import { clickOrDrag, type Drag, type Pointer, type ToolContext } from '../../shell/tools/tool';
import { MapTool, pointOn } from './map-tool';
import { drawBlock, type MapView } from './overlay';
import { mayChangeMap } from './rework';

export type SelectMode = 'select' | 'selectWand' | 'selectSame';

/** A larger piece moves as its outline, and lands on release. */
const MAX_LIVE_CELLS = 20_000;

/** Selects cells. Shift adds and Alt takes away. A drag from inside the selection moves it, or with Ctrl a copy. */
export class SelectTool extends MapTool {
  constructor(private readonly mode: SelectMode) {
    super();
  }

  cursor(context: ToolContext, pointer: Pointer): string {
    const map = this.mapOf(context);
    const point = map && pointOn(context, map, pointer);
    return point && this.grabs(map, point, pointer) ? (pointer.ctrl ? 'copy' : 'move') : 'crosshair';
  }

  protected pressOn(context: ToolContext, map: TileReader, point: Vec3, pointer: Pointer): Drag {
    const click = (): void => this.click(map, point, pointer);
    if (this.grabs(map, point, pointer))
      return clickOrDrag(pointer, { click, drag: () => this.moveInTurn(context, point, pointer.ctrl) });
    if (this.mode === 'select')
      return clickOrDrag(pointer, { click, drag: () => this.rectangle(context, map, point, pointer) });
    return { move: () => undefined, end: click, cancel: () => undefined };
  }

  protected drawOn(
    view: MapView,
    map: TileReader,
    point: Vec3 | undefined,
    hover: Pointer | undefined,
  ): void {
    if (!point || this.grabs(map, point, hover!)) return;
    drawBlock(view, blockBetween(map.cellAt(point), map.cellAt(point)), view.pen.colours.accent);
  }

  private grabs(map: TileReader, point: Vec3, { shift, alt }: Pointer): boolean {
    const { current } = this.selection;
    const [column, row] = map.cellAt(point);
    return !!current && !shift && !alt && areaHas(current.area, [column + map.grid.left, row + map.grid.top]);
  }

  /** Takes cells by the map's own numbers. */
  private chooser(map: TileReader, { shift, alt }: Pointer): (cells: Area) => void {
    const before = shift || alt ? this.selection.current : undefined;
    const allLayers = before?.allLayers ?? (this.mode === 'select' && this.selection.allLayers);
    return (cells) => {
      const [kept, area] = [before?.area ?? [], renumber(cells, map.origin)];
      this.selection.select(alt ? subtractArea(kept, area) : joinSpans([...kept, ...area]), allLayers);
    };
  }

  private click(map: TileReader, point: Vec3, pointer: Pointer): void {
    const [cell, choose] = [map.cellAt(point), this.chooser(map, pointer)];
    const ground = groundOf([...(this.tiles.source?.terrains.values() ?? [])]);
    if (this.mode !== 'select')
      choose(
        likeArea(map, cell, this.mode === 'selectWand', this.mode === 'selectWand' ? ground : undefined),
      );
    else
      choose(
        this.selection.current && !pointer.shift && !pointer.alt ? [] : blockArea(blockBetween(cell, cell)),
      );
  }

  private rectangle(context: ToolContext, map: TileReader, from: Vec3, start: Pointer): Drag {
    const [{ chosen }, choose] = [this.selection, this.chooser(map, start)];
    let [block, { screen }] = [blockBetween(map.cellAt(from), map.cellAt(from)), start];
    return {
      move(pointer) {
        const next = blockBetween(map.cellAt(from), map.cellAt(pointOn(context, map, pointer) ?? from));
        if (next.columns * next.rows <= LIMITS.tiles) choose(blockArea((block = next)));
        ({ screen } = pointer);
      },
      end: () => undefined,
      cancel: () => (this.selection.chosen = chosen),
      draw: (pen) => pen.label(screen, `${block.columns} × ${block.rows}`),
    };
  }

  /** The pointer's doings wait while an earlier move or turn is still on its way. */
  private moveInTurn(context: ToolContext, from: Vec3, duplicate: boolean): Drag {
    let drag: Drag | undefined;
    const begun = new Promise<void>((resolve) => {
      const turn = this.selection.inTurn(() => {
        resolve();
        const map = this.mapOf(context);
        if (!map || !this.selection.current || !mayChangeMap()) return undefined;
        return this.selection.follow(
          new Promise((finish) => (drag = this.move(context, map, from, duplicate, finish))),
        );
      });
      turn.catch(showError);
    });
    return {
      move: (pointer) => void begun.then(() => drag?.move(pointer)),
      end: (pointer) => void begun.then(() => drag?.end(pointer)),
      cancel: () => void begun.then(() => drag?.cancel()),
      draw: (pen) => drag?.draw?.(pen),
    };
  }

  private move(
    context: ToolContext,
    start: TileReader,
    from: Vec3,
    duplicate: boolean,
    finish: (ended: Promise<Floating | undefined>) => void,
  ): Drag {
    const { selection } = this;
    const { document, world } = context;
    const before = selection.current!;
    const { piece, under } = selection.lift(before);
    const live = areaSize(piece.area) <= MAX_LIVE_CELLS;
    const home = areaBlock(piece.area);
    const gesture = new Gesture(document);
    let [to, { column, row }] = [from, home];
    let screen: Pointer['screen'] = [0, 0];
    let landed: Floating | undefined;
    const send = async (): Promise<void> => {
      const label = duplicate ? 'Copy tiles' : 'Move tiles';
      const moved = movePiece(world, piece, from, to);
      landed = await request('tiles.put', {
        document,
        label,
        replace: true,
        duplicate,
        piece: moved,
        under: duplicate ? [] : under,
      });
    };
    return {
      move(pointer) {
        ({ screen } = pointer);
        to = pointOn(context, start, pointer) ?? to;
        const { area } = movePiece(world, { ...piece, layers: [], entities: [] }, from, to);
        const block = areaBlock(area);
        if (sameNumbers([column, row], [block.column, block.row])) return;
        ({ column, row } = block);
        selection.chosen = { ...before, area };
        if (live) gesture.update(send);
      },
      end() {
        if (column === home.column && row === home.row) return this.cancel();
        if (!live) gesture.update(send);
        finish(gesture.commit().then(() => landed));
      },
      cancel: () => finish(gesture.cancel().then(() => undefined)),
      draw: (pen) => pen.label(screen, `${column - home.column}, ${row - home.row}`),
    };
  }
}
