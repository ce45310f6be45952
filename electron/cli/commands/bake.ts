import { KilnError, toProblem, type Problem } from '../../../core/base/problem';
import {
  buildWarnings,
  InputReader,
  isTarget,
  rebuild,
  ScriptCompiler,
  type BuildContext,
  type Sandbox,
  type Target,
} from '../../../core/build';
import { COMPONENTS_FILE, readDeclaredComponents } from '../../../core/components';
import { missingFiles, Source, type Project } from '../../../core/content';
import { DocumentLocator, writeDocument } from '../../../core/document';
import { Transaction } from '../../../core/history';
import { decodeText, encodeText } from '../../../core/json/text';
import { collapseWorld, loadWorld, prefabProblems, projectLibrary } from '../../../core/prefab';
import { createSandbox } from '../../sandbox';
import { defineCommand, type Invocation } from '../command';
import { noSuchFile, readNamedDocument, openProject } from '../documents/read';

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
  const project = openProject(root);
  const bytes = project.files.read(file);
  if (!bytes) throw noSuchFile(file);
  const { document, warnings } = readNamedDocument(bytes, file);
  const report = (problems: readonly Problem[], text: Uint8Array): void => {
    const locator = new DocumentLocator(text, file);
    for (const problem of problems) {
      call.report((problem.file ?? file) === file ? locator.locate({ ...problem, file }) : problem);
    }
  };

  const context = contextOf(project, file, sandbox);
  const world = loadWorld(document, context.prefabs);
  const before = writeDocument(collapseWorld(world, document.kind));
  const targets = (): Target[] => world.entities().filter(isTarget);
  const ids = targets().map(({ id }) => id);
  const result = await rebuild(world, ids, context, { commit: (land) => Transaction.run(world, land) });
  const { runs, failures } = result!;
  for (const { logs } of new Set(runs.values())) {
    for (const log of logs) call.print(`${log.file}:${log.line}: ${log.text}\n`);
  }
  if (failures.size > 0) return report([...failures.values()], bytes);

  // A file that is merely not canonical is left alone, as the editor leaves it.
  const baked = collapseWorld(world, document.kind);
  const after = writeDocument(baked);
  const writes = after !== before && !call.flag('check');
  const onDisk = writes ? encodeText(after) : bytes;
  if (writes) replace(project, file, bytes, onDisk);

  const remarks = [
    ...warnings,
    ...project.problems,
    ...prefabProblems(baked, context.prefabs),
    ...missingFiles(new Source(project, file, onDisk, { document: baked, warnings }), { prefabs: false }),
    ...targets().flatMap((target) => buildWarnings(world, target)),
  ];
  report(
    remarks.map((problem) => ({ ...problem, severity: 'warning' })),
    onDisk,
  );
  if (after !== before && !writes)
    throw new KilnError('out-of-date', 'Baking would change this file. Run kiln bake.');
}

function contextOf({ files, index }: Project, file: string, sandbox: Sandbox): BuildContext {
  const compiler = new ScriptCompiler((script) => {
    const content = index.has(script) ? files.read(script) : undefined;
    return content && decodeText(content, script);
  });
  return {
    sandbox,
    inputs: new InputReader(compiler, (source) => index.resolve(source, file)?.path),
    prefabs: projectLibrary(files, index, file),
    registry: readDeclaredComponents(files.read(COMPONENTS_FILE)).registry,
  };
}

function replace({ files }: Project, file: string, read: Uint8Array, content: Uint8Array): void {
  const current = files.read(file);
  if (!current || Buffer.compare(current, read) !== 0) {
    throw new KilnError('file-changed', 'Another program changed this file while it was baking.');
  }
  files.write([{ path: file, content: [content] }]);
}
