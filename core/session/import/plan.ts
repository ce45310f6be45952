import { stage, type Steps } from '../../base/steps';
import { Project } from '../../content';
import { importSteps, type ImportPlan, type MapSource } from '../../import';
import type { FileIndex, ProjectFiles } from '../../project';
import { checkWrites } from '../files/save';

export interface ImportOrder {
  /** A path in the project, or on the disk if there is `allowed`. */
  readonly map: string;
  /** The further folders that a map outside the project may read. */
  readonly allowed?: readonly string[];
  readonly scene: string;
  readonly replace?: boolean;
}

export interface CheckedImport extends ImportPlan {
  /** The paths of the project that the plan depends on, whether or not they hold a file. */
  readonly consulted: ReadonlySet<string>;
}

/** All of an import but the writing. Each write has been judged, and says what it replaces. */
export function* checkedImport(
  files: ProjectFiles,
  order: ImportOrder,
  sourceOf: (project: ProjectFiles, index: FileIndex) => MapSource,
): Steps<CheckedImport> {
  const consulted = new Set<string>();
  const read = (path: string): Uint8Array | undefined => (consulted.add(path), files.read(path));
  const project = new Project({ name: files.name, list: () => files.list(), read, write: () => undefined });
  const source = sourceOf(project.files, project.index);
  const plan = yield* stage(0, 0.7, importSteps({ ...order, source, project: project.files }));
  yield* stage(0.7, 1, checkWrites(project, plan.writes));
  const writes = plan.writes.map((write) => ({
    ...write,
    asIs: true,
    replaces: [read(write.path) ?? new Uint8Array()],
  }));
  return { ...plan, writes, consulted };
}
