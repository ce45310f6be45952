import type { Graphics } from 'pixi.js';
import { uiSlider, uiToggle } from '../../core/components';
import type { Vec2 } from '../../core/math';
import { turn } from '../../core/math/vector';
import type { Game } from '../../core/play';
import type { SceneView } from '../drawing';

const EDGE = { color: 0x000000, alpha: 0.6, width: 1.5 };

/** A widget's art is its entity's own. Over it go the pointer's highlight, the focus, a toggle's tick and a slider's thumb. */
export function drawWidgetMarks(marks: Graphics, { widgets, world }: Game, { overlay }: SceneView): void {
  if (marks.visible) marks.clear();
  marks.visible = widgets.all.length > 0;
  for (const { handle, box } of widgets.all) {
    const components = world.tryGet(handle)?.components;
    if (!components) continue;
    /** From points in the box's own units to pixels. */
    const pixels = (...points: Vec2[]): number[] =>
      points.flatMap((point) => {
        const [x, y] = turn(point, box.angle);
        return overlay.toScreen([box.centre[0] + x, box.centre[1] + y, 0]) ?? [0, 0];
      });
    const rectangle = (x: number, y: number, w: number, h: number): Graphics =>
      marks.poly(pixels([x - w, y - h], [x + w, y - h], [x + w, y + h], [x - w, y + h]));
    const [w, h] = [box.size[0] / 2, box.size[1] / 2];
    const short = Math.min(w, h);

    if (handle === widgets.held) rectangle(0, 0, w, h).fill({ color: 0x000000, alpha: 0.2 });
    else if (handle === widgets.hovered) rectangle(0, 0, w, h).fill({ color: 0xffffff, alpha: 0.15 });
    if (handle === widgets.focused) rectangle(0, 0, w + 0.01, h + 0.01).stroke({ color: 0xffffff, width: 2 });
    if (uiToggle.of(components)?.checked)
      rectangle(short - w, 0, short / 2, short / 2)
        .fill(0xffffff)
        .stroke(EDGE);
    const slider = uiSlider.of(components);
    if (!slider) continue;
    const along =
      2 * Math.max(0, Math.min(1, (slider.value - slider.min) / (slider.max - slider.min) || 0)) - 1;
    if (slider.orientation === 'vertical') rectangle(0, along * h, w * 1.2, short / 2);
    else rectangle(along * w, 0, short / 2, h * 1.2);
    marks.fill(0xffffff).stroke(EDGE);
  }
}
