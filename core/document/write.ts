import type { Earlier, Flow } from '../base/flow';
import { checkLimit, LIMITS } from '../base/limits';
import { compareUtf8, concatBytes, decodeText } from '../json/text';
import type { Totals } from '../json/writer';
import { EntityWriter } from './entity-writer';
import { FORMAT_VERSION } from './kind';
import { pourPages, type Page } from './pages';
import { checkCounts } from './read';
import type { SceneDocument } from './types';

/** Larger text is made twice, first to learn its size, so that it is never in memory twice. */
const JOINED_BYTES = 32_000_000;
/** The top object and its three members, which are written as plain text. */
const FRAME = { values: 4, parts: 13 };

/** The canonical text of a document. */
export function writeDocument(document: SceneDocument): string {
  return decodeText(concatBytes(new DocumentWriter().write(document)));
}

/** The canonical bytes a piece at a time, none of which is kept. No limit is checked. */
export function canonicalPieces(document: SceneDocument): Generator<Uint8Array> {
  return piecesOf(new DocumentWriter().text(document).document, new EntityWriter());
}

/** The canonical bytes in one buffer, with little memory beside it. */
export function canonicalBytes(unsorted: SceneDocument): Uint8Array {
  const { document } = new DocumentWriter().text(unsorted);
  let size = 0;
  let kept: Uint8Array[] | undefined = [];
  const totals = pourOnce(document, (piece) => {
    if ((size += piece.length) > JOINED_BYTES) kept = undefined;
    kept?.push(piece.slice());
  });
  const mayPass = checkTotals(document, totals);
  const bytes = kept ? concatBytes(kept) : joined(document, size);
  if (mayPass) checkCounts(bytes);
  return bytes;
}

/** Writes one document again and again, keeping its order from one time to the next. */
export class DocumentWriter {
  /** Indices into the last list of entities, in id order. */
  private order: number[] = [];

  /** The canonical bytes, in pieces. */
  write(document: SceneDocument): Uint8Array[] {
    return [...this.text(document)];
  }

  /** @internal Starts from the last order, which after an edit is right or nearly so and sorts in one pass. */
  text(document: SceneDocument): DocumentText {
    const { entities } = document;
    const count = entities.length;
    const order = this.order.length > count ? this.order.filter((index) => index < count) : this.order;
    for (let index = order.length; index < count; index++) order.push(index);
    const ids = entities.map(({ id }) => id);
    this.order = order.sort((a, b) => compareUtf8(ids[a], ids[b]));
    return new DocumentText({ ...document, entities: order.map((index) => entities[index]) });
  }
}

/** The canonical bytes of a document whose entities are in id order. If they pass a limit, they end in a throw. */
export class DocumentText implements Flow {
  private isChecked = false;
  /** As it was last poured. */
  private pages: readonly Page[] = [];

  constructor(readonly document: SceneDocument) {}

  *[Symbol.iterator](): Iterator<Uint8Array> {
    const out = new EntityWriter();
    yield* piecesOf(this.document, out);
    this.check(out.totals);
  }

  pour(take: (piece: Uint8Array) => void, earlier?: Earlier): void {
    const out = new EntityWriter(take);
    const old = earlier?.flow instanceof DocumentText ? earlier.flow.pages : [];
    begin(this.document, out);
    this.pages = pourPages(this.document.entities, out, old, earlier?.read);
    end(this.document, out);
    out.takePieces();
    this.check(out.totals);
  }

  private check(totals: Totals): void {
    if (!this.isChecked && checkTotals(this.document, totals))
      checkCounts(joined(this.document, totals.bytes));
    this.isChecked = true;
  }
}

function* piecesOf(document: SceneDocument, out: EntityWriter): Generator<Uint8Array> {
  const { entities } = document;
  begin(document, out);
  for (let next = 0; (next = out.fill(entities, next)) < entities.length;) yield* out.takePieces();
  end(document, out);
  yield* out.takePieces();
}

function begin({ kind, metadata }: SceneDocument, out: EntityWriter): void {
  out.ascii(`{\n  "format_version": ${FORMAT_VERSION[kind]},\n  "metadata": {`);
  out.member('name', metadata.name, 2);
  out.map('editor', metadata.editor, 2);
  if (metadata.extra) out.members(metadata.extra, 2);
  out.close(1);
  out.ascii(',\n  "entities": [');
}

function end({ entities, extra }: SceneDocument, out: EntityWriter): void {
  out.ascii(entities.length > 0 ? '\n  ]' : ']');
  if (extra) out.members(extra, 1);
  out.ascii('\n}\n');
}

/** Nothing is checked or remembered. */
function pourOnce(document: SceneDocument, take: (piece: Uint8Array) => void): Totals {
  const out = new EntityWriter(take);
  // A writer that lends its pieces has none to yield.
  piecesOf(document, out).next();
  return out.totals;
}

function joined(document: SceneDocument, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let offset = 0;
  pourOnce(document, (piece) => {
    bytes.set(piece, offset);
    offset += piece.length;
  });
  return bytes;
}

/**
 * A file that could not be opened again must not replace one that can, so this throws past a limit. It answers whether
 * the text may pass one of those that only reading it can tell.
 */
function checkTotals({ entities }: SceneDocument, { bytes, values, parts }: Totals): boolean {
  checkLimit('fileBytes', bytes);
  checkLimit('entities', entities.length);
  return FRAME.values + values > LIMITS.jsonValues || FRAME.parts + parts > LIMITS.jsonParts;
}
