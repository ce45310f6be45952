/** Moves a file or folder, and makes every reference in the project follow. */
import { KilnError, toProblem } from '../../base/problem';
import type { ComponentRegistry } from '../../components';
import { readDocument, writeDocument } from '../../document';
import { encodeText } from '../../json/text';
import { syncWorld } from '../../prefab';
import { fileNameOf, type FileWrite } from '../../project';
import type { AssetUse, MoveReport } from '../../protocol/features/assets';
import { insideProject } from '../files/document-files';
import type { Session } from '../session';
import { lineOf, mentionsIn, replaceMentions, textKindOf, type Mention } from './mentions';
import { Relocation } from './relocation';
import { savedText, unsavedTexts } from './texts';

interface Rewritten {
  readonly text: string;
  readonly changed: boolean;
  readonly computed: readonly AssetUse[];
}

interface Plan {
  readonly writes: readonly FileWrite[];
  /** By old path: what the file of each open document becomes. */
  readonly saved: ReadonlyMap<string, Rewritten>;
  /** By old path: what each unsaved document and script becomes. */
  readonly unsaved: ReadonlyMap<string, Rewritten>;
  readonly report: MoveReport;
}

export class AssetMoves {
  private count = 0;

  constructor(private readonly session: Session) {}

  /** Everything is worked out first and written in one go, so a refusal or a failed write changes nothing. */
  move(from: string, to: string): MoveReport {
    const { session } = this;
    if (insideProject(from) === insideProject(to)) return { moved: 0, rewritten: [], computed: [] };
    for (const document of session.documents) {
      document.endGesture();
      // An outside change that the watcher has yet to report must not pass for a part of this write.
      if (!document.failure) session.documentFiles.fileOf(document).refresh();
    }
    const relocation = new Relocation(session.index, insideProject(from), insideProject(to));
    const { writes, saved, unsaved, report } = plan(session, relocation);
    const { scripts } = session;
    const buffers = scripts.unsaved;
    const documents = session.documents.map((document) => ({ document, path: document.path }));
    const mergeKey = `move-${++this.count}`;

    const label = `Follow ${fileNameOf(from)} to ${fileNameOf(from) === fileNameOf(to) ? to : fileNameOf(to)}`;
    // As during a drag, each document's reloads wait, so that it follows the move in a step of its own name.
    for (const { document, path } of documents) {
      document.beginGesture();
      document.path = relocation.moved(path);
    }
    try {
      session.writeFiles(writes, mergeKey);
    } catch (error) {
      for (const { document, path } of documents) {
        document.path = path;
        document.endGesture();
      }
      throw error;
    }

    for (const { document, path } of documents) {
      const edited = unsaved.get(path) ?? saved.get(path);
      session.guard(() => {
        if (!edited?.changed || document.failure) return;
        const content = readDocument(edited.text, { file: document.path, kind: document.kind }).document;
        const step = { label, origin: 'disk', mergeKey } as const;
        document.sync(step, (tx) => syncWorld(tx, content, session.prefabs.libraryFor(document.path)));
      });
      document.endGesture();
      if (!session.isOpen(document)) continue;
      document.publishStatus();
      session.reloads.acknowledge(document);
    }
    session.oldPaths.record(relocation.moves);
    for (const { path, diskText } of buffers) {
      const moved = relocation.moved(path);
      if (moved !== path) scripts.discard(path);
      else if (diskText === undefined) scripts.keepMine(path);
      scripts.edit(moved, unsaved.get(path)!.text);
    }
    session.emit('assets.moved', { moves: [...relocation.moves] });
    return report;
  }
}

