/** Tells the session which targets to rebuild first: the selected one, then those nearest the middle of the view. */
import { targetById } from '../../../core/build/ownership';
import { request, type ViewportLayer } from '../../shell/app';
import type { ToolContext } from '../../shell/tools/tool';
import { targetOfSelection } from './commands';
import { useBuilders } from './store';

const REST_MS = 150;
const MOST = 100;

/** A layer that draws nothing, and so hears of every change of the view. */
export function targetsInView(): ViewportLayer {
  const builders = useBuilders();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let told = '';

  function tell({ document, world, projection }: ToolContext): void {
    const selected = targetOfSelection()?.id;
    const distanceOf = (id: string): number => {
      const target = targetById(world, id);
      const point = target && projection.toScreen(world.worldTransform(target.handle).position);
      if (id === selected) return -1;
      return point
        ? Math.hypot(point[0] - projection.width / 2, point[1] - projection.height / 2)
        : Number.MAX_VALUE;
    };
    const ranked = builders.targetIds(document).map((id) => ({ id, distance: distanceOf(id) }));
    const targets = ranked
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MOST)
      .map(({ id }) => id);
    const news = JSON.stringify([document, targets]);
    if (targets.length < 2 || news === told) return;
    told = news;
    // The document may have closed meanwhile.
    request('builders.inView', { document, targets }).catch(() => undefined);
  }

  return {
    revision: builders.hasTargets,
    draw(context) {
      clearTimeout(timer);
      if (builders.hasTargets()) timer = setTimeout(() => tell(context), REST_MS);
    },
  };
}
