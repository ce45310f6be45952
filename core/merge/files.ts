import type { Problem } from '../base/problem';
import { writeDocument } from '../document';
import { describeConflict } from './conflicts';
import { writeMarkers } from './markers';
import { mergeDocuments } from './merge';
import { SIDES, type MergeSides } from './types';

/** What a git merge driver writes: the merged document, with markers round the conflicts if there are any. */
export function mergeToText(sides: MergeSides, file?: string): { text: string; problems: Problem[] } {
  const ours = mergeDocuments(sides, () => 'ours');
  if (ours.conflicts.length === 0) return { text: writeDocument(ours.document), problems: [] };

  const theirs = mergeDocuments(sides, () => 'theirs');
  const base = mergeDocuments(sides, () => 'base');
  const marked = { base: base.document, ours: ours.document, theirs: theirs.document };
  // The editor merges the marked versions again. If this base would let a side win unasked, it gets none.
  const offersBoth = SIDES.every(
    (side) => writeDocument(mergeDocuments(marked, () => side).document) === writeDocument(marked[side]),
  );
  const { text, lines } = writeMarkers(offersBoth ? marked : { ...marked, base: undefined });
  const conflicts = new Map(
    [...ours.conflicts, ...theirs.conflicts].map((conflict) => [conflict.id, conflict]),
  );
  const [firstLine = 1] = lines.values();
  const problems = Array.from(conflicts.values(), (conflict): Problem => {
    const { entity } = conflict;
    const place = { file, entity, line: lines.get(entity ?? '') ?? firstLine, column: 1 };
    return { severity: 'error', code: 'conflict', message: describeConflict(conflict), ...place };
  });
  return { text, problems };
}
