import { baseMapOf } from '../../../core/build/rule-layers/layer';
import { valueGrid } from '../../../core/components';
import { encodeValues, gridOf, readCellValue } from '../../../core/fields';
import type { Cell } from '../../../core/grid';
import {
  freshIds,
  placeGroup,
  placeRule,
  ruleFromExample,
  squareOf,
  withRule,
  writeTerm,
} from '../../../core/rules';
import type { NewRule, Rule, RuleGroup } from '../../../core/rules';
import { newGridArea } from '../../../core/rooms';
import { navigation, notify, request, useDocuments, useSelection, useViewport } from '../../shell/app';
import { useRules } from './store';

export async function newGrid(): Promise<void> {
  const viewport = useViewport();
  const { columns, rows, position } = newGridArea(useDocuments().world!, viewport.centre, [1, 1]);
  const payload = valueGrid.spell({
    values: { wall: { color: [0.71, 0.54, 0.38, 1], solid: true } },
    rows: encodeValues(columns, rows, () => undefined).rows,
  });
  const id = await request('edit.add', {
    document: useDocuments().activeId!,
    name: 'Ground',
    position,
    components: { [valueGrid.type]: payload },
  });
  useSelection().select([id]);
  viewport.tool = 'tiles.brush';
}

export function showLayer(id: string): void {
  useRules().show(id);
  navigation.showPanel.emit('rules');
}

export function changeRule({ id }: Rule, label: string, changes: Partial<Rule>): Promise<void> {
  const rules = useRules();
  return rules.change(label, withRule(rules.set!, id, changes));
}

/** At the top, so that it draws in front. */
export function addGroup(name: string, members: readonly NewRule[] = []): Promise<void> {
  const rules = useRules();
  const nextId = freshIds(rules.set!);
  const group: RuleGroup = { id: nextId(), name, rules: members.map((rule) => ({ ...rule, id: nextId() })) };
  rules.focus =
    members.length > 0 ? { kind: 'rule', id: group.rules[0].id } : { kind: 'group', id: group.id };
  return rules.change('Add rule group', placeGroup(rules.set!, group, 0));
}

/** Above the chosen rule, at the top of the chosen group, or else above all. */
export function addRule(wanted?: NewRule, pinned?: Cell): Promise<void> {
  const rules = useRules();
  const focus = pinned ? undefined : rules.focus;
  let set = rules.set!;
  const nextId = freshIds(set);
  const near = focus?.kind === 'rule' ? rules.placed.get(focus.id) : undefined;
  const isAlwaysOn = ({ disabled, optional, biomes }: RuleGroup): boolean =>
    !disabled && !optional && !biomes?.length;
  let group =
    near?.group ?? set.groups.find(({ id }) => id === focus?.id) ?? set.groups.slice(0, 1).find(isAlwaysOn);
  if (!group) set = placeGroup(set, (group = { id: nextId(), name: 'Rules', rules: [] }), 0);

  const name = rules.values.at(0)?.[0];
  const middle = name === undefined ? '' : writeTerm({ kind: 'value', name, forbids: false });
  const blank = {
    pattern: squareOf(3, (column, row) => (column === 1 && row === 1 ? middle : '')),
    tiles: [],
  };
  const rule = { ...(wanted ?? blank), id: nextId() };
  rules.focus = { kind: 'rule', id: rule.id };
  const unpin = pinned && { layer: rules.layer!.id!, column: pinned[0], row: pinned[1] };
  return rules.change(
    'Add rule',
    placeRule(set, rule, group.id, near ? group.rules.indexOf(near.rule) : 0),
    unpin,
  );
}

/** The tile that was painted in a cell becomes a rule, which then draws it there. */
export async function addExample(cell: Cell): Promise<void> {
  const { run, layer } = useRules();
  const base = run?.isPinned?.(...cell) && baseMapOf(useDocuments().world!, layer!);
  const tile = base && readCellValue(gridOf(base.components)?.at(...cell) ?? '');
  if (!tile) return notify('Paint a tile over this layer first, then click that tile.');
  if (run!.cells.at(...cell) === undefined)
    return notify('That tile lies outside the grid, where rules do not run.');
  if (tile.flips & 4) return notify('A rule can flip a tile, but not turn it.');
  await addRule(ruleFromExample(run!.cells, ...cell, tile), cell);
}
