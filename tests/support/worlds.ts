import { IDENTITY, quatFromAngle, roundTransform } from '../../core/math';
import { stringifyJson } from '../../core/json/stringify';
import { parseJson } from '../../core/json/parse';
import type { World } from '../../core/world';

export function pose(x = 0, y = 0, { z = 0, degrees = 0, scale = [1, 1] } = {}) {
  return roundTransform({
    position: [x, y, z],
    rotation: degrees === 0 ? IDENTITY.rotation : quatFromAngle((degrees * Math.PI) / 180),
    scale: [scale[0], scale[1], 1],
  });
}

/** A deep copy of all that a mirror shows, by id, for comparing two Worlds or two moments of one. */
export function picture(world: World) {
  const entities = world
    .entities()
    .map(({ id, name, parent, transform, components, disabled, editor, link }) => [
      id,
      {
        name,
        parent: parent === undefined ? undefined : world.get(parent).id,
        transform: transform && [
          transform.position,
          transform.rotation,
          transform.scale,
          !!transform.zLocked,
        ],
        payloads: parseJson(stringifyJson({ components, editor, link })),
        disabled,
      },
    ]);
  return { entities: new Map(entities), metadata: parseJson(stringifyJson(world.header.metadata)) };
}
