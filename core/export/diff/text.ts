import { formatPath } from '../../components';
import type { Json } from '../../json/value';
import type { CellDifference, Differences, EntityDifference, FieldDifference } from './changes';

const SIGNS = { added: '+', removed: '-', changed: '~' };
const LONGEST_VALUE = 160;
const MOST_RUNS = 40;
const DIGESTS = new Set<unknown>(['hash', 'reads', 'prefabs']);

/** A name from a file must not steer a terminal. */
const printable = (line: string): string =>
  line.replace(/\p{Cc}/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

function valueText(value: Json | undefined): string {
  const text = value === undefined ? '(none)' : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function fieldLine({ path, old, new: now }: FieldDifference): string {
  return `${formatPath(path[0] === 'components' ? path.slice(1) : path)}: ${valueText(old)} → ${valueText(now)}`;
}

/** Neighbours in a row that changed alike share a line. */
function cellLines(cells: readonly CellDifference[]): string[] {
  const runs: (CellDifference & { last: number })[] = [];
  for (const cell of cells) {
    const run = runs.at(-1);
    if (run?.row === cell.row && run.last === cell.column - 1 && run.old === cell.old && run.new === cell.new)
      run.last++;
    else runs.push({ ...cell, last: cell.column });
  }
  const lines = runs.slice(0, MOST_RUNS).map(({ row, column, last, old, new: now }) => {
    const columns = last > column ? `columns ${column} to ${last}` : `column ${column}`;
    return `  row ${row}, ${columns}: ${old ?? '(empty)'} → ${now ?? '(empty)'}`;
  });
  if (runs.length > MOST_RUNS) lines.push('  … and more; kiln diff --json lists them all');
  return cells.length > 0 ? [`${cells.length} ${cells.length === 1 ? 'cell' : 'cells'}:`, ...lines] : [];
}

function entityLines({ id, name, change, prefab, fields, cells }: EntityDifference): string[] {
  const title = [SIGNS[change], name === undefined || name === id ? id : `${name} (${id})`, change];
  if (prefab !== undefined && change !== 'changed') title.push(`[${prefab}]`);
  return [
    title.join(' '),
    ...fields
      .map(fieldLine)
      .concat(cellLines(cells))
      .map((line) => `    ${line}`),
  ];
}

/** A builder's digests of what it read say nothing to a person. */
function withoutDigests(entity: EntityDifference): EntityDifference[] {
  const fields = entity.fields.filter(
    ({ path }) => !(path[0] === 'editor' && path[1] === 'build' && DIGESTS.has(path[2])),
  );
  const isEmpty = entity.change === 'changed' && fields.length + entity.cells.length === 0;
  return isEmpty ? [] : [{ ...entity, fields }];
}

/** What people changed comes first, and what builders then made of it after. */
export function differencesText({ fields, entities }: Differences): string {
  const told = entities.flatMap(withoutDigests);
  const shown = told.length + fields.length > 0 ? told : entities;
  const built = shown.filter(({ builtBy }) => builtBy !== undefined);
  const lines = [
    ...fields.map((field) => `~ ${fieldLine(field)}`),
    ...shown.filter(({ builtBy }) => builtBy === undefined).flatMap(entityLines),
    ...(built.length > 0 ? ['In what builders and rules made:'] : []),
    ...built.flatMap(entityLines),
  ];
  return lines.length > 0 ? `${lines.map(printable).join('\n')}\n` : 'No changes.\n';
}
