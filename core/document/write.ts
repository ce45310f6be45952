import { checkLimit, LIMITS } from '../base/limits';
import { compareUtf8, concatBytes, decodeText, sizeOf } from '../json/text';
import type { Written } from '../json/writer';
import { EntityWriter } from './entity-writer';
import { FORMAT_VERSION } from './kind';
import { checkCounts } from './read';
import type { EntityDocument, SceneDocument } from './types';

/** Larger text is made twice, first to learn its size, so that it is never in memory twice. */
const JOINED_BYTES = 32_000_000;

/** The text of a run of entities, in id order, each preceded by a comma. It ends with the one that fills the writer. */
interface Page extends Written {
  readonly entities: readonly EntityDocument[];
}

/** A page between two writes. */
interface KeptPage extends Omit<Page, 'pieces'> {
  readonly pieces: Iterable<Uint8Array>;
}

/** The canonical text of a document. */
export function writeDocument(document: SceneDocument): string {
  return decodeText(concatBytes(new DocumentWriter().write(document)));
}

/** The canonical bytes a piece at a time, none of which is kept. No limit is checked. */
export function* canonicalPieces(document: SceneDocument): Generator<Uint8Array> {
  for (const { pieces } of streamed(document)) yield* pieces;
}

/** The canonical bytes in one buffer, with little memory beside it. */
export function canonicalBytes(document: SceneDocument): Uint8Array {
  const totals = new Totals();
  let kept: Uint8Array[] | undefined = [];
  for (const written of streamed(document)) {
    totals.add(written);
    if (totals.bytes > JOINED_BYTES) kept = undefined;
    kept?.push(...written.pieces);
  }
  const mayPass = totals.check(document);
  const bytes = concatBytes(kept ?? canonicalPieces(document), totals.bytes);
  if (mayPass) checkCounts(bytes);
  return bytes;
}

function streamed(document: SceneDocument): Generator<Written> {
  const entities = document.entities.toSorted((a, b) => compareUtf8(a.id, b.id));
  return framed(document, pagesOf(entities, 0, entities.length, new EntityWriter()));
}

function* pagesOf(
  entities: readonly EntityDocument[],
  from: number,
  to: number,
  out: EntityWriter,
): Generator<Page> {
  for (let start = from, end; start < to; start = end) {
    end = out.fill(entities, start, to);
    yield { ...out.takePieces(), entities: entities.slice(start, end) };
  }
}

/** The pages, between the document's own lines. */
function* framed(
  { kind, metadata, entities, extra }: SceneDocument,
  pages: Iterable<Page>,
): Generator<Written> {
  const out = new EntityWriter();
  out.ascii(`{\n  "format_version": ${FORMAT_VERSION[kind]},\n  "metadata": {`);
  out.member('name', metadata.name, 2);
  out.map('editor', metadata.editor, 2);
  if (metadata.extra) out.members(metadata.extra, 2);
  out.close(1);
  out.ascii(',\n  "entities": [');
  yield out.takePieces();

  let isFirst = true;
  for (const page of pages) {
    yield isFirst ? { ...page, pieces: page.pieces.with(0, page.pieces[0].subarray(1)) } : page;
    isFirst = false;
  }

  out.ascii(entities.length > 0 ? '\n  ]' : ']');
  if (extra) out.members(extra, 1);
  out.ascii('\n}\n');
  yield out.takePieces();
}

/** A file that could not be opened again must not replace one that can. */
class Totals {
  bytes = 0;
  // The top object and its three members, which are written as plain text.
  private values = 4;
  private parts = 13;

  add({ pieces, values, parts }: Written): void {
    this.bytes += sizeOf(pieces);
    this.values += values;
    this.parts += parts;
  }

  /** Throws past a limit. Answers whether the text may pass one of those that only reading it can tell. */
  check({ entities }: SceneDocument): boolean {
    checkLimit('fileBytes', this.bytes);
    checkLimit('entities', entities.length);
    return this.values > LIMITS.jsonValues || this.parts > LIMITS.jsonParts;
  }
}

/** Writes one document again and again, formatting only the pages in which an entity changed. */
export class DocumentWriter {
  private pages: readonly KeptPage[] = [];
  /** Indices into the last list of entities, in id order. */
  private order: number[] = [];

  /** The canonical bytes, in pieces. They are kept for the next call, so they must not be changed. */
  write(document: SceneDocument): Uint8Array[] {
    const pages = (this.pages = this.paginate(this.sorted(document.entities)));
    const totals = new Totals();
    const content = [...framed(document, pages)].flatMap((written) => {
      totals.add(written);
      return written.pieces;
    });
    if (totals.check(document)) checkCounts(concatBytes(content));
    return content;
  }

  /** @internal Those that it last wrote, in their order there. */
  get entities(): EntityDocument[] {
    return new Array<EntityDocument>().concat(...this.pages.map(({ entities }) => entities));
  }

  /** @internal Puts the text that it has written into a form that takes less memory. */
  pack(pack: (pieces: Uint8Array[]) => Iterable<Uint8Array>): void {
    this.pages = this.pages.map((page) => ({ ...page, pieces: pack([...page.pieces]) }));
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

  private paginate(entities: readonly EntityDocument[]): Page[] {
    const out = new EntityWriter();
    const pages: Page[] = [];
    let written = 0;
    const writeUpTo = (end: number): number => pages.push(...pagesOf(entities, written, end, out));

    let next = 0;
    for (const page of this.pages) {
      const firstId = page.entities[0].id;
      while (next < entities.length && compareUtf8(entities[next].id, firstId) < 0) next++;
      if (!page.entities.every((entity, index) => sameEntity(entity, entities[next + index]))) continue;
      writeUpTo(next);
      pages.push({ ...page, pieces: [...page.pieces] });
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
