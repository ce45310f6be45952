/** What the prefab requests look up first, with their refusals. */
import { KilnError } from '../../base/problem';
import { BUILDER, type Target } from '../../build';
import { targetsIn } from '../../build/instances';
import { isFieldWithin } from '../../fields';
import { instanceRootOf, listOverrides, type InstanceRoot, type Override } from '../../prefab';
import { fileKindOf } from '../../project';
import type { OverrideScope } from '../../protocol/features/prefabs';
import { displayName, type InstanceDocument, type Prefab, type World } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

/** The instance that an entity is the root of, or a part of. */
export function requireInstance(world: World, id: string): InstanceRoot {
  const root = instanceRootOf(world, world.require(id));
  if (!root) throw new KilnError('not-an-instance', `"${id}" is not a prefab instance.`, { entity: id });
  return root;
}

/** The prefab in the file `path`, as the document at `viewer` would name it. */
export function requirePrefab(session: Session, viewer: string, path: string): Prefab {
  if (fileKindOf(path) !== 'prefab') throw new KilnError('not-a-prefab', `"${path}" is not a prefab.`);
  return session.prefabs.libraryFor(viewer).require(session.index.referenceTo(path, viewer));
}

/** Apply and Unpack work from the file, so the instance must show what the file says. */
export function requireCurrent(
  session: Session,
  document: OpenDocument,
  root: InstanceRoot,
  verb: string,
): void {
  const { prefab } = root.instance;
  const current = session.prefabs.libraryFor(document.path).get(prefab.source);
  const name = displayName(root);
  if (current.failure) {
    throw new KilnError('prefab-broken', `Cannot ${verb} "${name}". ${current.failure.message}`, {
      entity: root.id,
    });
  }
  if (current.revision !== prefab.revision) {
    const message = `Cannot ${verb} "${name}": it is behind "${prefab.source}". Update it first.`;
    throw new KilnError('prefab-behind', message, { entity: root.id });
  }
}

export function overridesIn(
  instance: InstanceDocument,
  prefab: Prefab,
  { key, field }: OverrideScope,
): Override[] {
  return listOverrides(instance, prefab).filter((override) => {
    if (key === undefined ? override.stale : override.key !== key) return false;
    if (!field) return !override.placement;
    return isFieldWithin(override.field, field) || isFieldWithin(field, override.field);
  });
}

/** The builders of an instance that a scope takes in whole. */
export function buildersIn(world: World, { instance, key, field }: OverrideScope): Target[] {
  const isWhole = !field || (field.kind === 'component' && field.key === BUILDER && field.path.length === 0);
  const targets = isWhole ? targetsIn(world, requireInstance(world, instance)) : [];
  return targets.filter(({ link }) => key === undefined || link!.key === key);
}
