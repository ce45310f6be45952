/** Puts a failed run into words, and finds the places in the scripts that a stack passes through. */
import { KilnError, type Place, type StackLine } from '../base/problem';
import { isPackagePath } from '../project';
import { isOwnCode, originalPlace, type Program } from './compile';
import type { BuildInputs } from './inputs';
import { isNodeModule, packageNameOf } from './modules/packages';
import { CLOCK_FACTOR, framesOf, type BuildLimits, type SandboxFailure } from './sandbox';
import { loopNear } from './syntax';

export type ScriptPlace = Required<Omit<Place, 'entity'>>;

const RAISE = 'If it really needs more, raise its limits in the inspector.';
const MAX_STACK_LINES = 20;

const GLOBALS_OF = {
  Node: /^(process|Buffer|global|__dirname|__filename|setImmediate)$/,
  'the DOM':
    /^(window|self|document|navigator|location|localStorage|Image|Worker|HTML\w+|\w*Canvas\w*|XMLHttpRequest|requestAnimationFrame)$/,
  'Node or the DOM':
    /^(fetch|setTimeout|setInterval|queueMicrotask|performance|crypto|URL|Text(En|De)coder|atob|btoa|structuredClone)$/,
};

/** The calls that led somewhere, innermost first. */
export function stackOf({ modules }: Program, stack: string): StackLine[] {
  const frames = framesOf(stack).filter(({ module }) => module in modules);
  return frames.map(({ name, module, line, column }) => ({
    name,
    ...originalPlace(modules[module], line, column),
  }));
}

/** The places in the project's own scripts that a stack passes through, innermost first. */
export function placesOf(program: Program, stack: string): ScriptPlace[] {
  return stackOf(program, stack).flatMap(({ file, line, column }) =>
    isOwnCode(file) ? { file, line, column } : [],
  );
}

export function placeOf(program: Program, stack: string): ScriptPlace {
  return placesOf(program, stack)[0] ?? { file: program.entry, line: 1, column: 1 };
}

/** For people to read: a recursion shows each of its lines once. */
export function shortStack(program: Program, stack: string): StackLine[] {
  const lines = new Map(stackOf(program, stack).map((line) => [JSON.stringify(line), line]));
  return [...lines.values()].slice(0, MAX_STACK_LINES);
}

export function tooManyEntities(limit: number): string {
  return `The builder made more than ${limit.toLocaleString('en')} entities and was stopped. ${RAISE}`;
}

export function tooMuchWork(seconds: number): string {
  return `The builder did more than ${seconds} s of work and was stopped. Is a loop endless? ${RAISE}`;
}

export function explain(failure: SandboxFailure, { program, limits }: BuildInputs): KilnError {
  const place = placeOf(program, failure.stack);
  const { path, source, code } = program.modules.find((module) => module.path === place.file)!;
  if (failure.message === "cannot read property 'call' of undefined") {
    // A call of an imported function compiles to `_file.name.call(void 0, …)`.
    const calls = code.split('\n')[place.line - 1]?.matchAll(/\.([\w$]+)\.call\(void 0/g) ?? [];
    const names = [...new Set(Array.from(calls, ([, name]) => `"${name}"`))].join(' or ');
    if (names)
      return new KilnError('build-threw', `${names} is imported from a file that does not export it.`, place);
  }
  if (failure.kind === 'work' || failure.kind === 'time') {
    const slow = `The builder was still running after ${limits.seconds * CLOCK_FACTOR} s, and was stopped. ${RAISE}`;
    const message = failure.kind === 'work' ? tooMuchWork(limits.seconds) : slow;
    return new KilnError('build-timeout', message, { file: path, ...loopNear(path, source, place) });
  }
  const thrower = stackOf(program, failure.stack).at(0)?.file ?? path;
  return new KilnError(...(describeLack(failure, thrower) ?? describe(failure, limits)), place);
}

/** For code that counts on something which the sandbox does not have. */
function describeLack(
  { name, message }: SandboxFailure,
  file: string,
): [code: string, message: string] | undefined {
  const who = isPackagePath(file) ? `The package "${packageNameOf(file)}"` : 'This code';
  const required = name === 'kiln:import-missing' && isPackagePath(file) && /"(.*)"/.exec(message)?.[1];
  if (required && !isNodeModule(required))
    return [
      'import-package',
      `${who} needs "${required}", which is not installed or is not plain JavaScript.`,
    ];
  const missing = name === 'ReferenceError' && /^'?(\w+)'? is not defined/.exec(message)?.[1];
  const host = required
    ? 'Node'
    : Object.entries(GLOBALS_OF).find(([, names]) => names.test(missing || ''))?.[0];
  if (!host) return undefined;
  return [
    isPackagePath(file) ? 'import-package' : 'build-threw',
    `${who} needs ${host} ("${required || missing}" is not defined). A builder has only plain JavaScript.`,
  ];
}

function describe(
  { kind, name, message }: SandboxFailure,
  limits: BuildLimits,
): [code: string, message: string] {
  if (kind === 'memory') {
    return [
      'build-memory',
      `The builder used more than ${limits.memoryMb} MB of memory and was stopped. ${RAISE}`,
    ];
  }
  if (kind === 'recursion')
    return ['build-recursion', 'Too much recursion: a function calls itself without end, or too deeply.'];
  if (name === 'kiln:too-many-entities') return ['too-many-entities', tooManyEntities(limits.entities)];
  if (name.startsWith('kiln:')) return [name.slice('kiln:'.length), message];
  if (name === 'SyntaxError') return ['syntax-error', `Syntax error: ${message}`];
  return [
    'build-threw',
    name === '' ? `The builder threw ${message || 'something that is no Error'}` : `${name}: ${message}`,
  ];
}
