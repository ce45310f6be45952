/**
 * Merges rule sets by rule. Groups and rules go by their ids, so each side may edit, add, remove or move its own, and
 * even different settings of one rule. The order follows the side that changed it, with the other's additions put in
 * after the rules that they followed.
 */
import type { Problem } from '../base/problem';
import { getKey, objectAt, type Json, type JsonObject } from '../json/value';
import { eachRule, RULES_VERSION, writeRules, type RuleSet } from '../rules';
import { Conflicts } from './conflicts';
import { markDifferences, MARKER_SIZE } from './markers';
import {
  mapVersions,
  otherSide,
  SIDES,
  type Chooser,
  type Conflict,
  type Version,
  type Versions,
} from './types';
import { ValueMerge } from './values';

/** The ancestor of two files that have none. */
export const NO_RULES: RuleSet = {
  format_version: RULES_VERSION,
  texture: '',
  cell_pixels: [1, 1],
  groups: [],
};

/** With every list that has identities as an object, which merges by key. */
function keyed(set: RuleSet): JsonObject {
  const { groups, opaque = [], ...header } = set;
  return {
    ...header,
    opaque: Object.fromEntries(opaque.map((frame) => [frame, true])),
    groups: Object.fromEntries(groups.map((group) => [group.id, { ...group, rules: [] }])),
    rules: Object.fromEntries(
      eachRule(set).map(({ rule, group }) => [rule.id, { ...rule, group: group.id }]),
    ),
  } as JsonObject;
}

function mergeOrder(orders: Versions<readonly string[]>, conflicts: Conflicts, path: string[]): string[] {
  const sets = (conflicts.hasBase ? Object.values(orders) : [orders.ours, orders.theirs]).map(
    (order) => new Set(order),
  );
  const common = mapVersions(orders, (order) =>
    order.filter((id) => sets.every((set) => set.has(id))).join(', '),
  );
  const movers = SIDES.filter((side) => common[side] !== common.base);
  let leader: Version = movers[0] ?? 'ours';
  if (movers.length === 2 && common.ours !== common.theirs)
    leader = conflicts.settle({ path, cause: 'was put in another order on each side', outcomes: common });
  const merged = [...orders[leader]];
  for (const version of leader === 'base' ? SIDES : [otherSide(leader)]) {
    orders[version].forEach((id, index) => {
      if (!merged.includes(id)) merged.splice(merged.indexOf(orders[version][index - 1]) + 1, 0, id);
    });
  }
  return merged;
}

/** In a conflict, `entity` is the rule or the group, as messages name it. */
export function mergeRules(
  sides: { base?: RuleSet; ours: RuleSet; theirs: RuleSet },
  choose: Chooser,
): { text: string; conflicts: Conflict[] } {
  const sets = { ...sides, base: sides.base ?? NO_RULES };
  const conflicts = new Conflicts(sides.base !== undefined, choose);
  const forms = mapVersions(sets, keyed);
  const { groups, rules, opaque, ...header } = new ValueMerge(conflicts).merge(forms) as Record<
    string,
    JsonObject
  >;
  const homes = new Set(Object.values(rules).map((rule) => String(objectAt(rule).group)));
  const groupOrder = mapVersions(sets, (set) => set.groups.map(({ id }) => String(id)));

  const merged = [...new Set([...mergeOrder(groupOrder, conflicts, ['groups']), ...homes])].flatMap((id) => {
    // A group that one side deleted stays for the rules that the other put in it.
    const kept = Object.values(forms).map((form) => getKey(objectAt(form.groups), id));
    const group = getKey(groups, id) ?? (homes.has(id) ? kept.findLast(Boolean) : undefined);
    if (!group) return [];
    const order = mapVersions(sets, (set) =>
      (set.groups.find((other) => String(other.id) === id)?.rules ?? []).map((rule) => String(rule.id)),
    );
    const members = [
      ...new Set([...mergeOrder(order, conflicts, ['groups', id]), ...Object.keys(rules)]),
    ].flatMap((key) => {
      const { group: home, ...rule } = objectAt(rules, [key]);
      return String(home) === id ? [rule] : [];
    });
    return [{ ...objectAt(group), rules: members }];
  });
  const frames = Object.keys(opaque);
  const order = [...new Set([...(sets.ours.opaque ?? []), ...frames])].filter((frame) =>
    frames.includes(frame),
  );
  const set: Json = { ...header, groups: merged, ...(order.length > 0 && { opaque: order }) };
  return { text: writeRules(set as RuleSet), conflicts: conflicts.all.map((each) => named(each, sets)) };
}

function named(conflict: Conflict, { ours, theirs }: Versions<RuleSet>): Conflict {
  const [part, id, ...path] = conflict.path;
  const rule = [ours, theirs]
    .flatMap(eachRule)
    .find(({ rule }) => part === 'rules' && String(rule.id) === id);
  const group = [...ours.groups, ...theirs.groups].find(
    (each) => part === 'groups' && String(each.id) === id,
  );
  const entity = rule?.label ?? (group && `The group "${group.name}"`);
  return entity ? { ...conflict, entity, path } : { ...conflict, entity: 'The file' };
}

/** What a git merge driver writes: the merged file, with markers round the conflicts if there are any. */
export function mergeRulesToText(
  sets: Versions<RuleSet>,
  file?: string,
  markerSize = MARKER_SIZE,
): { text: string; problems: Problem[] } {
  const ours = mergeRules(sets, () => 'ours');
  if (ours.conflicts.length === 0) return { text: ours.text, problems: [] };
  const texts = {
    base: mergeRules(sets, () => 'base').text,
    ours: ours.text,
    theirs: mergeRules(sets, () => 'theirs').text,
  };
  const text = markDifferences(texts, true, markerSize);
  const line = text.slice(0, text.search(/^<{7}/m)).split('\n').length;
  const problems = ours.conflicts.map(({ entity, path, cause, outcomes }): Problem => {
    const field = path.length > 0 ? `: ${path.join('.')}` : '';
    const message = `Conflict: ${entity}${field} ${cause} (ours: ${outcomes.ours}; theirs: ${outcomes.theirs}).`;
    return { severity: 'error', code: 'conflict', message, file, line, column: 1 };
  });
  return { text, problems };
}
