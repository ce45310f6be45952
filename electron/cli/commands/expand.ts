import { KilnError } from '../../../core/base/problem';
import { DocumentLocator, DocumentWriter, readDocument } from '../../../core/document';
import { expandDocument, prefabProblems, projectLibrary, withWorldTransforms } from '../../../core/prefab';
import { FileIndex } from '../../../core/project';
import { DiskFiles } from '../../project/disk-files';
import { defineCommand } from '../command';

export default defineCommand({
  name: 'expand',
  summary: 'Prints a scene with its prefab instances expanded',
  operands: ['<scene>'],
  options: { world: { description: "adds each entity's world_transform" } },
  run(call) {
    const { root, file } = call.locate(call.args[0]);
    const files = new DiskFiles(root);
    const bytes = files.read(file);
    if (!bytes) throw new KilnError('missing-file', 'There is no such file.', { file });
    const { document, warnings } = readDocument(bytes, { file });
    const library = projectLibrary(files, new FileIndex(files.list()), file);
    const locator = new DocumentLocator(bytes, file);
    const problems = prefabProblems(document, library).map((problem) =>
      problem.file === undefined ? locator.locate({ ...problem, file }) : problem,
    );
    for (const problem of [...warnings, ...problems]) call.report(problem);
    if (problems.some(({ severity }) => severity === 'error')) return;

    const expanded = expandDocument(document, library);
    const printed = call.flag('world') ? withWorldTransforms(expanded) : expanded;
    for (const piece of new DocumentWriter().write(printed)) call.print(piece);
  },
});
