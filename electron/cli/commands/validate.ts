import { formatProblem, toProblem, type Problem } from '../../../core/base/problem';
import { documentKindOf } from '../../../core/document';
import { fileKindOf, isInside } from '../../../core/project';
import { isFolder } from '../../project/locate';
import { defineCommand } from '../command';
import { ProjectCheck } from '../documents/project-check';

export default defineCommand({
  name: 'validate',
  summary: 'Checks scenes, prefabs, sheets and tile sets, or whole folders of them',
  operands: ['<path…>'],
  run(call) {
    const projects = new Map<string, ProjectCheck>();
    // A broken prefab is met once for itself and again from each scene that places it.
    const reported = new Set<string>();
    for (const path of call.args) {
      try {
        const { root, file } = call.locate(path);
        const report = (problem: Problem): void => {
          const line = `${root} ${formatProblem(problem)}`;
          if (!reported.has(line)) call.report(problem);
          reported.add(line);
        };
        const project = projects.get(root) ?? new ProjectCheck(root);
        projects.set(root, project);
        project.problems.forEach(report);

        const files = isFolder(path) ? checkableFiles(project, file) : [file];
        if (files.length === 0)
          report({ severity: 'warning', message: `${path} holds no scenes or prefabs.` });
        for (const each of files) {
          (isSideFile(each) ? project.assets.checkSideFile(each) : project.checkDocument(each)).forEach(
            report,
          );
        }
      } catch (error) {
        call.report(toProblem(error));
      }
    }
  },
});

function isSideFile(path: string): boolean {
  return ['sheet', 'tileset'].includes(fileKindOf(path));
}

function checkableFiles({ index }: ProjectCheck, folder: string): string[] {
  return [...index.paths]
    .filter((path) => isInside(path, folder) && (documentKindOf(path) || isSideFile(path)))
    .sort();
}
