import { mapAxes, type Vec2 } from '../../../../core/math';
import type { Handle } from '../../../../core/world';
import type { Extent } from '../../../shell/tools/camera';
import { remembered } from '../tools/remember';
import { extentOf } from '../tools/subjects';
import type { ToolContext } from '../../../shell/tools/tool';
import type { Pen } from '../../../shell/tools/pen';

/** Past this many, one box round them all says as much and draws sooner. */
const MAX_OUTLINES = 1000;

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
/** Each joins two corners that differ along one axis. */
const EDGES = CORNERS.flatMap((from) =>
  [1, 2, 4].flatMap((step) => (from & step ? [] : [[from, from | step]])),
);

interface Box {
  readonly members: readonly Handle[];
  /** Screen UI has none: its place in the world depends on the view. */
  readonly bounds: Extent | undefined;
}

const partsOf = remembered(({ world, scene }, ids) => {
  const handles = ids.map((id) => world.find(id)).filter((handle) => handle !== undefined);
  const boxRound = (members: Handle[]): Box => ({ members, bounds: scene.boundsOf(members) });
  if (handles.length > MAX_OUTLINES) return { outlined: [], boxes: [boxRound(handles)] };
  const parents = handles.filter((handle) => world.childrenOf(handle).size > 0 && !world.get(handle).link);
  return { outlined: handles, boxes: parents.map((handle) => boxRound([handle])) };
});

/** Outlines each entity. One with children also gets a faint box round all that would move with it. */
export function drawOutlinesOf(context: ToolContext, pen: Pen, ids: readonly string[], colour: string): void {
  if (ids.length === 0) return;
  const { outlined, boxes } = partsOf(context, ids);
  const edges = boxes.flatMap(({ members, bounds }) =>
    edgesOf(context, bounds ?? extentOf(context, members)),
  );
  if (outlined.length === 0) return pen.lines(edges, colour, { width: 1.5, halo: true });
  pen.lines(edges, colour, { alpha: 0.55 });
  const outlines = outlined.map((handle) => context.scene.outlineOf(handle));
  pen.lines(outlines, colour, { closed: true, width: 1.5, halo: true });
}

/** On the screen. A flat box has only its first four corners. */
function edgesOf({ projection, scene }: ToolContext, { min, max }: Extent): Vec2[][] {
  const corners = CORNERS.slice(0, min[2] === max[2] ? 4 : 8).map((bits) =>
    projection.toScreen(scene.carried(mapAxes((axis) => (bits & (1 << axis) ? max : min)[axis]))),
  );
  return EDGES.filter(([from, to]) => corners[from] && corners[to]).map((ends) =>
    ends.map((at) => corners[at]!),
  );
}
