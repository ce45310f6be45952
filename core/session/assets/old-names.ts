/**
 * Undo writes no file, so it can bring back a path from before a move, or a value under the name that a declared
 * component, field or enum value had before a rename. This finds and mends those.
 */
import { componentType } from '../../components';
import { DocumentWalk, mayNameFile, rewriteText, Source } from '../../content';
import type { Mention, Project, Rewrite } from '../../content';
import { readDocument, writeDocument } from '../../document';
import { collapseWorld, syncWorld } from '../../prefab';
import { FileIndex } from '../../project';
import type { Move } from '../../protocol/features/assets';
import type { Entity, Handle } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';

/** What a mention is behind on, and what it must say. */
interface Missed {
  readonly move: Move;
  readonly value: string;
}

export class OldNames {
  private readonly origins = new FileIndex();
  private readonly destinations = new Map<string, string>();
  private readonly renames: Rewrite[] = [];
  /** The entities that hold an old name, and the changes that they have missed. */
  private readonly holders = new Map<OpenDocument, Map<Handle, Move[]>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
  ) {
    const { hooks } = workspace;
    hooks.changed.on((document, changes) => {
      if (this.destinations.size === 0 && this.renames.length === 0) return;
      const handles = changes.flatMap(({ handle, before, after }) =>
        before?.components === after?.components && before?.instance === after?.instance ? [] : [handle],
      );
      this.inspect(document, handles);
    });
    hooks.moved.on((moves) => this.record(moves));
    hooks.attached.on(() => this.inspectAgain());
    hooks.closed.on((document) => this.holders.delete(document));
  }

  private record(moves: ReadonlyMap<string, string>): void {
    for (const [from, to] of this.destinations) this.destinations.set(from, moves.get(to) ?? to);
    for (const [from, to] of moves) {
      this.origins.add(from);
      this.destinations.set(from, to);
    }
    this.inspectAgain();
  }

  recordRename(...renames: Rewrite[]): void {
    this.renames.push(...renames);
    this.inspectAgain();
  }

  /** Gives every old name in a document its new one, as one undo step. */
  follow(document: OpenDocument): void {
    const { path, kind, world } = document;
    const rewrite = (mention: Mention): string | undefined => this.missed(mention, path)?.value;
    let mended = { text: writeDocument(collapseWorld(world, kind)), changed: true };
    // One name may be behind on several renames.
    for (let round = 0; mended.changed && round <= this.renames.length; round++)
      mended = rewriteText(new Source(this.project, path, mended.text), { rewrite, names: [], fields: true });
    const content = readDocument(mended.text, { file: path, kind }).document;
    document.sync({ label: 'Update references', origin: 'disk' }, (tx) =>
      syncWorld(tx, content, this.project.prefabs.libraryFor(path)),
    );
  }

  private missed(mention: Mention, document: string): Missed | undefined {
    return mayNameFile(mention)
      ? this.missedMove(mention.value, document)
      : this.missedRename(mention, document);
  }

  /** A name that has been declared again since is no old one. */
  private missedRename(mention: Mention, document: string): Missed | undefined {
    const { registry } = this.project;
    for (const rename of this.renames) {
      const value = rename.rewrite(mention, document) ?? mention.value;
      if (value === mention.value) continue;
      const schema = registry.get(componentType(mention.component!))?.schema;
      const isTaken =
        mention.choice?.options.includes(mention.value) ??
        (schema &&
          (mention.kind === 'component' ||
            ('fields' in schema && Object.hasOwn(schema.fields, mention.value))));
      if (!isTaken) return { move: [mention.value, value], value };
    }
    return undefined;
  }

  private missedMove(reference: string, document: string): Missed | undefined {
    const { index } = this.workspace;
    const old = this.origins.resolveTexture(reference, document);
    if (!old || index.resolveTexture(reference, document)) return undefined;
    const to = this.destinations.get(old.path)!;
    const frame = old.frame === undefined ? '' : `#${old.frame}`;
    return index.has(to)
      ? { move: [old.path, to], value: index.referenceTo(to, document) + frame }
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
      const moves = entity ? this.missedBy(entity, document.path) : [];
      if (moves.length > 0) holders.set(handle, moves);
      if (moves.length > 0 || holders.delete(handle)) changed = true;
    }
    if (!changed) return;
    const moves = [...new Map([...holders.values()].flat())];
    this.workspace.emit('assets.oldPaths', { document: document.id, moves });
  }

  /** What the document itself says. The rest of an instance is its prefab's affair. */
  private missedBy({ components, link, instance }: Entity, file: string): Move[] {
    const moves: Move[] = [];
    const saved = instance?.stored ?? { components: link ? {} : components };
    new DocumentWalk(this.project, file, [saved], { fields: this.renames.length > 0 }).run((mention) => {
      const missed = this.missed(mention, file);
      if (missed) moves.push(missed.move);
    });
    return moves;
  }
}
