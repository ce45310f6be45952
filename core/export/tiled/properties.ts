import { digest } from '../../build/keys';
import { TILED_PROPERTIES } from '../../components/tiled-references';
import type { LevelEntity, Value } from '../level/model';
import { plainValue } from '../level/values';
import { hexColor, type Property } from './format';

const AXES = ['x', 'y', 'z', 'w'];
const ID_RANGE = 2 ** 30;

/** Object ids come from entity ids, so they stay as they are whatever else the scene gains or loses. */
export class ObjectIds {
  private readonly ids = new Map<string, number>();
  private readonly taken = new Set<number>();
  next = 1;

  constructor(entities: readonly LevelEntity[]) {
    for (const id of entities.map(({ id }) => id).sort()) this.of(id);
  }

  /** `part` names a further object of the entity. */
  of(entity: string, part = ''): number {
    const key = `${part}:${entity}`;
    let id = this.ids.get(key);
    if (id !== undefined) return id;
    id = (parseInt(digest(key).slice(0, 7), 36) % ID_RANGE) + 1;
    while (this.taken.has(id)) id++;
    this.taken.add(id);
    this.ids.set(key, id);
    this.next = Math.max(this.next, id + 1);
    return id;
  }
}

export const text = (name: string, value: string): Property => ({ name, type: 'string', value });

const refers = ({ type, value }: Value): boolean =>
  type === 'entity' ||
  (type === 'list' && value.some(refers)) ||
  (type === 'object' && [...value.values()].some(refers));

/** Tiled has no lists or vectors: each is JSON text, beside a typed property for each axis or reference. */
export function propertiesOf(name: string, field: Value, ids?: ObjectIds): Property[] {
  const { type, value } = field;
  const member = (key: string | number, each: Value): Property[] =>
    propertiesOf(name === '' ? `${key}` : `${name}.${key}`, each, ids);
  switch (type) {
    case 'null':
      return [];
    case 'object':
      return [...value].flatMap(([key, each]) => member(key, each));
    case 'vector':
    case 'list': {
      const spelt = type === 'vector' || refers(field) ? value : [];
      const parts = spelt.flatMap((each, index) => member((type === 'vector' && AXES[index]) || index, each));
      return [text(name, JSON.stringify(plainValue(field))), ...parts];
    }
    case 'text':
      return [text(name, value)];
    case 'color':
      return [{ name, type, value: hexColor([...value, 1]) }];
    case 'entity':
      return [{ name, type: 'object', value: value === '' ? 0 : (ids?.of(value) ?? 0) }];
    default:
      return [{ name, type: type === 'int' && Math.abs(value) >= 2 ** 31 ? 'float' : type, value }];
  }
}

/** What came from Tiled gets its own names back. A component without fields is a property that is true. */
export function fieldProperties({ fields }: LevelEntity, ids: ObjectIds): Property[] {
  return [...fields].flatMap(([key, value]) => {
    const properties = propertiesOf(key === TILED_PROPERTIES ? '' : key, value, ids);
    return properties.length > 0 ? properties : [{ name: key, type: 'bool' as const, value: true }];
  });
}

export function entityProperties(entity: LevelEntity, ids: ObjectIds): Property[] {
  const { id, parent, prefab, tags } = entity;
  return [
    text('kiln.id', id),
    ...(parent ? propertiesOf('kiln.parent', { type: 'entity', value: parent.id }, ids) : []),
    ...(prefab === undefined ? [] : [text('kiln.prefab', prefab)]),
    ...(tags.length > 0 ? [text('kiln.tags', JSON.stringify(tags))] : []),
    ...fieldProperties(entity, ids),
  ];
}

/** Some loaders stumble over an empty list. */
export function listed(properties: readonly Property[]): { properties?: readonly Property[] } {
  return properties.length > 0 ? { properties } : {};
}
