import { parse as parseToml } from 'smol-toml';
import { parseJson } from '../json/parse';
import { decodeText } from '../json/text';
import type { ProjectFiles } from './files';
import { fileKindOf, normalisePath, stemOf } from './paths';

export const PROJECT_FILE = 'kiln.json';

export interface ProjectSettings {
  readonly name?: string;
  readonly description?: string;
  readonly mainScene?: string;
}

/** From `kiln.json` or `sindri.toml`. A project needs neither, so one that cannot be read counts as absent. */
export function readSettings(files: ProjectFiles): ProjectSettings {
  try {
    const own = files.read(PROJECT_FILE);
    const sindri = own ? undefined : files.read('sindri.toml');
    const table: unknown = own ? parseJson(own) : sindri && parseToml(decodeText(sindri)).project;
    const text = (key: string): string | undefined => {
      const value = (table as Record<string, unknown> | undefined)?.[key];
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
