import { parse as parseToml, TomlError } from 'smol-toml';
import { toProblem, type Problem } from '../base/problem';
import { parseJson } from '../json/parse';
import { decodeText } from '../json/text';
import { getPath, numberOf, type Json } from '../json/value';
import type { ProjectFiles } from './files';
import { fileKindOf, normalisePath, PROJECT_FILE, SETTINGS_FILES, SINDRI_FILE, stemOf } from './paths';

const NEWEST_VERSION = 1;

export interface ProjectSettings {
  readonly name?: string;
  readonly description?: string;
  readonly mainScene?: string;
}

function readTable(files: ProjectFiles, file: string): Json | undefined {
  const bytes = files.read(file);
  return (
    bytes && (file === PROJECT_FILE ? parseJson(bytes, file) : (parseToml(decodeText(bytes, file)) as Json))
  );
}

/** Why a project file is done without, or is of a version that cannot be read. */
export function settingsProblems(files: ProjectFiles): Problem[] {
  return SETTINGS_FILES.flatMap((file): Problem[] => {
    try {
      const version = numberOf(getPath(readTable(files, file), ['format_version'])) ?? NEWEST_VERSION;
      if (version <= NEWEST_VERSION) return [];
      const message = `This project has format version ${version}, newer than the ${NEWEST_VERSION} that this Kiln reads.`;
      return [{ severity: 'error', code: 'newer-version', message, file }];
    } catch (error) {
      if (!(error instanceof TomlError)) return [toProblem(error, { file })];
      const { message, line, column } = error;
      return [
        { severity: 'error', code: 'syntax', message: `${message.split('\n')[0]}.`, file, line, column },
      ];
    }
  });
}

/** From `kiln.json` or `sindri.toml`. A project needs neither, so one that cannot be read counts as absent. */
export function readSettings(files: ProjectFiles): ProjectSettings {
  try {
    const table = readTable(files, PROJECT_FILE) ?? getPath(readTable(files, SINDRI_FILE), ['project']);
    const text = (key: string): string | undefined => {
      const value = getPath(table, [key]);
      return typeof value === 'string' ? value : undefined;
    };
    return { name: text('name'), description: text('description'), mainScene: text('main_scene') };
  } catch {
    return {};
  }
}

/** The scene to show first: the one that the settings name, else the likeliest. */
export function mainSceneOf(files: ProjectFiles, paths: ReadonlySet<string>): string | undefined {
  const named = normalisePath(readSettings(files).mainScene ?? '');
  if (named && paths.has(named)) return named;
  const rank = (path: string): number =>
    2 * path.split('/').length - Number(/^(main|level)$/i.test(stemOf(path)));
  return [...paths]
    .filter((path) => fileKindOf(path) === 'scene')
    .sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1))[0];
}
