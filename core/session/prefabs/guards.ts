/** What every hand edit must leave true of instances and of prefab documents. */
import { LIMITS } from '../../base/limits';
import { KilnError } from '../../base/problem';
import { childField, type Field } from '../../components';
import type { Transaction } from '../../history';
import { getPath, type Json, type JsonPath } from '../../json/value';
import { recordOverrides, type Unstated } from '../../prefab/record';
import { displayName, type EntityChange, type Prefab } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

export function guardHandEdit(session: Session, document: OpenDocument, tx: Transaction): void {
  const changes = tx.changes();
  if (document.kind === 'prefab') {
    keepSingleRoot(tx, changes);
    for (const { before, after } of changes) {
      const prefab = after?.instance?.prefab;
      if (prefab && prefab !== before?.instance?.prefab)
        checkNesting(session, document.path, document.path, prefab);
    }
  }
  const unstated = recordOverrides(tx, changes).find((loss) => matters(session, tx, loss));
  if (unstated) session.emit('notice', { severity: 'warning', message: explain(unstated) });
}

/** Refuses to put `prefab` inside the file `container`. Sources are resolved as `viewer` resolves them. */
export function checkNesting(session: Session, viewer: string, container: string, prefab: Prefab): void {
  const chains = new Map([[prefab, [container]]]);
  for (const [inner, chain] of chains) {
    const file = session.index.resolve(inner.source, viewer)?.path ?? inner.source;
    if (file === container) {
      throw new KilnError('prefab-loop', `A prefab cannot contain itself: ${[...chain, file].join(' → ')}`);
    }
    for (const next of inner.nested.values()) if (!chains.has(next)) chains.set(next, [...chain, file]);
  }
  if (prefab.depth >= LIMITS.prefabNesting) {
    throw new KilnError(
      'prefab-depth',
      `That would nest prefabs more than ${LIMITS.prefabNesting} levels deep.`,
    );
  }
}

/** What is added at the top of a prefab goes under its root, and stays where it is in the world. */
function keepSingleRoot(tx: Transaction, changes: readonly EntityChange[]): void {
  const { world } = tx;
  const roots = [...world.childrenOf(undefined)];
  if (roots.length === 1) return;
  const arrived = new Set(
    changes.flatMap(({ before, handle }) => (before?.parent !== undefined || !before ? [handle] : [])),
  );
  const root = roots.find((handle) => !arrived.has(handle));
  if (root === undefined) throw new KilnError('prefab-root', 'A prefab needs exactly one root entity.');
  for (const handle of roots) {
    if (handle === root) continue;
    const pose = world.worldTransform(handle);
    tx.setParent(handle, root);
    if (world.get(handle).transform) tx.setWorldTransform(handle, pose, { force: true });
  }
}

/** A null that is lost where an absent field means null anyway is no loss. */
function matters(session: Session, { world }: Transaction, { entity, field }: Unstated): boolean {
  if (typeof field === 'string') return true;
  const [key, ...path] = field as [string, ...JsonPath];
  let value: Json | undefined = world.component(world.require(entity), key);
  let described: Field = session.components.registry.schemaOf(key);
  for (const step of path) {
    described = childField(described, value, step);
    value = getPath(value, [step]);
  }
  return described.default !== null;
}

function explain({ entity, field }: Unstated): string {
  const name = `"${displayName({ id: entity })}"`;
  return typeof field === 'string'
    ? `An instance cannot do without its prefab's ${field}, so ${name} has that again.`
    : `An override cannot set ${field.join('.')} to null, so ${name} now lacks it. Set it in the prefab, or unpack.`;
}
