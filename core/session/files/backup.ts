import {
  DocumentWriter,
  emptyDocument,
  readDocument,
  type EntityDocument,
  type SceneDocument,
} from '../../document';
import { DocumentDecoder } from '../../document/decode';
import { parseJson } from '../../json/parse';
import { concatBytes } from '../../json/text';
import type { JsonObject } from '../../json/value';
import { collapseEntity, isInner } from '../../prefab';
import type { Entity, EntityChange } from '../../world';
import type { OpenDocument } from '../open-document';
import type { KeptContent } from './bytes';
import { kindOfDocument } from './document-files';
import { packLists, unpackLists } from './packed-lists';

/** The unsaved state of one file. */
export interface Backup {
  readonly path: string;
  /** The file that the edits started from. While it is the same object, it need not be stored again. */
  readonly base: KeptContent | undefined;
  /** A script's whole text, or a document that holds only the entities that differ from `base`. */
  readonly edits: KeptContent;
  /** The ids of entities that are gone. */
  readonly removed: readonly string[];
}

export interface StoredBackup extends Backup {
  readonly time: number;
  /** The run ended before it had stored the base. */
  readonly baseMissing: boolean;
  discard(): void;
}

/** Keeps backups where they outlast the process, one for each path. */
export interface BackupStore {
  /** Settles once the backup is safe or a newer one has taken its place. Editing goes on meanwhile. */
  put(backup: Backup): Promise<void>;
  remove(path: string): void;
  /** What runs that have ended left behind, oldest first. */
  abandoned(): StoredBackup[];
}

/** How a document differs from its file, kept so that a backup costs what the edits do and not what the scene does. */
export class EditsSince {
  private readonly touched: Set<string>;
  private readonly writer = new DocumentWriter();

  constructor(
    private readonly base: KeptContent | undefined,
    touched: Iterable<string> = [],
  ) {
    this.touched = new Set(touched);
  }

  note(changes: readonly EntityChange[]): void {
    for (const { before, after } of changes) {
      if (before) this.touched.add(savedIdOf(before));
      if (after) this.touched.add(savedIdOf(after));
    }
  }

  backUp({ path, kind, world }: OpenDocument): Backup {
    const entities: EntityDocument[] = [];
    const removed: string[] = [];
    for (const id of this.touched) {
      const handle = world.find(id);
      if (handle === undefined || isInner(world.get(handle))) removed.push(id);
      else entities.push(collapseEntity(world, handle));
    }
    const [light, lists] = packLists(entities);
    const text = this.writer.text({ ...world.header, kind, entities: light });
    // Made as they are stored, so they neither hold up editing nor stay in memory.
    const edits = {
      *[Symbol.iterator]() {
        yield* text;
        yield* lists;
      },
    };
    return { path, base: this.base, removed, edits };
  }
}

/** A file holds an instance's inner entities as part of the instance. */
function savedIdOf(entity: Entity): string {
  return entity.link?.instance ?? entity.id!;
}

/** The whole document that a backup stands for, and the ids in which it differs from its base. */
export function unpackBackup({ path, base, edits, removed }: Backup): {
  document: SceneDocument;
  touched: Set<string>;
} {
  const kind = kindOfDocument(path);
  const original = base
    ? readDocument(concatBytes(base), { file: path, kind }).document
    : emptyDocument('scene');
  const [text, withLists] = unpackLists(concatBytes(edits));
  // Decoded without validation, since most parents of these entities are in the base.
  const edited = new DocumentDecoder().finish(parseJson(text) as JsonObject, kind);
  const touched = new Set([...removed, ...edited.entities.map(({ id }) => id)]);
  const entities = original.entities
    .filter(({ id }) => !touched.has(id))
    .concat(edited.entities.map(withLists));
  return { document: { ...edited, entities }, touched };
}
