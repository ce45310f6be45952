/**
 * Refreshes a project's listed exports whenever Kiln writes to it. The work runs in another process, from the saved
 * files; saves that come meanwhile are covered by one more run. The list travels with the project, so it is not
 * trusted: a folder outside the project is written only once this user has picked it.
 */
import { relative, resolve, sep } from 'node:path';
import { toProblem, type Problem } from '../../core/base/problem';
import {
  EXPORTS_FILE,
  readListedExports,
  writeListedExports,
  type ListedExport,
} from '../../core/export/listed';
import { encodeText } from '../../core/json/text';
import type { Session } from '../../core/session/session';
import { errand } from '../errands';
import type { UserState } from '../main/user-state';
import { isInside, realPath } from '../project/locate';

export class ExportsOnSave {
  /** Resolves once every save so far has been exported. */
  running: Promise<void> | undefined;
  private stale = false;

  constructor(
    private readonly session: Session,
    private readonly root: string,
    private readonly user: Pick<UserState, 'exportFoldersOf' | 'allowExportFolder'>,
  ) {
    session.saved.on(() => {
      this.stale = true;
      this.running ??= this.catchUp();
    });
  }

  describe(): (ListedExport & { readonly folder: string; readonly refusal?: string })[] {
    return readListedExports(this.session.files.read(EXPORTS_FILE)).map((listed) => {
      const folder = realPath(resolve(this.root, listed.out));
      return { ...listed, folder, refusal: this.refusalOf(folder) };
    });
  }

  replace(exports: readonly ListedExport[]): void {
    if (exports.length === 0 && !this.session.index.has(EXPORTS_FILE)) return;
    const content = exports.length > 0 ? [encodeText(writeListedExports(exports))] : undefined;
    this.session.writeFiles([{ path: EXPORTS_FILE, content }]);
  }

  /** Takes note of a folder that the user picked, and answers how the list names it. */
  allow(picked: string): string {
    const folder = realPath(picked);
    this.user.allowExportFolder(this.root, folder);
    return relative(this.root, folder).replaceAll(sep, '/') || '.';
  }

  private refusalOf(folder: string): string | undefined {
    if (isInside(folder, this.root)) return 'It holds the project itself.';
    if (this.user.exportFoldersOf(this.root).includes(folder)) return undefined;
    if (!isInside(this.root, folder)) return 'It lies outside the project, and you have not picked it.';
    const special = relative(this.root, folder)
      .split(sep)
      .some((name) => /^(\.|node_modules$)/i.test(name));
    return special ? "It is another program's folder, and you have not picked it." : undefined;
  }

  private async catchUp(): Promise<void> {
    do {
      this.stale = false;
      const problems = await this.run().catch((error: unknown) => [toProblem(error, { file: EXPORTS_FILE })]);
      this.session.setProblems('export-on-save', problems);
    } while (this.stale);
    this.running = undefined;
  }

  private async run(): Promise<Problem[]> {
    const listed = this.describe();
    const exports = listed.filter(({ refusal }) => refusal === undefined);
    const failures =
      exports.length > 0 ? await errand('exportListed', { root: this.root, exports })().done : [];
    return listed.flatMap((each) => {
      const message = `${each.refusal} Choose its folder in File > Export on Save.`;
      const refused: Problem = { severity: 'error', code: 'export-folder', message, file: EXPORTS_FILE };
      return (failures[exports.indexOf(each)] ?? [refused]).map((problem) => ({
        ...problem,
        message: `${each.source} was not exported to ${each.out}. ${problem.message}`,
      }));
    });
  }
}
