import { add, times, type Vec2 } from '../../../../core/math';
import { fileNameOf } from '../../../../core/project';
import { notify, useProject, useViewport, type DraggedAsset } from '../../../shell/app';
import { currentStage } from '../current';
import type { Pen } from '../../../shell/tools/pen';
import { placeAsset } from '../../../shell/assets/place';
import { placeUnder } from '../../../shell/tools/snap';
import { moveGizmo } from './move-gizmo';
import { drawGhost, loadGhost, type Ghost } from './stamp-ghost';
import type { Drag, Pointer, Tool, ToolContext } from '../../../shell/tools/tool';
import { transformDrag } from './transform-drag';

/** Each press places the chosen prefab or image, and holds on to it until the release. */
export class StampTool implements Tool {
  private loaded: { readonly key: string; ghost?: Ghost } | undefined;

  cursor(): string {
    return 'copy';
  }

  press(context: ToolContext, start: Pointer): Drag | undefined {
    const { stamp } = useViewport();
    const position = placeUnder(context, start);
    if (!stamp) notify('Select a prefab or an image in Assets to stamp it.');
    if (!stamp || !position) return undefined;
    const create = async (): Promise<string[]> => [await placeAsset(context.document, stamp, position)];
    return transformDrag(context, { gizmo: moveGizmo, grip: 'free', start, label: 'Place', create });
  }

  step(context: ToolContext, from: Pointer, [x, y]: Vec2): Vec2 | undefined {
    const position = placeUnder(context, from);
    return (
      position && context.projection.toScreen(add(position, times([x, y, 0], context.settings.snapStep)))
    );
  }

  draw(context: ToolContext, pen: Pen, hover: Pointer | undefined): void {
    const { stamp } = useViewport();
    const position = hover && placeUnder(context, hover);
    const point = position && context.projection.toScreen(position);
    if (!point) return;
    const ghost = stamp && this.ghostOf(stamp);
    if (ghost) return drawGhost(context, pen, ghost, position);
    pen.knob(point, 'circle', pen.colours.accent);
    pen.label(
      point,
      stamp ? (stamp.frame ?? fileNameOf(stamp.path)) : 'Select a prefab or an image in Assets',
    );
  }

  private ghostOf(stamp: DraggedAsset): Ghost | undefined {
    const key = JSON.stringify([useProject().version, stamp]);
    if (this.loaded?.key === key) return this.loaded.ghost;
    const loaded: typeof this.loaded = (this.loaded = { key });
    // A broken file has no ghost, and says what is wrong when it is placed.
    void loadGhost(stamp)
      .catch(() => undefined)
      .then((ghost) => {
        loaded.ghost = ghost;
        currentStage.value?.redrawOverlay();
      });
    return undefined;
  }
}
