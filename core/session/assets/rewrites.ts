/**
 * Carries one `Rewrite` through the whole project: saved files, open documents and unsaved scripts. Everything is
 * worked out first and written in one step, so a refusal or a failed write changes nothing. Each open document follows in
 * one undo step, and stays as saved or unsaved as it was.
 */
import { KilnError, toProblem } from '../../base/problem';
import { stage, type Steps } from '../../base/steps';
import { exportedPaths } from '../../content/exported';
import { rewriteText, roleOf, Source, type Project, type Rewrite, type Rewritten } from '../../content';
import { readDocument } from '../../document';
import { readAhead, type PrefabFiles } from '../../prefab/project';
import { syncInSteps } from '../../prefab/sync';
import type { FileWrite } from '../../project';
import type { AssetUse, RewriteReport } from '../../protocol/features/assets';
import { encodeLike } from '../files/bytes';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { madeTexts, unsavedTexts } from '../unsaved';

export interface ProjectChange {
  /** Of the undo step in each open document that changes. */
  readonly label: string;
  /** Is given the project with its unsaved edits. */
  rewrite(project: Project): Rewrite;
  /** Files that move in the same go: the new path by the old. */
  readonly moves?: ReadonlyMap<string, string>;
  /** The files and folders whose renaming comes to `moves`. */
  readonly renames?: ReadonlyMap<string, string>;
  /** Files that are written in the same go, and so are not rewritten. */
  readonly writes?: readonly FileWrite[];
  /** A document that changes only in the editor, since it is about to be saved elsewhere. */
  readonly leaving?: OpenDocument;
}

interface Plan {
  readonly writes: readonly FileWrite[];
  /** By old path: what each open document and unsaved script becomes. */
  readonly open: ReadonlyMap<string, Rewritten>;
  readonly report: RewriteReport;
}

let changes = 0;

export function* rewriteProject(session: Session, change: ProjectChange): Steps<RewriteReport> {
  const { label, moves = new Map<string, string>() } = change;
  const moved = (path: string): string => moves.get(path) ?? path;
  for (const document of session.documents) {
    document.endGesture();
    // An outside change that the watcher has yet to report must not pass for a part of this write.
    if (!document.failure) session.documentFiles.fileOf(document).refresh();
  }
  const { scripts } = session;
  scripts.rereadUnsaved();
  refuseHeldPaths(session, moves);
  const { writes, open, report } = yield* stage(0, 0.3, plan(session, change, moves));
  const documents = session.documents.map((document) => ({ document, path: document.path }));
  const mergeKey = `rewrite-${++changes}`;
  const step = { label, origin: 'disk', mergeKey } as const;
  // A large document follows on a copy before the files are written, and any other afterwards.
  let prefabs: PrefabFiles | undefined;
  const landings = new Map<OpenDocument, () => void>();
  for (const { document, path } of documents) {
    const edited = open.get(path);
    if (!edited?.changed || document.failure) continue;
    const following = document.prepareSync(step, document.world.size, function* (tx) {
      const content = readDocument(edited.text, { file: moved(path), kind: document.kind }).document;
      yield;
      yield* syncInSteps(tx, content, (prefabs ??= session.prefabs.after(writes)).libraryFor(moved(path)));
    });
    landings.set(document, yield* stage(0.3, 0.3, following));
  }
  if (writes.length > 0) yield* stage(0.3, 1, session.putFiles(writes, change.renames));
  prefabs = session.prefabs;
  const buffers = scripts.unsaved;

  // As during a drag, each document's reloads wait, so that it follows in a step of its own name.
  for (const { document, path } of documents) {
    document.beginGesture();
    document.path = moved(path);
  }
  if (writes.length > 0) session.guard(() => session.announce(writes, mergeKey));

  for (const { document } of documents) {
    if (!document.failure) session.guard(() => landings.get(document)?.());
    document.endGesture();
    if (!session.isOpen(document)) continue;
    document.publishStatus();
    if (writes.length > 0) session.reloads.acknowledge(document);
  }
  for (const buffer of buffers) scripts.follow(buffer, moved(buffer.path), open.get(buffer.path)!.text);
  return report;
}

/** A tab or an unsaved script keeps its path even when its file is gone. */
function refuseHeldPaths(session: Session, moves: ReadonlyMap<string, string>): void {
  const held = new Set([...session.documents, ...session.scripts.unsaved].map(({ path }) => path));
  for (const [from, to] of moves) {
    if (held.has(to))
      throw new KilnError('file-exists', `"${to}" is open in the editor. Save it or close it first.`);
    if (held.has(from)) held.add(to);
  }
}

function* plan(session: Session, change: ProjectChange, moves: ReadonlyMap<string, string>): Steps<Plan> {
  const { project } = session;
  const unsaved = madeTexts(
    unsavedTexts(session, (document) => document.dirty || document === change.leaving),
  );
  const rewrite = change.rewrite(project.withTexts((path) => unsaved.get(path)));
  const writes = [...(change.writes ?? [])];
  const kept = new Set([...writes.map(({ path }) => path), change.leaving?.path, ...exportedPaths(project)]);
  const open = new Map<string, Rewritten>();
  const rewritten = new Set<string>();
  const computed = new Map<string, readonly AssetUse[]>();
  const note = (old: string, result: Rewritten): void => {
    const file = moves.get(old) ?? old;
    if (result.changed) rewritten.add(file);
    if (unsaved.has(old) || session.documentAt(old)) open.set(old, result);
    computed.set(
      file,
      result.doubtful.map((place) => ({ ...place, file })),
    );
  };

  const paths = [...session.index.paths];
  for (const [done, file] of paths.entries()) {
    yield done / paths.length;
    const path = moves.get(file) ?? file;
    const source =
      kept.has(file) || rewrite.concerns?.(file) === false ? undefined : savedSource(project, file);
    const result = source && rewriteText(source, rewrite);
    if (result) note(file, result);
    if (path === file && !result?.changed) continue;
    const bytes = (source?.content as Uint8Array | undefined) ?? session.files.read(file);
    if (!bytes) throw new KilnError('missing-file', 'The file is gone, so nothing was moved.', { file });
    // Asking the disk also finds a file that differs only in letter case, where the system ignores that.
    if (path !== file && session.files.read(path))
      throw new KilnError('file-exists', `"${path}" already exists.`);
    const content = result?.changed ? encodeLike(bytes, result.text) : [bytes];
    const document = project.prefabs.bytesOf(file) && readAhead(path, content);
    writes.push({ path, content, document, replaces: [bytes], asIs: true });
  }
  for (const path of moves.keys()) writes.push({ path, content: undefined });
  for (const [file, text] of unsaved) note(file, rewriteText(new Source(project, file, text), rewrite));
  return {
    writes,
    open,
    report: { rewritten: [...rewritten].sort(), computed: [...computed.values()].flat() },
  };
}

function savedSource(project: Project, file: string): Source | undefined {
  const role = roleOf(file);
  let source: Source | undefined;
  try {
    const bytes = role?.mentions && project.files.read(file);
    source = bytes && new Source(project, file, bytes);
    void source?.text;
  } catch (error) {
    // What is not text names nothing. A scene or a prefab that cannot be read might.
    if (role?.canonical && toProblem(error).code !== 'encoding') throw error;
    return undefined;
  }
  return source;
}
