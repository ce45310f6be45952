/**
 * Makes git merge a repository's scenes with Kiln. Git calls a driver's failure a conflict but leaves the file as
 * ours had it, which looks resolved and lacks their work. So every way to fail ends in a merge by line.
 */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { KilnError } from '../../core/base/problem';
import { writeFileAtomically } from './atomic-write';
import { realPath } from './locate';

const DIFFED = ['*.scene', '*.scene.json', '*.prefab', '*.prefab.json', '*.worldmap'];
const MERGED = [...DIFFED, '*.rules'];
/** Canonical text has LF, so a checkout with CRLF would fail `kiln fmt --check`. */
const CANONICAL = [
  ...MERGED,
  '*.sheet',
  '*.sheet.json',
  '*.tileset',
  'kiln.json',
  'kiln.components.json',
  'kiln.exports.json',
];
const ATTRIBUTES = [
  ...MERGED.map((pattern) => `${pattern} merge=kiln`),
  ...DIFFED.map((pattern) => `${pattern} diff=kiln`),
  ...CANONICAL.map((pattern) => `${pattern} text eol=lf`),
];
const BY_LINE = ['merge-file', '--diff3', '-L', 'ours', '-L', 'base', '-L', 'theirs'];

/** `script` is the command line's, which this program can run. */
export function setUpGit(folder: string, script: string): { top: string; attributesChanged: boolean } {
  const top = git(folder, 'rev-parse', '--show-toplevel');
  git(top, 'config', 'merge.kiln.name', 'Kiln scenes and prefabs');
  git(top, 'config', 'merge.kiln.driver', driverCommand(script));
  git(top, 'config', 'diff.kiln.command', diffCommand(script));

  const path = join(top, '.gitattributes');
  const text = fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : '';
  const lines = text.split(/\r?\n/);
  const missing = ATTRIBUTES.filter((line) => !lines.includes(line));
  if (missing.length > 0) {
    writeFileAtomically(realPath(path), `${text}${lines.at(-1) === '' ? '' : '\n'}${missing.join('\n')}\n`);
  }
  return { top, attributesChanged: missing.length > 0 };
}

const quoted = (path: string): string => `'${path.replaceAll("'", "'\\''")}'`;

/** Git adds the path, then each side's file, hash and mode; for an unmerged file, the path alone. Any failure would stop it. */
function diffCommand(script: string): string {
  const attempt = (kiln: string): string => `${kiln} diff --path="$1" -- "$2" "$5" 2>/dev/null`;
  const kilns = [`${quoted(process.execPath)} ${quoted(script)}`, `node ${quoted(script)}`, 'kiln'];
  return [
    'export ELECTRON_RUN_AS_NODE=1; show() { printf \'diff --kiln a/%s b/%s\\n\' "$1" "${8:-$1}"',
    '[ $# -gt 1 ] || { echo Unmerged.; return; }',
    `${kilns.map(attempt).join(' || ')} || git --no-pager diff --no-ext-diff --no-index -- "$2" "$5" || true; }`,
    'show',
  ].join('; ');
}

/** Full paths come first, since a git client with a window often has another PATH. The rest outlive an upgrade. */
function driverCommand(script: string): string {
  const [runtime, program] = [process.execPath, script].map((path) => quoted(path).replaceAll('%', '%%'));
  const ours = '$(git hash-object --no-filters %A)';
  return [
    `export ELECTRON_RUN_AS_NODE=1; was=${ours}`,
    // A Kiln that failed and wrote nothing has crashed, or is too old for these options.
    'try() { "$@" --version >/dev/null 2>&1 || return',
    `"$@" merge %O %A %B --marker-size=%L --path=%P && exit; [ ${ours} = $was ] || exit 1; }`,
    `try ${runtime} ${program}; try node ${program}; try kiln`,
    'echo Kiln did not run, so %P was merged by line. Check it, and run kiln git-setup again. >&2',
    `git ${BY_LINE.join(' ')} --marker-size=%L %A %O %B`,
    `[ $? -lt 128 ] || { { echo '<<<<<<< ours'; cat %A; printf '\\n=======\\n'; cat %B; printf '\\n>>>>>>> theirs\\n'; } >%A.both && mv %A.both %A; }`,
    'exit 1',
  ].join('; ');
}

/** What `git merge-file` makes of three files. Undefined where it takes them for binary, or cannot be run. */
export function mergeByLine(
  base: string,
  ours: string,
  theirs: string,
  markerSize: number,
): Buffer | undefined {
  const args = [...BY_LINE, `--marker-size=${markerSize}`, '--stdout', '--', ours, base, theirs];
  const { status, stdout } = spawnSync('git', args, { maxBuffer: Infinity });
  // Up to 127, the status is the number of conflicts.
  return status !== null && status < 128 ? stdout : undefined;
}

function git(folder: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync('git', ['-C', folder, ...args], { encoding: 'utf8' });
  if (status !== 0) throw new KilnError('git', `git ${args[0]} failed: ${error?.message ?? stderr.trim()}`);
  return stdout.replace(/\r?\n$/, '');
}
