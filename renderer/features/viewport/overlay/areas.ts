import type { Vec2 } from '../../../../core/math';
import type { Area } from '../../../shell/app';
import type { Pen } from '../../../shell/tools/pen';
import type { ToolContext } from '../../../shell/tools/tool';

export function drawAreas({ projection }: ToolContext, pen: Pen, areas: readonly Area[]): void {
  const onScreen = (shapes: Area['fills']): Vec2[][] =>
    shapes
      .map((points) => points.map((point) => projection.toScreen(point)))
      .filter((points): points is Vec2[] => !points.includes(undefined));
  for (const { fills, edges, tone } of areas) {
    pen.lines(onScreen(fills), pen.colours[tone], { closed: true, fill: 0.18, alpha: 0 });
    pen.lines(onScreen(edges), pen.colours[tone], { width: 1.5, halo: true });
  }
}
