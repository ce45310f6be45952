import { kilnTilemap, tilemap } from '../../core/components';
import { IDENTITY, quatFromAngle, roundTransform } from '../../core/math';
import { stringifyJson } from '../../core/json/stringify';
import { parseJson } from '../../core/json/parse';
import type { JsonObject } from '../../core/json/value';
import type { World } from '../../core/world';

export function pose(x = 0, y = 0, { z = 0, degrees = 0, scale = [1, 1] } = {}) {
  return roundTransform({
    position: [x, y, z],
    rotation: degrees === 0 ? IDENTITY.rotation : quatFromAngle((degrees * Math.PI) / 180),
    scale: [scale[0], scale[1], 1],
  });
}

/** An instance saves its cells and not its palette, whose order is therefore no part of what it shows. */
function byCell(components: JsonObject): object {
  const [map, options] = [tilemap.of(components), kilnTilemap.of(components)];
  if (!map) return components;
  const { flips: _, ...others } = (components[kilnTilemap.type] ?? {}) as JsonObject;
  const tiles = map.tiles.map((tile) =>
    tile === null ? null : `${map.palette[tile]} ${options?.flips[tile] ?? 0}`,
  );
  return {
    ...components,
    [tilemap.type]: { ...(components[tilemap.type] as JsonObject), palette: [], tiles },
    [kilnTilemap.type]: others,
  };
}

const copies = new Map<string, unknown>();

/** Values with the same text share their copy, which makes comparing them quick. */
function copyOf(value) {
  const text = stringifyJson(value);
  if (copies.size > 5000) copies.clear();
  if (!copies.has(text)) copies.set(text, parseJson(text));
  return copies.get(text);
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
        payloads: copyOf({ components: link ? byCell(components) : components, editor, link }),
        disabled,
      },
    ]);
  return { entities: new Map(entities), metadata: copyOf(world.header.metadata) };
}
