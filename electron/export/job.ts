/** Runs listed exports from the files on disk, in a process of its own. It reads them as JSON, and prints the failures. */
import { readFileSync } from 'node:fs';
import { toProblem, type Problem } from '../../core/base/problem';
import { documentKindOf } from '../../core/document';
import { gatherExport } from '../../core/export';
import { EXPORTS_FILE } from '../../core/export/listed';
import { DiskFiles } from '../project/disk-files';
import { writeExport } from './folder';
import type { ExportJob } from './on-save';
import { gameExport } from './page';

const { root, exports } = JSON.parse(readFileSync(0, 'utf8')) as ExportJob;
const project = new DiskFiles(root);

function failuresOf({ source, format, folder }: ExportJob['exports'][number]): Problem[] {
  try {
    if (!documentKindOf(source) || !project.read(source))
      throw new Error(`The project has no scene, prefab or world map "${source}".`);
    const game = gatherExport(format, project, source);
    const errors = game.problems.filter(({ severity }) => severity === 'error');
    if (errors.length === 0) writeExport(gameExport(game, format), { folder, projectRoot: root });
    return errors;
  } catch (error) {
    return [toProblem(error, { file: EXPORTS_FILE })];
  }
}

process.stdout.write(JSON.stringify(exports.map(failuresOf)));
