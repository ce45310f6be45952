import Papa from 'papaparse';
import { KilnError } from '../../base/problem';

const isBlank = (cells: readonly string[]): boolean => cells.every((cell) => cell.trim() === '');

/** One object for each row, keyed by the header. Empty rows and unnamed empty columns are left out. */
export function readCsv(text: string, file: string): Record<string, string>[] {
  // Only the header decides the separator, since decimal commas below it would outvote semicolons.
  const [stated = '', separator] = /^sep=(.)\n/.exec(text) ?? [];
  const body = text.slice(stated.length);
  const delimitersToGuess = [',', ';', '\t'];
  const delimiter =
    separator ?? Papa.parse(/^.*[^\s,;"].*$/m.exec(body)?.[0] ?? '', { delimitersToGuess }).meta.delimiter;

  const rows: Record<string, string>[] = [];
  let header: { names: string[]; line: number; isSpaced: boolean } | undefined;
  let [line, cursor] = [stated ? 2 : 1, 0];
  const refuse = (cause: string): KilnError => new KilnError('bad-data', cause, { file, line, column: 1 });

  function take(cells: string[]): void {
    if (!header) {
      const names = cells.map((cell) => cell.trim());
      const twice = names.find((name, index) => name !== '' && names.indexOf(name) < index);
      if (twice !== undefined) throw refuse(`The header has two columns named "${twice}". Rename one.`);
      header = { names, line, isSpaced: cells.at(1)?.startsWith(' ') ?? false };
      return;
    }
    const { names, isSpaced } = header;
    // A header typed as `name, hp` says that such spaces are layout.
    if (isSpaced) cells = cells.map((cell) => cell.trim());
    const stray = cells.findIndex((cell, index) => !names[index] && cell.trim() !== '');
    if (stray >= 0) {
      const cause = `"${cells[stray]}" is in column ${stray + 1}, which the header on line ${header.line} does not name.`;
      throw refuse(
        `${cause} The first row must name every column, with no title above it, and a value with "${delimiter}" in it needs quotes.`,
      );
    }
    rows.push(Object.fromEntries(names.flatMap((name, index) => (name ? [[name, cells[index] ?? '']] : []))));
  }

  Papa.parse<string[]>(body, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      if (errors.length > 0)
        throw refuse('A quoted value is not closed, or has a quote in it that is not doubled.');
      if (!isBlank(data)) take(data);
      line += body.slice(cursor, meta.cursor).split('\n').length - 1;
      cursor = meta.cursor;
    },
  });
  if (!header)
    throw new KilnError('bad-data', 'The file is empty. Its first row must name the columns.', { file });
  return rows;
}
