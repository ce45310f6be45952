import { vec3 } from 'gl-matrix';
import { compareIds } from '../../../core/edit/draw-order';
import type { Vec3 } from '../../../core/math/transform';
import { parallaxShift } from '../view/placing';
import type { Projection } from '../view/projection';
import { touches } from './bounds';
import type { Figure } from './figure';
import type { Light, Lighting } from './parts';

export const MAX_LAMPS = 32;
const AMBIENT: Vec3 = [0.35, 0.35, 0.35];

/** The lights that matter to a view. Undefined if the scene has none, so everything shows in its own colours. */
export function lightingFor(figures: ReadonlySet<Figure>, projection: Projection): Lighting | undefined {
  if (figures.size === 0) return undefined;
  const { eye } = projection;
  const frustum = projection.frustum(projection.screen);
  const lamps: Light[] = [];
  let sun: { figure: Figure; light: Light } | undefined;
  for (const figure of figures) {
    const [dx, dy] = parallaxShift(figure, projection);
    for (const light of figure.lights) {
      if (light.kind === 'directional') {
        if (!sun || compareIds(figure, sun.figure) < 0) sun = { figure, light };
        continue;
      }
      const { range } = light;
      const [x, y, z] = [light.position[0] + dx, light.position[1] + dy, light.position[2]];
      const inView = touches(frustum, [x - range, y - range, z - range, x + range, y + range, z + range]);
      if (inView && range > 0) lamps.push({ ...light, position: [x, y, z] });
    }
  }
  lamps.sort((a, b) => vec3.squaredDistance(a.position, eye) - vec3.squaredDistance(b.position, eye));
  return { ambient: AMBIENT, sun: sun?.light, lamps: lamps.slice(0, MAX_LAMPS) };
}
