/**
 * Merges rule sets by rule. Groups and rules go by their ids, so each side may edit, add, remove or move its own, and
 * even different settings of one rule. The order follows the side that changed it, with the other's additions put in
 * after the rules that they followed.
 */
import type { Problem } from '../base/problem';
import { getKey, objectAt, type Json, type JsonObject } from '../json/value';
import { eachRule, writeRules, type RuleSet } from '../rules';
import { Conflicts } from './conflicts';
import { markDifferences, MARKER_SIZE } from './markers';
import { mapVersions, otherSide, SIDES, type Conflict, type Version, type Versions } from './types';
import { ValueMerge } from './values';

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
  const sets = Object.values(orders).map((order) => new Set(order));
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

function mergeRules(sets: Versions<RuleSet>, choice: Version): { text: string; conflicts: Conflict[] } {
  const conflicts = new Conflicts(true, () => choice);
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
  return { text: writeRules(set as RuleSet), conflicts: conflicts.all };
}

/** What a git merge driver writes: the merged file, with markers round the conflicts if there are any. */
export function mergeRulesToText(
  sets: Versions<RuleSet>,
  file?: string,
  markerSize = MARKER_SIZE,
): { text: string; problems: Problem[] } {
  const ours = mergeRules(sets, 'ours');
  if (ours.conflicts.length === 0) return { text: ours.text, problems: [] };
  const texts = {
    base: mergeRules(sets, 'base').text,
    ours: ours.text,
    theirs: mergeRules(sets, 'theirs').text,
  };
  const text = markDifferences(texts, true, markerSize);
  const line = text.slice(0, text.search(/^<{7}/m)).split('\n').length;
  const placed = [sets.ours, sets.theirs].flatMap(eachRule);
  const problems = ours.conflicts.map(({ path: [part, id, ...rest], cause, outcomes }): Problem => {
    const group = [...sets.ours.groups, ...sets.theirs.groups].find((other) => String(other.id) === id);
    let subject = [part, id].filter(Boolean).join('.');
    if (part === 'rules') subject = placed.find(({ rule }) => String(rule.id) === id)!.label;
    else if (part === 'groups' && group) subject = `The group "${group.name}"`;
    const field = rest.length > 0 ? `: ${rest.join('.')}` : '';
    const message = `Conflict: ${subject}${field} ${cause} (ours: ${outcomes.ours}; theirs: ${outcomes.theirs}).`;
    return { severity: 'error', code: 'conflict', message, file, line, column: 1 };
  });
  return { text, problems };
}
