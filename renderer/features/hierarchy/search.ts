import { displayName, type Entity } from '../../../core/world';
import { scorer, wordsOf } from '../../kit/search';

/** How well an entity matches, higher being better. Undefined if it does not. */
export type EntityFilter = (entity: Entity) => number | undefined;

/** Searches names and ids. `has:light` asks for a component instead. Undefined for no search. */
export function entityFilter(query: string): EntityFilter | undefined {
  const words = wordsOf(query);
  if (words.length === 0) return undefined;
  const wanted = words.filter((word) => word.startsWith('has:')).map((word) => word.slice('has:'.length));
  const byComponents = scorer(wanted);
  const byName = scorer(words.filter((word) => !word.startsWith('has:')));
  return (entity) =>
    wanted.length > 0 && byComponents(['', ...Object.keys(entity.components)]) === undefined
      ? undefined
      : byName([displayName(entity), entity.id!]);
}
