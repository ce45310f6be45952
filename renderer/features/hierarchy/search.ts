import type { Entity } from '../../../core/world';

/** Every word must be in the name or the id. `has:light` asks for a component instead. Undefined for no search. */
export function entityFilter(query: string): ((entity: Entity) => boolean) | undefined {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return undefined;
  const has = (text: string | undefined, word: string): boolean =>
    text?.toLowerCase().includes(word) ?? false;
  return ({ name, id, components }) =>
    words.every((word) =>
      word.startsWith('has:')
        ? Object.keys(components).some((key) => has(key, word.slice(4)))
        : has(name, word) || has(id, word),
    );
}
