import { BUILT_IN_COMPONENTS, listReferences } from '../components';
import { mayNameTiledObject, TILED_PROPERTIES, TILED_REFERENCES } from '../components/tiled-references';
import type { Transaction } from '../history';
import { getKey, isJsonObject, withKey, type Json, type JsonPath } from '../json/value';
import type { Handle } from '../world';

/**
 * An older import does not list its object properties. One that names an imported object is known for what it is
 * only while that object is there, so it is listed just before the object goes, and then shows as a problem.
 */
export function listReferencesTo(tx: Transaction, roots: readonly Handle[]): void {
  const { world } = tx;
  const ids = roots.flatMap((root) => world.subtree(root)).map((handle) => world.get(handle).id ?? '');
  const leaving = new Set(ids.filter((id) => mayNameTiledObject(TILED_PROPERTIES, id)));
  if (leaving.size === 0) return;
  for (const { handle, components } of world.entities()) {
    if (!Object.hasOwn(components, TILED_PROPERTIES)) continue;
    let marks = getKey(components, TILED_REFERENCES);
    for (const { kind, component, value, path } of listReferences(BUILT_IN_COMPONENTS, components, {
      loose: true,
    })) {
      const isMember = path.every((step) => typeof step === 'string');
      if (kind === 'loose' && component === TILED_PROPERTIES && isMember && leaving.has(value))
        marks = marked(marks, path);
    }
    if (marks !== getKey(components, TILED_REFERENCES)) tx.setComponent(handle, TILED_REFERENCES, marks);
  }
}

function marked(marks: Json | undefined, [name, ...rest]: JsonPath): Json {
  if (name === undefined) return true;
  const members = isJsonObject(marks) ? marks : {};
  return withKey(members, String(name), marked(getKey(members, String(name)), rest));
}
