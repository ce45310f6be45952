/** Undo moves no file, so it can bring back a reference to where a file used to be. This finds and mends those. */
import { DocumentWalk, mayNameFile, rewriteText, Source, type Mention, type Project } from '../../content';
import { readDocument, writeDocument } from '../../document';
import { collapseWorld, syncWorld } from '../../prefab';
import { FileIndex } from '../../project';
import type { Move } from '../../protocol/features/assets';
import type { Entity, Handle } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';

export class OldPaths {
  private readonly origins = new FileIndex();
  private readonly destinations = new Map<string, string>();
  /** The entities that name an old path, and the moves that they have missed. */
  private readonly holders = new Map<OpenDocument, Map<Handle, Move[]>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    const { hooks } = workspace;
    hooks.changed.on((document, changes) => {
      if (this.destinations.size === 0) return;
      const handles = changes.flatMap(({ handle, before, after }) =>
        before?.components === after?.components && before?.instance === after?.instance ? [] : [handle],
      );
      this.inspect(document, handles);
    });
    hooks.attached.on(() => this.inspectAgain());
    hooks.closed.on((document) => this.holders.delete(document));
  }

  record(moves: ReadonlyMap<string, string>): void {
    for (const [from, to] of this.destinations) this.destinations.set(from, moves.get(to) ?? to);
    for (const [from, to] of moves) {
      this.origins.add(from);
      this.destinations.set(from, to);
    }
    this.inspectAgain();
  }

  /** Points every such reference of a document at the file's new place, as one undo step. */
  follow(document: OpenDocument): void {
    const { path, kind, world } = document;
    const text = writeDocument(collapseWorld(world, kind));
    const rewrite = (mention: Mention): string | undefined => {
      const missed = mayNameFile(mention) ? this.missedMove(mention.value, path) : undefined;
      return missed && this.project.index.referenceTo(missed.move[1], path) + missed.suffix;
    };
    const mended = rewriteText(new Source(this.project, path, text), { rewrite, names: [] });
    const content = readDocument(mended.text, { file: path, kind }).document;
    document.sync({ label: 'Follow moved files', origin: 'disk' }, (tx) =>
      syncWorld(tx, content, this.project.prefabs.libraryFor(path)),
    );
  }

  private missedMove(reference: string, document: string): { move: Move; suffix: string } | undefined {
    const { index } = this.workspace;
    const old = this.origins.resolveTexture(reference, document);
    if (!old || index.resolveTexture(reference, document)) return undefined;
    const to = this.destinations.get(old.path)!;
    return index.has(to)
      ? { move: [old.path, to], suffix: old.frame === undefined ? '' : `#${old.frame}` }
      : undefined;
  }

  inspectAgain(): void {
    for (const [document, holders] of this.holders) this.inspect(document, [...holders.keys()]);
  }

  private inspect(document: OpenDocument, handles: readonly Handle[]): void {
    const holders = this.holders.get(document) ?? new Map<Handle, Move[]>();
    this.holders.set(document, holders);
    let changed = false;
    for (const handle of handles) {
      const entity = document.world.tryGet(handle);
      const moves = (entity ? this.pathsIn(entity, document.path) : []).flatMap((path) => {
        const missed = this.missedMove(path, document.path);
        return missed ? [missed.move] : [];
      });
      if (moves.length > 0) holders.set(handle, moves);
      if (moves.length > 0 || holders.delete(handle)) changed = true;
    }
    if (!changed) return;
    const moves = [...new Map([...holders.values()].flat())];
    this.workspace.emit('assets.oldPaths', { document: document.id, moves });
  }

  /** What the document itself says. The rest of an instance is its prefab's affair. */
  private pathsIn({ components, link, instance }: Entity, file: string): string[] {
    const paths: string[] = [];
    const saved = instance?.stored ?? { components: link ? {} : components };
    new DocumentWalk(this.project, file, [saved]).run((mention) => {
      if (mayNameFile(mention)) paths.push(mention.value);
    });
    return paths;
  }
}
