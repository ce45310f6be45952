import { KilnError, toProblem, type Problem } from '../../../core/base/problem';
import {
  buildWarnings,
  InputReader,
  isTarget,
  rebuild,
  ScriptCompiler,
  type Sandbox,
} from '../../../core/build';
import { COMPONENTS_FILE, readDeclaredComponents } from '../../../core/components';
import { DocumentLocator, readDocument, writeDocument } from '../../../core/document';
import { Transaction } from '../../../core/history';
import { decodeText, encodeText } from '../../../core/json/text';
import { collapseWorld, loadWorld, prefabProblems, projectLibrary } from '../../../core/prefab';
import { FileIndex } from '../../../core/project';
import { DiskFiles } from '../../project/disk-files';
import { createSandbox } from '../../sandbox';
import { defineCommand, type Invocation } from '../command';

export default defineCommand({
  name: 'bake',
  summary: 'Runs the builders of scenes or prefabs, and saves what they make.',
  operands: ['<scene…>'],
  options: { check: { description: 'Write nothing, and fail if baking would change a file.' } },
  async run(call) {
    const sandbox = createSandbox();
    try {
      for (const path of call.args) {
        await bake(call, path, sandbox).catch((error: unknown) =>
          call.report(toProblem(error, { file: path })),
        );
      }
    } finally {
      sandbox.dispose();
    }
  },
});

async function bake(call: Invocation, path: string, sandbox: Sandbox): Promise<void> {
  const { root, file } = call.locate(path);
  const files = new DiskFiles(root);
  const index = new FileIndex(files.list());
  const readText = (script: string): string | undefined => {
    const content = index.has(script) ? files.read(script) : undefined;
    return content && decodeText(content, script);
  };
  const bytes = files.read(file);
  if (!bytes) throw new KilnError('missing-file', 'There is no such file.');
  const { document, warnings } = readDocument(bytes, { file });
  const locator = new DocumentLocator(bytes, file);
  const report = (problem: Problem): void =>
    call.report((problem.file ?? file) === file ? locator.locate({ ...problem, file }) : problem);

  const prefabs = projectLibrary(files, index, file);
  const { registry, problems } = readDeclaredComponents(files.read(COMPONENTS_FILE));
  const inputs = new InputReader(new ScriptCompiler(readText), (source) => index.resolve(source, file)?.path);
  const world = loadWorld(document, prefabs);
  const before = writeDocument(collapseWorld(world, document.kind));
  const targets = world.entities().filter(isTarget);
  const result = await rebuild(
    world,
    targets.map(({ id }) => id),
    { sandbox, inputs, prefabs, registry },
    {
      commit: (land) => void Transaction.run(world, land),
    },
  );
  for (const { file: script, line, text } of [...new Set(result!.runs.values())].flatMap(
    ({ logs }) => logs,
  )) {
    call.print(`${script}:${line}: ${text}\n`);
  }
  if (result!.failures.size > 0) return result!.failures.forEach(report);

  const baked = collapseWorld(world, document.kind);
  const notes = world.entities().flatMap((entity) => (isTarget(entity) ? buildWarnings(world, entity) : []));
  for (const problem of [...warnings, ...problems, ...prefabProblems(baked, prefabs), ...notes]) {
    report({ ...problem, severity: 'warning' });
  }
  // A file that is merely not canonical is left alone, as the editor leaves it.
  const after = writeDocument(baked);
  if (after === before) return;
  if (call.flag('check'))
    throw new KilnError('out-of-date', 'Its builders make something else now. Run kiln bake.');
  const current = files.read(file);
  if (!current || Buffer.compare(current, bytes) !== 0) {
    throw new KilnError('file-changed', 'Another program changed this file while it was baking.');
  }
  files.write([{ path: file, content: [encodeText(after)] }]);
}
