import { KilnError } from '../base/problem';
import type { SceneDocument } from '../document/types';
import { EMPTY_OBJECT } from '../json/value';
import { orderOf, type PrefabEntity, type PrefabTree } from '../world';
import { expandEntities, visitParentsFirst, type ExpandedEntity, type PrefabSource } from './expand';

/** No file can give an entity this id, so it matches no override. */
const PLACEHOLDER_KEY = '';

export function placeholderTree(problem: string): PrefabTree {
  const author = { id: PLACEHOLDER_KEY, components: EMPTY_OBJECT, disabled: false, editor: EMPTY_OBJECT };
  const root: PrefabEntity = { key: PLACEHOLDER_KEY, author, problem, ...author };
  return { root, entities: new Map([[root.key, root]]), aliases: new Map(), keysByAlias: new Map() };
}

/** Expands the instances inside a prefab, and gives each resulting entity its key. */
export function expandPrefab(document: SceneDocument, nested: PrefabSource): PrefabTree {
  const roots = document.entities.filter(({ parent }) => parent === undefined);
  if (roots.length !== 1)
    throw new KilnError('prefab-roots', 'A prefab needs exactly one entity without a parent.');
  const rootId = roots[0].id;
  const authors = new Map(document.entities.map((entity) => [entity.id, entity]));
  const expanded = expandEntities(document.entities, nested);
  const ids = new Set(expanded.map(({ id }) => id));
  const keys = new Map<string, string>();
  const entities = new Map<string, PrefabEntity>();
  const aliases = new Map<string, string>();

  // A variant's inner ids are its base's, unless the variant has an entity of that id itself.
  const keyOf = ({ id, link }: ExpandedEntity): string => {
    if (link?.instance !== rootId || ids.has(link.key) || link.key === PLACEHOLDER_KEY) return id;
    aliases.set(id === rootId ? id : link.key, id === rootId ? link.key : id);
    return id === rootId ? id : link.key;
  };

  visitParentsFirst(
    expanded,
    (id) => keys.get(id),
    (entity, parent) => {
      const { id, name, transform, components, disabled, editor, extra, link } = entity;
      if (keys.has(id)) throw new KilnError('duplicate-id', `The id "${id}" is used twice after expansion.`);
      const key = keyOf(entity);
      keys.set(id, key);
      entities.set(key, {
        key,
        id,
        parent,
        name,
        transform,
        components,
        disabled,
        editor,
        extra,
        author: authors.get(link?.instance ?? id)!,
        innerKey: link?.key,
        nested: link?.instance === id ? { source: link.source, key: link.key } : link?.nested,
        problem: link?.problem,
        order: orderOf(entity),
      });
    },
  );
  const keysByAlias = new Map(Array.from(aliases, ([key, alias]) => [alias, key]));
  return { root: entities.get(rootId)!, entities, aliases, keysByAlias };
}
