import { noSuchFile, toProblem } from '../../../core/base/problem';
import { authoredPaths, Checker, Project, roleOf, Source } from '../../../core/content';
import { DiskFiles } from '../../project/disk-files';
import { isFolder } from '../../project/locate';
import { defineCommand } from '../command';
import { readNamedDocument } from '../documents/read';

export default defineCommand({
  name: 'validate',
  summary: 'Checks scenes, prefabs, world maps, sheets, tile sets, rule sets or whole folders',
  operands: ['<path…>'],
  run(call) {
    const opened = new Map<string, { project: Project; checker: Checker }>();
    for (const path of call.args) {
      try {
        const { root, file } = call.locate(path);
        const project = opened.get(root)?.project ?? new Project(new DiskFiles(root));
        const checker = opened.get(root)?.checker ?? new Checker(project, { depth: 'everything' });
        opened.set(root, { project, checker });
        checker.checkProject().forEach(call.report);

        const files = isFolder(path) ? filesIn(project, file) : [file];
        if (files.length === 0)
          call.report({ severity: 'warning', message: `${path} holds no scenes or prefabs.` });
        for (const each of files)
          checker.check(roleOf(each)?.validated ? each : asDocument(project, each)).forEach(call.report);
      } catch (error) {
        call.report(toProblem(error));
      }
    }
  },
});

function filesIn(project: Project, folder: string): string[] {
  return authoredPaths(project, folder)
    .filter((path) => roleOf(path)?.validated)
    .sort();
}

function asDocument(project: Project, file: string): Source {
  const bytes = project.files.read(file);
  if (!bytes) throw noSuchFile(file);
  return new Source(project, file, bytes, readNamedDocument(bytes, file));
}
