import { fileNameOf } from '../../../core/project';
import { notify, useViewport } from '../../app';
import { placeAsset } from '../place';
import { snappedPoint } from '../snap';
import { moveGizmo } from './move-gizmo';
import type { Tool } from './tool';
import { transformDrag } from './transform-drag';

/** Each press places the chosen prefab or image, and holds on to it until the release. */
export const stampTool: Tool = {
  cursor: () => 'copy',

  press(context, start) {
    const { stamp } = useViewport();
    const position = snappedPoint(context, start);
    if (!stamp) notify('Select a prefab or an image in Assets to stamp it.');
    if (!stamp || !position) return undefined;
    const create = async (): Promise<string[]> => [await placeAsset(context.document, stamp, position)];
    return transformDrag(context, { gizmo: moveGizmo, grip: 'free', start, label: 'Place', create });
  },

  draw(context, pen, hover) {
    const { stamp } = useViewport();
    const position = hover && snappedPoint(context, hover);
    const point = position && context.projection.toScreen(position);
    if (!point) return;
    pen.knob(point, 'circle', pen.colours.accent);
    pen.label(
      point,
      stamp ? (stamp.frame ?? fileNameOf(stamp.path)) : 'Select a prefab or an image in Assets',
    );
  },
};
