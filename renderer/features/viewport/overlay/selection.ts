import type { Vec2, Vec3 } from '../../../../core/math';
import type { Handle } from '../../../../core/world';
import { extentOf } from '../tools/subjects';
import type { ToolContext } from '../../../shell/tools/tool';
import type { Pen } from '../../../shell/tools/pen';

/** Past this many, one box round them all says as much and draws sooner. */
const MAX_OUTLINES = 1000;

/** Outlines each entity. One with children also gets a faint box round all that would move with it. */
export function drawOutlinesOf(context: ToolContext, pen: Pen, ids: readonly string[], colour: string): void {
  const { world, scene } = context;
  const handles = ids.flatMap((id) => world.find(id) ?? []);
  if (handles.length > MAX_OUTLINES)
    return pen.lines(boxRound(context, handles), colour, { width: 1.5, halo: true });
  const parents = handles.filter((handle) => world.childrenOf(handle).size > 0 && !world.get(handle).link);
  pen.lines(
    parents.flatMap((handle) => boxRound(context, [handle])),
    colour,
    { alpha: 0.55 },
  );
  const outlines = handles.map((handle) => scene.outlineOf(handle));
  pen.lines(outlines, colour, { closed: true, width: 1.5, halo: true });
}

/** The edges of the bounding box, on the screen. */
function boxRound(context: ToolContext, handles: readonly Handle[]): Vec2[][] {
  const { projection } = context;
  const bounds = extentOf(context, handles);
  const corner = (bits: number): Vec2 | undefined =>
    projection.toScreen(
      [0, 1, 2].map((axis) => (bits & (1 << axis) ? bounds.max : bounds.min)[axis]) as unknown as Vec3,
    );
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((from) =>
    [1, 2, 4].flatMap((step) => {
      const ends = from & step ? [] : [corner(from), corner(from | step)];
      return ends[0] && ends[1] ? [ends as Vec2[]] : [];
    }),
  );
}
