/** Brings every scene and prefab that uses a rule set up to date, whether it is open or not. */
import { toProblem, type Problem } from '../../base/problem';
import { readersOf, readLayer } from '../../build/rule-layers/reading';
import { valueGrid } from '../../components';
import { concatBytes } from '../../json/text';
import { jsonEqual, objectAt, type JsonObject } from '../../json/value';
import { fileKindOf, type FileWrite } from '../../project';
import type { UpdateReport } from '../../protocol/features/rules';
import { readRules, valuesNamed } from '../../rules';
import { displayName, type Entity } from '../../world';
import { findUses } from '../assets/uses';
import type { LiveBuilds } from '../builders/live-builds';
import { save } from '../files/save';
import { Session } from '../session';

interface Update {
  readonly label: string;
  readonly paths: readonly string[];
  /** What a grid's values become. */
  values(own: JsonObject): JsonObject;
}

const valuesOf = (grid: Entity | undefined): JsonObject =>
  objectAt(grid?.components, [valueGrid.type, 'values']);
const rulesOf = ({ targets }: LiveBuilds, layers: readonly Entity[]): string[] => [
  ...new Set(layers.flatMap(({ id }) => targets.statusOf(id!).script ?? [])),
];

export function updateUsers(session: Session, builds: LiveBuilds, id: string): Promise<UpdateReport> {
  const layer = builds.targets.require(id);
  const paths = rulesOf(builds, [layer]);
  const named = paths.flatMap((path) => [...valuesNamed(readRules(session.scripts.open(path).text, path))]);
  const given = Object.entries(valuesOf(readLayer(builds.document.world, layer).grid[0]));
  const needed = Object.fromEntries(given.filter(([name]) => named.includes(name)));
  return updateAll(session, { label: 'Update rule layers', paths, values: (own) => ({ ...needed, ...own }) });
}

export function shareValue(
  session: Session,
  builds: LiveBuilds,
  id: string,
  name: string,
): Promise<UpdateReport> {
  const { world } = builds.document;
  const grid = world.get(world.require(id));
  const given = Object.fromEntries(Object.entries(valuesOf(grid)).filter(([key]) => key === name));
  const paths = rulesOf(builds, readersOf(world, builds.targets.ruleLayers, grid));
  return updateAll(session, { label: 'Copy value', paths, values: (own) => ({ ...own, ...given }) });
}

/** Closed files are opened in a session of their own, which runs no code, and are written together at the end. */
function updateAll(session: Session, update: Update): Promise<UpdateReport> {
  return session.jobs.run('Updating scenes', async (job) => {
    const users = new Set<string>();
    for (const path of update.paths)
      for (const { file } of await job.beside(findUses(session, path))) users.add(file);
    // A prefab comes before all that places it.
    const depthOf = (file: string): number =>
      fileKindOf(file) === 'scene'
        ? Number.MAX_SAFE_INTEGER
        : session.prefabs.libraryFor(file).get(session.index.referenceTo(file, file)).depth;
    const files = [...users]
      .filter((file) => ['scene', 'prefab'].includes(fileKindOf(file)))
      .sort((a, b) => depthOf(a) - depthOf(b));

    const rules = session.scripts.pendingWrites(update.paths);
    const writes = new Map<string, FileWrite>(rules.map((write) => [write.path, write]));
    const aside = new Session(
      {
        name: session.files.name,
        list: () => [...session.index.paths],
        read: (path) =>
          writes.has(path) ? concatBytes(writes.get(path)!.content!) : session.files.read(path),
        write: (all) => all.forEach((write) => writes.set(write.path, write)),
      },
      {},
    );
    const [updated, problems]: [string[], Problem[]] = [[], []];
    const visit = async (host: Session, file: string): Promise<void> => {
      try {
        const document = host.documentFiles.open(file, { activate: false });
        const { content } = document.history;
        problems.push(...(await updateOne(host.builders.of(document), update)));
        if (document.history.content === content) return;
        if (host === aside) save(aside, [document], {});
        updated.push(file);
      } catch (error) {
        problems.push(toProblem(error, { file }));
      } finally {
        for (const document of aside.documents) aside.removeDocument(document);
      }
    };
    const writeOut = (): void => {
      if (writes.size > 0) session.writeFiles([...writes.values()]);
      writes.clear();
    };
    try {
      const closed = files.filter((file) => !session.documentAt(file));
      for (const [done, file] of closed.entries()) {
        await job.pause(done / closed.length);
        await visit(aside, file);
      }
      await job.pause(1);
      writeOut();
      for (const file of files) {
        if (session.documentAt(file)) await visit(session, file);
        else if (!closed.includes(file)) {
          // It was closed while the others had their turn.
          await visit(aside, file);
          writeOut();
        }
      }
      return { updated, problems };
    } finally {
      aside.dispose();
    }
  });
}

/** Answers with what failed, and with the builders that read the scene and have not followed. */
async function updateOne(builds: LiveBuilds, { label, paths, values }: Update): Promise<Problem[]> {
  const { document, targets } = builds;
  const { world } = document;
  const layers = targets.ruleLayers.filter((layer) => paths.includes(rulesOf(builds, [layer])[0]));
  const grids = new Set(layers.flatMap((layer) => readLayer(world, layer).grid));
  document.edit({ label }, (tx) => {
    for (const grid of grids) {
      const next = values(valuesOf(grid));
      if (
        !valueGrid.of(grid.components) ||
        grid.editor.buildOwner !== undefined ||
        jsonEqual(next, valuesOf(grid))
      )
        continue;
      tx.setComponent(grid.handle, valueGrid.type, {
        ...objectAt(grid.components, [valueGrid.type]),
        values: next,
      });
    }
  });
  const ids = layers.map(({ id }) => id!);
  const due = ids.filter((id) => targets.needsRun(id));
  if (due.length > 0) await builds.run(due);
  const readers = targets
    .statuses()
    .filter(({ id, state, reads }) => !ids.includes(id) && reads && state !== 'current');
  const problems = [
    ...ids.flatMap((id) => targets.statusOf(id).problem ?? []),
    ...readers.map(({ id }): Problem => {
      const message = `"${displayName(targets.require(id))}" is out of date. Rebuild it there.`;
      return { severity: 'warning', code: 'out-of-date', message, file: document.path, entity: id };
    }),
  ];
  return problems.map((problem) => ({ ...problem, message: `${document.path}: ${problem.message}` }));
}
