import { checkLimit } from '../base/limits';
import { compareUtf8, concatBytes, decodeText, sizeOf } from '../json/text';
import { mayPassLimits } from './counts';
import { EntityWriter } from './entity-writer';
import { FORMAT_VERSION } from './kind';
import { checkCounts } from './read';
import type { EntityDocument, SceneDocument } from './types';

/** A page ends with the entity that takes it past this size. */
const PAGE_BYTES = 128 * 1024;

/** The text of a run of entities, in id order, each preceded by a comma. */
interface Page {
  readonly entities: readonly EntityDocument[];
  readonly bytes: Uint8Array;
}

/** The canonical text of a document. */
export function writeDocument(document: SceneDocument): string {
  return decodeText(concatBytes(new DocumentWriter().write(document)));
}

/** Writes one document again and again, formatting only the pages in which an entity changed. */
export class DocumentWriter {
  private pages: readonly Page[] = [];
  /** Indices into the last list of entities, in id order. */
  private order: number[] = [];

  /** The canonical bytes, in pieces. They are kept for the next call, so they must not be changed. */
  write(document: SceneDocument): Uint8Array[] {
    const out = new EntityWriter();
    const pages = this.paginate(this.sorted(document.entities), out);
    this.pages = pages;

    const { name, editor, extra } = document.metadata;
    out.ascii(`{\n  "format_version": ${FORMAT_VERSION[document.kind]},\n  "metadata": {`);
    out.member('name', name, 2);
    out.map('editor', editor, 2);
    if (extra) out.members(extra, 2);
    out.close(1);
    out.ascii(',\n  "entities": [');
    const head = out.take();

    out.ascii(pages.length > 0 ? '\n  ]' : ']');
    if (document.extra) out.members(document.extra, 1);
    out.ascii('\n}\n');
    const chunks = [
      head,
      ...pages.map(({ bytes }, index) => (index === 0 ? bytes.subarray(1) : bytes)),
      out.take(),
    ];
    // A file that could not be opened again must not replace one that can.
    checkLimit('fileBytes', sizeOf(chunks));
    checkLimit('entities', document.entities.length);
    if (mayPassLimits(chunks)) checkCounts(concatBytes(chunks));
    return chunks;
  }

  /** Starts from the last order, which after an edit is right or nearly so and sorts in one pass. */
  private sorted(entities: readonly EntityDocument[]): EntityDocument[] {
    const count = entities.length;
    const order = this.order.length > count ? this.order.filter((index) => index < count) : this.order;
    for (let index = order.length; index < count; index++) order.push(index);
    const compare = (a: number, b: number): number => compareUtf8(entities[a].id, entities[b].id);
    if (order.some((index, rank) => rank > 0 && compare(order[rank - 1], index) > 0)) order.sort(compare);
    this.order = order;
    return order.map((index) => entities[index]);
  }

  private paginate(entities: readonly EntityDocument[], out: EntityWriter): Page[] {
    const pages: Page[] = [];
    let written = 0;
    const writeUpTo = (end: number): void => {
      while (written < end) {
        const start = written;
        while (written < end && out.length < PAGE_BYTES) {
          out.byte(0x2c);
          out.entity(entities[written++]);
        }
        pages.push({ entities: entities.slice(start, written), bytes: out.take() });
      }
    };

    let next = 0;
    for (const page of this.pages) {
      const firstId = page.entities[0].id;
      while (next < entities.length && compareUtf8(entities[next].id, firstId) < 0) next++;
      if (!page.entities.every((entity, index) => sameEntity(entity, entities[next + index]))) continue;
      writeUpTo(next);
      pages.push(page);
      written = next += page.entities.length;
    }
    writeUpTo(entities.length);
    return pages;
  }
}

function sameEntity(a: EntityDocument, b: EntityDocument | undefined): boolean {
  return (
    a === b ||
    (b !== undefined &&
      a.id === b.id &&
      a.name === b.name &&
      a.parent === b.parent &&
      a.transform === b.transform &&
      a.components === b.components &&
      a.disabled === b.disabled &&
      a.editor === b.editor &&
      a.prefab === b.prefab &&
      a.extra === b.extra)
  );
}
