/** After a small edit, most of a document's text is copied from where it was last poured. */
import type { Earlier } from '../base/flow';
import { compareUtf8 } from '../json/text';
import type { Totals } from '../json/writer';
import type { EntityWriter } from './entity-writer';
import type { EntityDocument } from './types';

/** A run of entities, with what its text adds up to and where that begins. */
export interface Page extends Totals {
  readonly entities: readonly EntityDocument[];
  readonly offset: number;
}

/** Writes entities that are in id order, and formats only those that no `old` page holds as they are. */
export function pourPages(
  entities: readonly EntityDocument[],
  out: EntityWriter,
  old: readonly Page[],
  read?: Earlier['read'],
): Page[] {
  const pages: Page[] = [];
  let written = 0;
  const writeUpTo = (end: number): void => {
    while (written < end) {
      const [start, before] = [written, out.totals];
      written = out.fill(entities, start, end);
      out.takePieces();
      const { bytes, values, parts } = out.totals;
      pages.push({
        entities: entities.slice(start, written),
        offset: before.bytes,
        bytes: bytes - before.bytes,
        values: values - before.values,
        parts: parts - before.parts,
      });
    }
  };

  let next = 1;
  // The first entity is always formatted, since it alone follows no comma.
  for (const page of old.slice(1)) {
    while (next < entities.length && compareUtf8(entities[next].id, page.entities[0].id) < 0) next++;
    if (!page.entities.every((entity, index) => sameEntity(entity, entities[next + index]))) continue;
    writeUpTo(next);
    const piece = read?.(page.offset, page.bytes);
    if (!piece) continue;
    written = next + page.entities.length;
    pages.push({ ...page, entities: entities.slice(next, written), offset: out.totals.bytes });
    out.putPiece(piece, page);
    next = written;
  }
  writeUpTo(entities.length);
  return pages;
}

function sameEntity(a: EntityDocument, b: EntityDocument | undefined): boolean {
  return (
    b !== undefined &&
    a.id === b.id &&
    a.name === b.name &&
    a.parent === b.parent &&
    a.transform === b.transform &&
    a.components === b.components &&
    a.disabled === b.disabled &&
    a.editor === b.editor &&
    a.prefab === b.prefab &&
    a.extra === b.extra
  );
}
