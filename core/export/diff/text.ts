import { formatPath } from '../../components';
import type { Json } from '../../json/value';
import type { CellDifference, Differences, EntityDifference, FieldDifference } from './changes';

const SIGNS = { added: '+', removed: '-', changed: '~' };
const LONGEST_VALUE = 160;
const MOST_RUNS = 40;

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

export function differencesText({ fields, entities }: Differences): string {
  const lines = [...fields.map((field) => `~ ${fieldLine(field)}`), ...entities.flatMap(entityLines)];
  return lines.length > 0 ? `${lines.map(printable).join('\n')}\n` : 'No changes.\n';
}
