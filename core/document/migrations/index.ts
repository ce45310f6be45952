import { isJsonArray, isJsonObject, type JsonObject } from '../../json/value';
import { OldEntity } from './old-entity';
import { STEPS, type OldScene } from './steps';

/** Takes the JSON of a scene from one version to a later one, by default the newest. */
export function migrateScene(root: JsonObject, from: number, to: number = STEPS.length + 1): JsonObject {
  const { entities } = root;
  if (!isJsonArray(entities)) return { ...root, format_version: to };

  const appended: JsonObject[] = [];
  let taken: Set<unknown> | undefined;
  let suffix = 0;
  const scene: OldScene = {
    paletteEntries: 0,
    append(base, entity) {
      taken ??= new Set(entities.map((other) => isJsonObject(other) && other.id));
      let id: string;
      do id = ++suffix === 1 ? base : `${base}-${suffix}`;
      while (taken.has(id));
      appended.push({ id, ...entity });
    },
  };

  const steps = STEPS.slice(from - 1, to - 1);
  const migrated = entities.map((json, index) => {
    if (!isJsonObject(json)) return json;
    const entity = new OldEntity(json, index);
    for (const step of steps) step(entity, scene);
    return entity.json;
  });
  return { ...root, format_version: to, entities: migrated.concat(appended) };
}
