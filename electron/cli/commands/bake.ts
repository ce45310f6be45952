import { KilnError, toProblem, type Problem } from '../../../core/base/problem';
import { buildWarnings, isTarget, type Sandbox } from '../../../core/build';
import { missingFiles, Source } from '../../../core/content';
import { DocumentLocator } from '../../../core/document';
import { concatBytes } from '../../../core/json/text';
import { collapseWorld, loadWorld, prefabProblems } from '../../../core/prefab';
import { problemError } from '../../../core/prefab/library';
import { createSession, type Session } from '../../../core/session';
import { sameContent } from '../../../core/session/files/bytes';
import { DiskFiles } from '../../project/disk-files';
import { createSandbox } from '../../sandbox';
import { defineCommand, type Invocation } from '../command';
import { noSuchFile, readNamedDocument } from '../documents/read';
import { withRooms } from '../documents/rooms';

export default defineCommand({
  name: 'bake',
  summary: 'Runs the builders of scenes or prefabs, and saves what they make.',
  operands: ['<scene…>'],
  options: { check: { description: 'Write nothing, and fail if baking would change a file.' } },
  async run(call) {
    const sandbox = createSandbox();
    try {
      for (const path of withRooms(call, call.args)) {
        await inSession(call, path, sandbox).catch((error: unknown) =>
          call.report(toProblem(error, { file: path })),
        );
      }
    } finally {
      sandbox.dispose();
    }
  },
});

async function inSession(call: Invocation, path: string, sandbox: Sandbox): Promise<void> {
  const { root, file } = call.locate(path);
  const session = createSession(new DiskFiles(root), { sandbox });
  try {
    await bake(call, session, file);
  } finally {
    session.dispose();
  }
}

/** Opens the file as the editor does, and presses Rebuild. */
async function bake(call: Invocation, session: Session, file: string): Promise<void> {
  const { project } = session;
  if (project.refusal) throw problemError(project.refusal);
  const bytes = project.files.read(file);
  if (!bytes) throw noSuchFile(file);
  const { document, warnings } = readNamedDocument(bytes, file);
  const report = (problems: readonly Problem[], text: Uint8Array): void => {
    const locator = new DocumentLocator(text, file);
    for (const problem of problems) {
      call.report((problem.file ?? file) === file ? locator.locate({ ...problem, file }) : problem);
    }
  };

  const prefabs = project.prefabs.libraryFor(file);
  const world = loadWorld(document, prefabs);
  const open = session.addDocument({ path: file, kind: document.kind, world });
  const serialise = (): Uint8Array => concatBytes(session.documentFiles.fileOf(open).serialise().content);
  const before = serialise();
  const builds = session.builders.of(open);
  const { runs, failures } = (await builds.run(builds.targets.ids))!;
  for (const { logs } of new Set(runs.values())) {
    for (const log of logs) call.print(`${log.file}:${log.line}: ${log.text}\n`);
  }
  if (failures.size > 0) return report([...failures.values()], bytes);

  // A file that is merely not canonical is left alone, as the editor leaves it.
  const baked = collapseWorld(world, document.kind);
  const after = serialise();
  const changes = !sameContent(after, [before]);
  const writes = changes && !call.flag('check');
  const onDisk = writes ? after : bytes;
  if (writes) replace(session, file, bytes, onDisk);

  const remarks = [
    ...warnings,
    ...project.problems,
    ...prefabProblems(baked, prefabs),
    ...missingFiles(new Source(project, file, onDisk, { document: baked, warnings }), { prefabs: false }),
    ...world
      .entities()
      .filter(isTarget)
      .flatMap((target) => buildWarnings(world, target)),
  ];
  report(
    remarks.map((problem) => ({ ...problem, severity: 'warning' })),
    onDisk,
  );
  if (changes && !writes) throw new KilnError('out-of-date', 'Baking would change this file. Run kiln bake.');
}

function replace({ files }: Session, file: string, read: Uint8Array, content: Uint8Array): void {
  const current = files.read(file);
  if (!current || Buffer.compare(current, read) !== 0) {
    throw new KilnError('file-changed', 'Another program changed this file while it was baking.');
  }
  files.write([{ path: file, content: [content] }]);
}
