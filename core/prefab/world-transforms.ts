import { KilnError } from '../base/problem';
import type { SceneDocument } from '../document/types';
import { float, formatFloat32 } from '../json/number';
import type { Json } from '../json/value';
import { isFiniteTransform } from '../math/transform';
import { PrefabLibrary } from './library';
import { loadWorld } from './load';

/** An expanded document in which every entity also has a `world_transform`, shaped like `transform_3d`. */
export function withWorldTransforms(expanded: SceneDocument): SceneDocument {
  const world = loadWorld(expanded, new PrefabLibrary());
  const spell = (numbers: readonly number[]): Json => numbers.map((n) => float(Number(formatFloat32(n))));
  const entities = expanded.entities.map((entity) => {
    const pose = world.worldTransform(world.require(entity.id));
    if (!isFiniteTransform(pose)) {
      throw new KilnError(
        'not-finite',
        `The world transform of "${entity.id}" is too large for 32-bit floats.`,
        { entity: entity.id },
      );
    }
    const transform = {
      position: spell(pose.position),
      rotation: spell(pose.rotation),
      scale: spell(pose.scale),
    };
    return { ...entity, extra: { ...entity.extra, world_transform: transform } };
  });
  return { ...expanded, entities };
}
