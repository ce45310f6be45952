import { cellCentre } from '../../../core/grid';
import { transformPoint, type Vec2, type Vec3 } from '../../../core/math';
import { TileReader } from '../../../core/tiles';
import type { Pen } from '../../shell/tools/pen';
import { settings } from '../../shell/tools/settings';
import type { Drag, Pointer, Tool, ToolContext } from '../../shell/tools/tool';
import { drawBlock, drawCells, type MapView } from './overlay';
import { useTiles } from './store';
import { useTileSelection } from './tile-selection';

const MENU = [
  ...['edit.cut', 'edit.copy', 'edit.paste', 'tiles.pasteAtPointer', 'edit.delete', '-'],
  ...[
    'tiles.flipSelectionX',
    'tiles.flipSelectionY',
    'tiles.turnSelection',
    'tiles.fillSelection',
    'tiles.crop',
    '-',
  ],
  ...['edit.selectAll', 'tiles.deselect'],
];

/** A tool that works on the cells of the map being painted. The arrow keys move its pointer by cells. */
export abstract class MapTool implements Tool {
  readonly menu = MENU;
  protected readonly tiles = useTiles();
  protected readonly selection = useTileSelection();

  protected abstract pressOn(
    context: ToolContext,
    map: TileReader,
    point: Vec3,
    pointer: Pointer,
  ): Drag | undefined;

  /** `point` is where the pointer is on the map's plane. */
  protected abstract drawOn(
    view: MapView,
    map: TileReader,
    point: Vec3 | undefined,
    hover: Pointer | undefined,
  ): void;

  press(context: ToolContext, pointer: Pointer): Drag | undefined {
    const map = this.mapOf(context);
    const point = map && pointOn(context, map, pointer);
    return point && this.pressOn(context, map, point, pointer);
  }

  step(context: ToolContext, from: Pointer, [right, up]: Vec2): Vec2 | undefined {
    const map = this.mapOf(context);
    const point = map && pointOn(context, map, from);
    if (!point) return undefined;
    const [column, row] = map.cellAt(point);
    return screenMapping(context, map)(cellCentre(map.layout, [column + right, row - up]));
  }

  draw(context: ToolContext, pen: Pen, hover: Pointer | undefined): void {
    const map = this.mapOf(context);
    if (!map) return;
    const view = viewOf(context, map, pen);
    if (settings.grid && map.layout.kind !== 'orthogonal' && context.projection.flat) {
      const corners = context.projection.corners.map((screen) => pointOn(context, map, { screen }));
      drawCells(
        view,
        corners.flatMap((point) => (point ? [map.cellAt(point)] : [])),
      );
    }
    drawBlock(view, { column: 0, row: 0, ...map.layout }, pen.colours.highlight);
    this.drawOn(view, map, hover && pointOn(context, map, hover), hover);
  }

  protected mapOf(context: ToolContext): TileReader | undefined {
    this.selection.context = context;
    return this.tiles.target && TileReader.of(context.world, this.tiles.target.handle);
  }
}

export function pointOn(
  { world, projection }: ToolContext,
  { handle }: TileReader,
  { screen }: Pick<Pointer, 'screen'>,
): Vec3 | undefined {
  return world.has(handle) ? projection.toWorld(screen, world.worldTransform(handle).position[2]) : undefined;
}

export function screenMapping(
  { world, projection }: ToolContext,
  { handle }: TileReader,
): (point: Vec2) => Vec2 {
  const pose = world.worldTransform(handle);
  return ([x, y]) => projection.toScreen(transformPoint(pose, [x, y, 0])) ?? [NaN, NaN];
}

export function viewOf(context: ToolContext, map: TileReader, pen: Pen): MapView {
  return { pen, layout: map.layout, toScreen: screenMapping(context, map) };
}
