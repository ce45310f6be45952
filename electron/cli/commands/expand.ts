import { toProblem, type Problem } from '../../../core/base/problem';
import { missingFiles, Source } from '../../../core/content';
import { DocumentLocator, DocumentWriter } from '../../../core/document';
import { expandDocument, prefabProblems, withWorldTransforms } from '../../../core/prefab';
import { defineCommand } from '../command';
import { readNamedDocument, readOperand, openProject } from '../documents/read';

export default defineCommand({
  name: 'expand',
  summary: 'Prints a scene with its prefab instances expanded',
  operands: ['<scene>'],
  options: { world: { description: "adds each entity's world_transform" } },
  run(call) {
    const { root, file } = call.locate(call.args[0]);
    const project = openProject(root);
    const bytes = project.files.read(file) ?? readOperand(call.args[0]);
    const { document, warnings } = readNamedDocument(bytes, file);
    const library = project.prefabs.libraryFor(file);
    const locator = new DocumentLocator(bytes, file);
    const report = (problem: Problem): void =>
      call.report(problem.file === undefined ? locator.locate({ ...problem, file }) : problem);
    const problems = prefabProblems(document, library);
    [
      ...warnings,
      ...problems,
      ...missingFiles(new Source(project, file, bytes, { document, warnings }), { prefabs: false }),
    ].forEach(report);
    if (problems.some(({ severity }) => severity === 'error')) return;

    try {
      const expanded = expandDocument(document, library);
      const printed = call.flag('world') ? withWorldTransforms(expanded) : expanded;
      for (const piece of new DocumentWriter().write(printed)) call.print(piece);
    } catch (error) {
      report(toProblem(error));
    }
  },
});
