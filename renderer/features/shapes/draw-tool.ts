import { shallowRef } from 'vue';
import { kilnOutline } from '../../../core/components';
import { distance2d, type Vec2, type Vec3 } from '../../../core/math';
import { polygonFault } from '../../../core/math/polygon';
import { attempt, notify, tidy, useViewport } from '../../shell/app';
import type { Pen } from '../../shell/tools/pen';
import { snappedPoint } from '../../shell/tools/snap';
import { clickOrDrag, type Drag, type Pointer, type Tool, type ToolContext } from '../../shell/tools/tool';

export type Drawn = 'Path' | 'Polygon' | 'Area';

const SAME_SPOT = 7;
const COLOUR = [0.5, 0.83, 1, 1];

/** Which is being drawn, if any. */
export const drawing = shallowRef<Drawn>();

/** Makes an entity with an outline from clicked points. An area is the rectangle between two. */
export class DrawTool implements Tool {
  private points: Vec3[] = [];

  constructor(private readonly kind: Drawn) {}

  begin(): void {
    this.points = [];
    drawing.value = this.kind;
    useViewport().tool = `tool.draw${this.kind}`;
  }

  press(context: ToolContext, start: Pointer): Drag {
    return clickOrDrag(start, {
      click: () => this.add(context, start),
      drag: () => {
        if (this.kind === 'Area' && this.points.length === 0) this.add(context, start);
        return {
          move: () => undefined,
          end: (pointer) => this.add(context, pointer),
          cancel: () => undefined,
        };
      },
    });
  }

  key(context: ToolContext, key: string): boolean {
    if (key === 'Enter') this.finish(context);
    else if (key === 'Escape') drawing.value = undefined;
    else if (key === 'Backspace' || key === 'Delete') this.points.pop();
    else return false;
    return true;
  }

  cursor(): string {
    return 'crosshair';
  }

  draw(context: ToolContext, pen: Pen, hover: Pointer | undefined): void {
    const next = hover && snappedPoint(context, hover);
    let points = next ? [...this.points, next] : this.points;
    if (this.kind === 'Area' && points.length === 2) {
      const [[left, top], [right, bottom]] = points;
      points = [points[0], [right, top, 0], points[1], [left, bottom, 0]];
    }
    const line = points
      .map((point) => context.projection.toScreen(point))
      .filter((point) => point !== undefined);
    const closed = this.kind !== 'Path';
    pen.line(line, pen.colours.highlight, { closed, width: 2, halo: true, fill: closed ? 0.15 : 0 });
    for (const point of line) pen.knob(point, 'circle', pen.colours.highlight);
  }

  private add(context: ToolContext, pointer: Pointer): void {
    const point = snappedPoint(context, pointer);
    if (!point) return;
    const isAt = (other: Vec3 | undefined): boolean => {
      const [here, there] = [context.projection.toScreen(point), other && context.projection.toScreen(other)];
      return !!here && !!there && distance2d(here, there) <= SAME_SPOT;
    };
    // A double click ends it, and so does a click on a polygon's first point.
    if (isAt(this.points.at(-1)) || (this.kind === 'Polygon' && isAt(this.points[0])))
      return this.finish(context);
    this.points.push(point);
    if (this.kind === 'Area' && this.points.length === 2) this.finish(context);
  }

  private finish({ document, selection }: ToolContext): void {
    const { kind } = this;
    const points = this.points.map(([x, y]): Vec2 => [x, y]);
    const least = kind === 'Polygon' ? 3 : 2;
    if (points.length < least)
      return void notify(`The ${kind.toLowerCase()} needs ${least} points. Esc gives up.`);
    const [[x, y], [otherX, otherY]] = points;
    const flat = x === otherX || y === otherY ? 'has no area' : undefined;
    const fault = { Path: undefined, Polygon: polygonFault(points), Area: flat }[kind];
    if (fault) {
      if (kind === 'Area') this.points.pop();
      return void notify(`The ${kind.toLowerCase()} ${fault}. Backspace takes a point back.`, 'error');
    }
    // Amid its points, so that the move gizmo covers none of them.
    const middle = (axis: 0 | 1): number =>
      tidy(points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    const position: Vec2 = [middle(0), middle(1)];
    const local = points.map((point) => [tidy(point[0] - position[0]), tidy(point[1] - position[1])]);
    const look = { color: COLOUR, line_width: 0.0625 };
    const outline =
      kind === 'Area' ? { ...look, shape: 'rect' } : { ...look, shape: kind.toLowerCase(), points: local };
    const scale: Vec3 | undefined =
      kind === 'Area' ? [tidy(Math.abs(otherX - x)), tidy(Math.abs(otherY - y)), 1] : undefined;
    this.points = [];
    drawing.value = undefined;
    void attempt('edit.add', {
      document,
      name: kind,
      position,
      scale,
      components: { [kilnOutline.type]: outline },
    }).then((id) => id !== undefined && selection.select([id]));
  }
}
