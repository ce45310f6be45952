import { toProblem, type Problem } from '../../core/base/problem';
import { mapInSteps, type Steps } from '../../core/base/steps';
import { documentKindOf } from '../../core/document';
import { gatherExport } from '../../core/export';
import { EXPORTS_FILE, type ListedExport } from '../../core/export/listed';
import { FOREIGN_FOLDER } from '../../core/protocol/features/export';
import { DiskFiles } from '../project/disk-files';
import { writeExport } from './folder';
import { gameExport } from './page';

const ADVICE = 'Choose an empty folder, or export to this one once with File > Export and Export Anyway.';

type Placed = ListedExport & { readonly folder: string };

/** Runs listed exports from the files on disk. Answers with the failures of each. */
export function runListed({
  root,
  exports,
}: {
  root: string;
  exports: readonly Placed[];
}): Steps<Problem[][]> {
  const project = new DiskFiles(root);
  return mapInSteps(exports, (listed) => failuresOf(project, listed));
}

function failuresOf(project: DiskFiles, { source, format, folder }: Placed): Problem[] {
  try {
    if (!documentKindOf(source) || !project.read(source))
      throw new Error(`The project has no scene, prefab or world map "${source}".`);
    const game = gatherExport(format, project, source);
    const errors = game.problems.filter(({ severity }) => severity === 'error');
    if (errors.length === 0) writeExport(gameExport(game, format), { folder, projectRoot: project.root });
    return errors;
  } catch (error) {
    const problem = toProblem(error, { file: EXPORTS_FILE });
    return [
      problem.code === FOREIGN_FOLDER ? { ...problem, message: `${problem.message} ${ADVICE}` } : problem,
    ];
  }
}
