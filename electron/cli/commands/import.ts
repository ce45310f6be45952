import { mkdirSync } from 'node:fs';
import { toProblem, type Problem } from '../../../core/base/problem';
import { finish } from '../../../core/base/steps';
import { Project } from '../../../core/content';
import { documentKindOf } from '../../../core/document';
import { importedKind, planImport } from '../../../core/import';
import { checkWrites } from '../../../core/session/files/save';
import { DiskSource } from '../../import/disk-source';
import { DiskFiles } from '../../project/disk-files';
import { isFolder } from '../../project/locate';
import { defineCommand, UsageError } from '../command';

const HINTS = new Map([
  ['file-exists', ' Pass --force to replace it.'],
  ['outside-source', ' Pass --allow with that folder, or one above it.'],
]);

export default defineCommand({
  name: 'import',
  summary: 'Converts a Tiled map (.tmx or .tmj) into a scene, or a .world or .ldtk into a world map',
  operands: ['<map>'],
  options: {
    out: {
      value: 'SCENE',
      required: true,
      description: 'the scene or .worldmap to write; rooms, images and prefabs go beside it',
    },
    force: { description: 'replaces that file, and rooms, if they exist' },
    allow: { value: 'DIR', description: 'a further folder that the map may read from' },
  },
  run(call) {
    const [given] = call.args;
    const [out, allow] = [call.option('out')!, call.option('allow')];
    const kind = importedKind(given);
    if (documentKindOf(out) !== kind) throw new UsageError(`--out must name a .${kind} file`);
    if (allow !== undefined && !isFolder(allow)) throw new UsageError(`--allow ${allow} is not a folder`);
    const { root, file: scene } = call.locate(out);
    const project = new DiskFiles(root);
    let map = given;
    const report = (problem: Problem): void =>
      call.report(problem.file === map ? { ...problem, file: given } : problem);
    try {
      const source = new DiskSource(given, project.root, allow === undefined ? [] : [allow]);
      map = source.map;
      const { writes, notes, entities } = planImport({
        source,
        map,
        project,
        scene,
        replace: call.flag('force'),
      });
      finish(checkWrites(new Project(project), writes));
      mkdirSync(project.root, { recursive: true });
      project.write(writes);
      notes.forEach(report);
      const others = writes.length - 1;
      call.print(
        `Imported ${entities} entities into ${out}, with ${others} new ${others === 1 ? 'file' : 'files'} beside it\n`,
      );
    } catch (error) {
      const problem = toProblem(error, { file: given });
      report({ ...problem, message: problem.message + (HINTS.get(problem.code ?? '') ?? '') });
    }
  },
});
