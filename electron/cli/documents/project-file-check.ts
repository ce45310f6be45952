import { parse as parseToml, TomlError } from 'smol-toml';
import { toProblem, type Problem } from '../../../core/base/problem';
import { parseJson } from '../../../core/json/parse';
import { decodeText } from '../../../core/json/text';
import { getPath, numberOf, type Json } from '../../../core/json/value';
import type { ProjectFiles } from '../../../core/project';
import { PROJECT_FILE } from '../../../core/project/settings';

const NEWEST_VERSION = 1;

/** The editor does without a project file that it cannot read; `validate` says why. */
export function checkProjectFiles(files: ProjectFiles): Problem[] {
  return [PROJECT_FILE, 'sindri.toml'].flatMap((file): Problem[] => {
    try {
      const bytes = files.read(file);
      if (!bytes) return [];
      const table =
        file === PROJECT_FILE ? parseJson(bytes, file) : (parseToml(decodeText(bytes, file)) as Json);
      const version = numberOf(getPath(table, ['format_version'])) ?? NEWEST_VERSION;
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
