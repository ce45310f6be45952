import { readFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { formatProblem, isOutOfMemory, KilnError, toProblem, type Problem } from '../../core/base/problem';
import { appPath } from '../paths';
import { isFolder, isInside, locate, realPath, type Location } from '../project/locate';
import { UsageError, type Command, type Invocation } from './command';
import { commandHelp, COMMON_OPTIONS, overview, synopsis } from './help';
import { announce } from './memory';

type Options = Record<string, string | boolean | undefined>;

class Call implements Invocation {
  failed = false;
  private root: string | undefined;

  constructor(
    readonly args: readonly string[],
    private readonly options: Options,
  ) {}

  flag = (name: string): boolean => this.options[name] === true;

  option = (name: string): string | undefined => this.options[name] as string | undefined;

  print = (text: string | Uint8Array): void => void process.stdout.write(text);

  report = (problem: Problem): void => {
    this.failed ||= problem.severity === 'error';
    const { file } = problem;
    const line =
      file === undefined
        ? `kiln: ${formatProblem(problem)}`
        : formatProblem({ ...problem, file: this.shown(file) });
    // A stack of one call says no more than the line itself.
    const calls = (problem.stack?.length ?? 0) > 1 ? problem.stack! : [];
    const stack = calls.map(
      (call) => `    at ${call.name || '…'} (${this.shown(call.file)}:${call.line}:${call.column})\n`,
    );
    process.stderr.write(`${line}\n${stack.join('')}`);
  };

  begin = (path: string): void => announce(path);

  locate = (path: string): Location => {
    const location = locate(path, this.option('project'));
    if (!isInside(location.root, join(location.root, location.file))) {
      throw new KilnError('outside-project', `${path} lies outside the project folder ${location.root}.`);
    }
    this.root = location.root;
    return location;
  };

  /** Problems name files from the project's folder, but a terminal links them from the current one. */
  private shown(file: string): string {
    if (this.root === undefined || isAbsolute(file) || this.args.includes(file)) return file;
    const path = join(this.root, file);
    const current = realPath('.');
    return isInside(current, path) ? relative(current, path) : path;
  }
}

function parse(command: Command, argv: string[]): Call {
  const specs = Object.entries({ ...command.options, ...COMMON_OPTIONS });
  const options = Object.fromEntries(
    specs.map(([name, { value }]) => [name, { type: value === undefined ? 'boolean' : 'string' } as const]),
  );
  try {
    const args = argv.map((arg) => (arg === '-h' ? '--help' : arg));
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return new Call(positionals, values as Options);
  } catch (error) {
    throw new UsageError((error as Error).message.split('. ')[0]);
  }
}

function checkCall({ operands, options = {} }: Command, call: Call): void {
  const missing = operands[call.args.length];
  if (missing?.startsWith('<')) throw new UsageError(`${missing} is missing`);
  if (call.args.length > operands.length && !operands.at(-1)?.includes('…')) {
    throw new UsageError(`unexpected argument '${call.args[operands.length]}'`);
  }
  for (const [name, { required }] of Object.entries(options)) {
    if (required && !call.option(name)) throw new UsageError(`--${name} is missing`);
  }
  const project = call.option('project');
  if (project !== undefined && !isFolder(project))
    throw new UsageError(`--project ${project} is not a folder`);
}

async function runCommand(command: Command, argv: string[]): Promise<number> {
  const call = parse(command, argv);
  if (call.flag('help')) {
    call.print(commandHelp(command));
    return 0;
  }
  checkCall(command, call);
  try {
    await command.run(call);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    call.report(toProblem(error, isOutOfMemory(error) ? { file: call.args.at(-1) } : {}));
  }
  return call.failed ? 1 : 0;
}

/** Runs one command line and answers with its exit status. */
export async function runCli(commands: readonly Command[], [name, ...argv]: string[]): Promise<number> {
  if (name === '--version') {
    const { version } = JSON.parse(readFileSync(appPath('package.json'), 'utf8')) as { version: string };
    process.stdout.write(`${version}\n`);
    return 0;
  }
  if (name === '--help' || name === '-h' || name === 'help') {
    const topic = commands.find((command) => command.name === argv[0]);
    process.stdout.write(topic ? commandHelp(topic) : overview(commands));
    return 0;
  }
  const command = commands.find((candidate) => candidate.name === name);
  if (!command) {
    process.stderr.write(
      `${name === undefined ? '' : `kiln: unknown command '${name}'\n\n`}${overview(commands)}`,
    );
    return 2;
  }
  try {
    return await runCommand(command, argv);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    process.stderr.write(`kiln ${name}: ${error.message}\nUsage: kiln ${synopsis(command)}\n`);
    return 2;
  }
}
