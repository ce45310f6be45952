// Writes the API reports and JSON Schemas in api/, and the scripts' typings. With --check, it only says whether they are up to date.
import fs from 'node:fs';
import type ts from 'typescript';
import { fromRoot } from '../root';
import { Declarations, publicText, statementsOf, type Export } from './declarations';
import { jsonSchemas } from './schemas';

const LIBRARIES = {
  kiln: 'core/index.ts',
  pixi: 'renderer/drawing/index.ts',
  runtime: 'renderer/runtime/index.ts',
};
const SCRIPT_MODULES = ['core/build/guest/kiln.ts', 'core/play/scripts/kiln.ts'];
const HEADER = '// Written by `npm run api`. Whatever goes or changes here may break a user.\n\n';

const declarations = new Declarations([...Object.values(LIBRARIES), ...SCRIPT_MODULES]);
const problems: string[] = [];

const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);

function reportEntry({ name, symbol }: Export): string {
  const text = statementsOf(symbol)
    .map((statement) => publicText(statement))
    .join('\n')
    // A component's fields belong to the file format, which has its own tests.
    .replace(/(?<=^export const \w+: ComponentDefinition<).*(?=>;$)/s, '…');
  return name === symbol.name ? text : `// as ${name}\n${text}`;
}

function libraryReport(entry: string): string {
  const all = declarations.exportsOf(entry).sort(byName);
  const deprecated = all.filter(({ listedIn }) => listedIn.endsWith('/deprecated.d.ts'));
  const meant = all.filter((listed) => !deprecated.includes(listed));
  for (const { name, symbol } of meant) {
    if (!declarations.isDocumented(symbol))
      problems.push(`${entry} exports ${name}, which needs a doc comment.`);
  }
  const rest = deprecated.length > 0 ? ['\n// Deprecated\n', ...deprecated.map(reportEntry)] : [];
  return `${HEADER}${[...meant.map(reportEntry), ...rest].join('\n')}\n`;
}

/** What scripts import, and every type that this leads to, bar those that each project declares for itself. */
function scriptSymbols(): ts.Symbol[] {
  const symbols = new Set(
    SCRIPT_MODULES.flatMap((entry) => declarations.exportsOf(entry)).map(({ symbol }) => symbol),
  );
  for (const symbol of symbols) {
    for (const other of statementsOf(symbol).flatMap((statement) => declarations.mentionedIn(statement))) {
      if (!statementsOf(other)[0].getSourceFile().fileName.endsWith('/project-types.d.ts'))
        symbols.add(other);
    }
  }
  const sorted = [...symbols].sort(byName);
  for (const [index, { name }] of sorted.entries()) {
    if (name === sorted[index + 1]?.name) problems.push(`Scripts would see two declarations named ${name}.`);
  }
  return sorted;
}

/** Scripts are handed instances and never see a class, so each becomes an interface. */
function scriptText(symbols: readonly ts.Symbol[], comments: boolean): string {
  return symbols
    .flatMap(statementsOf)
    .map((statement) => publicText(statement, comments).replace(/^export class/m, 'export interface'))
    .join(comments ? '\n\n' : '\n');
}

const scripts = scriptSymbols();
const outputs = {
  ...Object.fromEntries(
    Object.entries(LIBRARIES).map(([name, entry]) => [`api/${name}.txt`, libraryReport(entry)]),
  ),
  ...Object.fromEntries(
    Object.entries(jsonSchemas()).map(([name, schema]) => [
      `api/schemas/${name}`,
      `${JSON.stringify(schema, null, 1)}\n`,
    ]),
  ),
  'api/scripts.txt': `${HEADER}${scriptText(scripts, false)}\n`,
  'resources/script-api.json': `${JSON.stringify(scriptText(scripts, true).split('\n'), null, 2)}\n`,
};

for (const [path, text] of Object.entries(outputs)) {
  const file = fromRoot(path);
  if (!process.argv.includes('--check')) fs.writeFileSync(file, text);
  else if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text)
    problems.push(`${path} is out of date. Run "npm run api" and read its diff.`);
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
