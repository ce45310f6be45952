import type { Command, OptionSpec } from './command';

export const COMMON_OPTIONS: Readonly<Record<string, OptionSpec>> = {
  project: {
    value: 'DIR',
    description: 'the project folder (default: the nearest with a project file, else the current one)',
  },
  help: { description: 'shows this text' },
};

function spell(name: string, { value }: OptionSpec): string {
  return value === undefined ? `--${name}` : `--${name} ${value}`;
}

function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}\n`).join('');
}

export function synopsis({ name, operands, options = {} }: Command): string {
  const spelt = Object.entries(options).map(([option, spec]) =>
    spec.required ? spell(option, spec) : `[${spell(option, spec)}]`,
  );
  return [name, ...operands, ...spelt].join(' ');
}

export function commandHelp(command: Command): string {
  const options = Object.entries({ ...command.options, ...COMMON_OPTIONS });
  const rows = options.map(([name, spec]) => [spell(name, spec), spec.description] as const);
  return `Usage: kiln ${synopsis(command)}\n\n${command.summary}\n\nOptions:\n${table(rows)}`;
}

export function overview(commands: readonly Command[]): string {
  return [
    'Usage: kiln <command> [options]\n',
    `Commands:\n${table(commands.map((command) => [synopsis(command), command.summary]))}`,
    '"kiln <command> --help" lists the options, and "kiln --version" prints the version.',
    'Exit status: 0 fine, 1 a problem in the files, 2 a wrong call.\n',
  ].join('\n');
}
