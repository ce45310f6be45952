import { join } from 'node:path';
import { KilnError, noSuchFile, toProblem, type Problem } from '../../../core/base/problem';
import { buildWarnings, isTarget, type Sandbox } from '../../../core/build';
import { missingFiles, Source } from '../../../core/content';
import { DocumentLocator } from '../../../core/document';
import { concatBytes } from '../../../core/json/text';
import { collapseWorld, loadWorld, prefabProblems, prefabsWithin } from '../../../core/prefab';
import { buildsIn } from '../../../core/prefab/builds';
import { problemError } from '../../../core/prefab/library';
import { createSession, type Session } from '../../../core/session';
import { builderProblems } from '../../../core/session/builders/problems';
import { sameContent } from '../../../core/session/files/bytes';
import { DiskFiles } from '../../project/disk-files';
import { createSandbox } from '../../sandbox';
import { defineCommand, type Invocation } from '../command';
import { withoutFolders } from '../documents/folders';
import { readNamedDocument } from '../documents/read';
import { withRooms } from '../documents/rooms';

export default defineCommand({
  name: 'bake',
  summary: 'Runs the builders of scenes, prefabs or whole folders, and saves what they make',
  operands: ['<path…>'],
  options: { check: { description: 'writes nothing, and fails if a file would change' } },
  async run(call) {
    const sandbox = createSandbox();
    try {
      const queue = withRooms(call, withoutFolders(call, call.args, ['scene', 'prefab']));
      const done = new Map<string, Baked>();
      for (let path = queue.shift(); path !== undefined; path = queue.shift()) {
        const baked = await inSession(call, path, sandbox).catch(
          (error: unknown) => void call.report(toProblem(error, { file: path })),
        );
        // What a builder places is known only once it has run, so that prefab may have come too late.
        const users = [...done].flatMap(([user, { places }]) =>
          baked?.wrote && places.has(baked.wrote) ? user : [],
        );
        for (const user of users) done.delete(user);
        queue.unshift(...users);
        if (baked) done.set(path, baked);
      }
    } finally {
      sandbox.dispose();
    }
  },
});

/** Paths here are absolute. */
interface Baked {
  readonly wrote?: string;
  /** The prefabs with builders that the file places, at any depth. */
  readonly places: ReadonlySet<string>;
}

async function inSession(call: Invocation, path: string, sandbox: Sandbox): Promise<Baked> {
  const { root, file } = call.locate(path);
  const session = createSession(new DiskFiles(root), { sandbox });
  try {
    const wrote = await bake(call, session, file);
    const placed = session.documents[0].world.entities().flatMap(({ instance }) => instance?.prefab ?? []);
    const places = prefabsWithin(placed)
      .filter((prefab) => buildsIn(prefab).byTarget.size > 0)
      .map(({ source }) => join(root, session.index.resolve(source, file)!.path));
    return { wrote: wrote ? join(root, file) : undefined, places: new Set(places) };
  } finally {
    session.dispose();
  }
}

/** Opens the file as the editor does, and presses Rebuild. Answers whether it wrote the file. */
async function bake(call: Invocation, session: Session, file: string): Promise<boolean> {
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
  const { runs, failures } = (await builds.run())!;
  for (const { logs } of new Set(runs.values())) {
    for (const log of logs) call.print(`${log.file}:${log.line}: ${log.text}\n`);
  }
  report([...failures.values()], bytes);
  if (failures.size > 0) return false;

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
    ...builderProblems(open, builds.targets.statuses()).filter(({ code }) => code === 'out-of-date'),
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
  return writes;
}

function replace({ files }: Session, file: string, read: Uint8Array, content: Uint8Array): void {
  const current = files.read(file);
  if (!current || Buffer.compare(current, read) !== 0) {
    throw new KilnError('file-changed', 'Another program changed this file while it was baking.');
  }
  files.write([{ path: file, content: [content] }]);
}