function plan(session: Session, relocation: Relocation): Plan {
  const { registry } = session.components;
  const writes: FileWrite[] = [];
  const saved = new Map<string, Rewritten>();
  const rewritten = new Set<string>();
  const computed = new Map<string, readonly AssetUse[]>();
  const note = (file: string, result: Rewritten): Rewritten => {
    if (result.changed) rewritten.add(relocation.moved(file));
    computed.set(file, result.computed);
    return result;
  };

  for (const file of session.index.paths) {
    const path = relocation.moved(file);
    const result = textKindOf(file) && rewriteSaved(session, file, relocation, registry);
    if (result) note(file, result);
    if (result && session.documentAt(file)) saved.set(file, result);
    if (path === file && !result?.changed) continue;
    const bytes = result?.changed ? encodeText(result.text) : session.files.read(file);
    if (!bytes) throw new KilnError('missing-file', 'The file is gone, so nothing was moved.', { file });
    // Asking the disk also finds a file that differs only in letter case, where the system ignores that.
    if (path !== file && session.files.read(path))
      throw new KilnError('file-exists', `"${path}" already exists.`);
    writes.push({ path, content: [bytes] });
  }
  for (const path of relocation.moves.keys()) writes.push({ path, content: undefined });

  const unsaved = new Map<string, Rewritten>();
  for (const [file, text] of unsavedTexts(session)) {
    unsaved.set(file, note(file, rewriteOrSkip(file, text, relocation, registry)));
  }
  const report = {
    moved: relocation.moves.size,
    rewritten: [...rewritten].sort(),
    computed: [...computed.values()].flat(),
  };
  return { writes, saved, unsaved, report };
}

function rewriteSaved(
  session: Session,
  file: string,
  relocation: Relocation,
  registry: ComponentRegistry,
): Rewritten | undefined {
  let text: string | undefined;
  try {
    text = savedText(session, file);
  } catch (error) {
    // What is not text names no file. A scene or a prefab that cannot be read might.
    if (textKindOf(file) === 'document' && toProblem(error).code !== 'encoding') throw error;
  }
  if (text === undefined) return undefined;
  const result = rewriteOrSkip(file, text, relocation, registry);
  if (!result.changed || textKindOf(file) !== 'document') return result;
  // A longer path can change how a list is wrapped. A canonical file stays canonical; any other keeps its layout.
  return canonical(file, text) === text
    ? { ...result, text: canonical(file, result.text) ?? result.text }
    : result;
}

function canonical(file: string, text: string): string | undefined {
  try {
    return writeDocument(readDocument(text, { file }).document);
  } catch {
    return undefined;
  }
}

/** A file that does not parse cannot follow. That stops the move only if it mentions a moved file. */
function rewriteOrSkip(
  file: string,
  text: string,
  relocation: Relocation,
  registry: ComponentRegistry,
): Rewritten {
  let mentions: Mention[];
  try {
    mentions = mentionsIn(file, text, registry);
  } catch (error) {
    const named = [...relocation.moves.keys()].map(fileNameOf).find((name) => text.includes(name));
    if (named === undefined) return { text, changed: false, computed: [] };
    const { message, line, column } = toProblem(error);
    const cause = `Nothing was moved: this file mentions ${named}, but cannot be updated. ${message}`;
    throw new KilnError('broken-reference-holder', cause, { file, line, column });
  }

  const replacements = new Map<Mention, string>();
  const doubtful: number[] = [];
  for (const mention of mentions) {
    const { value, partial, span } = mention;
    // A piece that ends in a sprite's name, or the start of one, holds a whole path.
    const spelling = partial && !value.includes('#') ? undefined : relocation.respell(value, file);
    if (spelling !== undefined) replacements.set(mention, spelling);
    else if (span && (partial || !/\.\w+(#.*)?$/.test(value)) && relocation.mayConcern(value))
      doubtful.push(span.start);
  }
  const result = replaceMentions(text, replacements);
  const lines = new Map(
    doubtful
      .reverse()
      .map((offset) => lineOf(text, offset))
      .map((place) => [place.line, place]),
  );
  const computed = [...lines.values()].reverse().map((place) => ({ ...place, file: relocation.moved(file) }));
  return { text: result, changed: result !== text, computed };
}
