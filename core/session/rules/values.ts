import { KilnError } from '../../base/problem';
import { finish } from '../../base/steps';
import type { Target } from '../../build';
import { isRuleLayer } from '../../build/rule-layers/layer';
import { readLayer } from '../../build/rule-layers/reading';
import { valueGrid } from '../../components';
import { EMPTY_SYMBOL } from '../../components/definitions/kiln-grid';
import { readValueGrid } from '../../fields';
import type { Transaction } from '../../history';
import { getKey, objectAt, withKey, type Json } from '../../json/value';
import { readRules, renameValue, writeRules } from '../../rules';
import { displayName, type Handle } from '../../world';
import { findUses } from '../assets/uses';
import type { LiveBuilds } from '../builders/live-builds';
import type { Session } from '../session';

/** Gives a value another name, in its cells and in the rules that read them. Without one, it goes with its cells. */
export function replaceValue(
  session: Session,
  builds: LiveBuilds,
  grid: string,
  from: string,
  to: string | undefined,
): Promise<void> {
  const { world } = builds.document;
  const texts = to === undefined ? [] : renamedRules(session, builds, grid, from, to);
  return builds.amend(to === undefined ? 'Delete value' : 'Rename value', (tx) => {
    replaceInGrid(tx, world.require(grid), from, to);
    session.guardEdit(builds.document, tx);
    for (const [path, text] of texts) session.scripts.edit(path, text);
  });
}

/** By path, the new text of each rule set that names the value. Other grids may rely on those that they share. */
function renamedRules(
  session: Session,
  { document, targets }: LiveBuilds,
  grid: string,
  from: string,
  to: string,
): [string, string][] {
  const readsGrid = (layer: Target): boolean =>
    readLayer(document.world, layer).grid.some(({ id }) => id === grid);
  const layers = targets.ids.filter(
    (id) => isRuleLayer(targets.require(id)) && readsGrid(targets.require(id)),
  );
  const paths = new Set(layers.flatMap((id) => targets.statusOf(id).script ?? []));
  return [...paths].flatMap((path): [string, string][] => {
    const rules = readRules(session.scripts.open(path).text, path);
    const text = writeRules(renameValue(rules, from, to));
    if (text === writeRules(rules)) return [];
    const other = finish(findUses(session, path)).find(
      ({ file, entity = '', through }) => !through && (file !== document.path || !layers.includes(entity)),
    );
    if (!other) return [[path, text]];
    const message = `${path} names "${from}", and "${other.text}" in ${other.file} uses those rules with another grid.`;
    throw new KilnError('value-shared', `${message} Add a value "${to}" instead.`);
  });
}

function replaceInGrid(tx: Transaction, handle: Handle, from: string, to: string | undefined): void {
  const entity = tx.world.get(handle);
  const [grid, payload] = [readValueGrid(entity.components), objectAt(entity.components, [valueGrid.type])];
  let values = objectAt(payload, ['values']);
  const refuse = (cause: string): KilnError =>
    new KilnError('invalid-value', `"${displayName(entity)}" ${cause}.`, { entity: entity.id });
  if (!grid || !Object.hasOwn(values, from)) throw refuse(`has no value "${from}"`);
  if (to !== undefined && Object.hasOwn(values, to)) throw refuse(`has a value "${to}" already`);

  if (to !== undefined) values = withKey(values, to, getKey(values, from));
  let { legend, rows } = grid;
  for (const symbol of Object.keys(legend).filter((key) => grid.legend[key] === from)) {
    legend = withKey(legend, symbol, to);
    if (to === undefined) rows = rows.map((row) => row.replaceAll(symbol, EMPTY_SYMBOL));
  }
  tx.setComponent(handle, valueGrid.type, {
    ...payload,
    values: withKey<Json>(values, from, undefined),
    legend,
    rows,
  });
}
