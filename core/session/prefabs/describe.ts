import { targetOf } from '../../build/ownership';
import { describeCells, readField, type FieldPath } from '../../fields';
import { formatFloat32 } from '../../json/number';
import { isJsonArray, isJsonObject, numberOf, type Json } from '../../json/value';
import { eulerFromQuat, type Quat } from '../../math';
import { listOverrides, membersOf, type InstanceRoot } from '../../prefab';
import { collapseRoot } from '../../prefab/collapse';
import { memberOf } from '../../prefab/instances';
import { cellsOf, contentOf, receiversOf } from '../../prefab/list-overrides';
import type { InstanceReport, OverrideRow } from '../../protocol/features/prefabs';
import type { Prefab, World } from '../../world';

export function describeInstance(world: World, root: InstanceRoot): InstanceReport {
  const { prefab } = root.instance;
  const instance = collapseRoot(world, root);
  const overrides = listOverrides(instance, prefab).map((override): OverrideRow => {
    const { key, field } = override;
    const base = prefab.tree.entities.get(key);
    const live = memberOf(world, root, key);
    const cells = cellsOf(instance, prefab, override);
    return {
      ...override,
      label: base?.name || key,
      entity: live?.id,
      prefabValue: cells ? undefined : preview(readField(base, field), field),
      value: cells
        ? describeCells(cells)
        : preview(readField(live ?? contentOf(instance, prefab, key), field), field),
      receivers: receiversOf(prefab, override).map((receiver) => receiver.prefab.source),
    };
  });
  const added = membersOf(world, root).guests.filter((guest) => !targetOf(world, guest));
  return { overrides, added: added.map(({ id }) => id!), bases: basesOf(prefab) };
}

function basesOf(prefab: Prefab): string[] {
  const source = prefab.tree.root.author.prefab?.source;
  return source === undefined ? [] : [source, ...basesOf(prefab.nested.get(source)!)];
}

const PREVIEW_ITEMS = 4;
const PREVIEW_LENGTH = 80;

function preview(value: Json | undefined, field: FieldPath): string | undefined {
  if (value === undefined || field.kind === 'removed') return undefined;
  if (field.kind !== 'transform' || !field.part || field.part === 'zLocked')
    return brief(value, 0).slice(0, PREVIEW_LENGTH);
  const numbers = value as readonly number[];
  if (field.part !== 'rotation') return numbers.map((n) => formatFloat32(n).replace(/\.0$/, '')).join(', ');
  const degrees = eulerFromQuat(numbers as Quat).map((radians) => `${round((radians * 180) / Math.PI)}°`);
  return degrees[0] === '0°' && degrees[1] === '0°' ? degrees[2] : degrees.join(', ');
}

function round(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toFixed(4));
}

/** Never reads more than a few items, however large the value is. */
function brief(value: Json, depth: number): string {
  const number = numberOf(value);
  if (number !== undefined) return String(round(number) || number);
  if (isJsonArray(value)) {
    if (value.length > PREVIEW_ITEMS || value.length === 0 || depth > 1) return `${value.length} items`;
    return value.map((item) => brief(item, depth + 1)).join(', ');
  }
  if (!isJsonObject(value)) return value === '' ? '""' : String(value);
  const keys = Object.keys(value);
  const shown =
    depth > 0 ? [] : keys.slice(0, PREVIEW_ITEMS).map((key) => `${key}: ${brief(value[key], depth + 1)}`);
  return `{${[...shown, ...(shown.length < keys.length ? ['…'] : [])].join(', ')}}`;
}
