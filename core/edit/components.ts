import { KilnError } from '../base/problem';
import {
  collider,
  describeIssue,
  editPayload,
  freeComponentKey,
  isComponentKey,
  kilnOutline,
  polygonCollider,
  type ComponentRegistry,
} from '../components';
import type { Transaction } from '../history';
import {
  getPath,
  isJsonArray,
  isJsonObject,
  jsonEqual,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../json/value';
import type { Handle } from '../world';

function checkKey(key: string): void {
  if (isComponentKey(key)) return;
  throw new KilnError(
    'invalid-component',
    `"${key}" is not a component name. Use one like game.enemy, without spaces.`,
  );
}

/** The payload as its definition spells it, or a KilnError if it is not valid. */
export function checkedPayload(registry: ComponentRegistry, key: string, payload: Json): Json {
  checkKey(key);
  const spelt = registry.spell(key, payload);
  const [issue] = registry.validate(key, spelt);
  if (issue) throw new KilnError('invalid-component', `${describeIssue(key, issue)}.`);
  return spelt;
}

/** A collider added to an outline follows it. A new box fits a rectangle as it is. */
function fittedCollider(type: string, components: JsonObject): [type: string, payload: Json] | undefined {
  const shape = kilnOutline.of(components)?.shape ?? 'point';
  const follows = type === polygonCollider.type || (type === collider.type && shape !== 'rect');
  return follows && shape !== 'point' ? [polygonCollider.type, {}] : undefined;
}

export function addComponent(
  tx: Transaction,
  registry: ComponentRegistry,
  handles: readonly Handle[],
  type: string,
  another = false,
): void {
  for (const handle of handles) {
    const { components } = tx.world.get(handle);
    const [added, payload] = fittedCollider(type, components) ?? [type, registry.create(type)];
    const key = freeComponentKey(added, components);
    if (key !== added && !another) continue;
    checkKey(key);
    tx.setComponent(handle, key, payload);
  }
}

/** Sends only the members that changed when a payload holds something large, such as a million tiles. */
function store(tx: Transaction, handle: Handle, key: string, before: Json | undefined, after: Json): void {
  const isLarge = (member: Json): boolean => isJsonArray(member) && member.length >= 256;
  if (!isJsonObject(before) || !isJsonObject(after) || !Object.values(before).some(isLarge)) {
    return tx.setComponent(handle, key, after);
  }
  const patches = [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .map((name) => ({ path: [name], value: getPath(after, [name]) }))
    .filter(({ path, value }) => !jsonEqual(getPath(before, path), value));
  tx.patchComponent(handle, key, patches);
}

/** Sets a value inside a component, which is added if absent. Undefined removes the member or list item. */
export function setField(
  tx: Transaction,
  registry: ComponentRegistry,
  handle: Handle,
  key: string,
  path: JsonPath,
  value: Json | undefined,
): void {
  const before = tx.world.component(handle, key);
  if (before === undefined && value === undefined) return;
  if (before === undefined) checkKey(key);
  store(
    tx,
    handle,
    key,
    before,
    editPayload(registry, key, before === undefined ? registry.create(key) : before, path, value),
  );
}
