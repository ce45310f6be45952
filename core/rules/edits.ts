/** Changes to a rule set. Each gives a new one. */
import type { Rule, RuleGroup, RuleSet } from './format';

const ID_RANGE = 1_000_000;

/** Ids that the set does not have. They are random, so that two branches do not hand out the same. */
export function freshIds({ groups }: RuleSet): () => number {
  const taken = new Set(groups.flatMap((group) => [group, ...group.rules]).map(({ id }) => id));
  return () => {
    let id: number;
    do id = 1 + Math.floor(Math.random() * ID_RANGE);
    while (taken.has(id));
    taken.add(id);
    return id;
  };
}

/** Without `changes`, the rule is removed. A member set to undefined goes back to its default. */
export function withRule(set: RuleSet, id: number, changes?: Partial<Rule>): RuleSet {
  return {
    ...set,
    groups: set.groups.map((group) => ({ ...group, rules: changed(group.rules, id, changes) })),
  };
}

export function withGroup(set: RuleSet, id: number, changes?: Partial<RuleGroup>): RuleSet {
  return { ...set, groups: changed(set.groups, id, changes) };
}

/** Layers in any file ask for an optional group by name, so it keeps its old one until another group takes that. */
export function renameGroup(set: RuleSet, id: number, name: string): RuleSet {
  const groups = set.groups.map((group): RuleGroup => {
    const former = group.id === id && group.optional ? [group.name] : [];
    const aliases = [...(group.aliases ?? []), ...former].filter((alias) => alias !== name);
    return { ...group, ...(group.id === id && { name }), aliases: aliases.length > 0 ? aliases : undefined };
  });
  return { ...set, groups };
}

function changed<T extends { readonly id: number }>(
  items: readonly T[],
  id: number,
  changes?: Partial<T>,
): T[] {
  return items.flatMap((item) => (item.id !== id ? [item] : changes ? [{ ...item, ...changes }] : []));
}

/** Puts an item before the one that is at `index` now, and takes it from where it was. */
function placed<T extends { readonly id: number }>(items: readonly T[], item: T, index: number): T[] {
  const isOther = ({ id }: T): boolean => id !== item.id;
  return [...items.slice(0, index).filter(isOther), item, ...items.slice(index).filter(isOther)];
}

/** Adds or moves a rule. */
export function placeRule(set: RuleSet, rule: Rule, group: number, index: number): RuleSet {
  const rulesOf = ({ id, rules }: RuleGroup): Rule[] =>
    id === group ? placed(rules, rule, index) : changed(rules, rule.id);
  return { ...set, groups: set.groups.map((other) => ({ ...other, rules: rulesOf(other) })) };
}

export function placeGroup(set: RuleSet, group: RuleGroup, index: number): RuleSet {
  return { ...set, groups: placed(set.groups, group, index) };
}

/** Keeps the middle where it is. */
export function resizePattern(pattern: Rule['pattern'], size: number): Rule['pattern'] {
  const shift = (pattern.length - size) / 2;
  return squareOf(size, (column, row) => pattern[row + shift]?.[column + shift] ?? '');
}

export function squareOf(size: number, termAt: (column: number, row: number) => string): Rule['pattern'] {
  return Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (_, column) => termAt(column, row)),
  );
}
