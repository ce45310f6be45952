import { KilnError } from '../../base/problem';
import { valueGrid } from '../../components';
import { EMPTY_SYMBOL } from '../../components/definitions/kiln-grid';
import { readValueGrid } from '../../fields';
import type { Transaction } from '../../history';
import { getKey, objectAt, withKey, type Json } from '../../json/value';
import { displayName, type Handle } from '../../world';

/** Gives a value and its cells another name, or without one takes both away. */
export function replaceValue(tx: Transaction, handle: Handle, from: string, to: string | undefined): void {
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
