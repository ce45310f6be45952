import type { Problem } from '../base/problem';
import { BUILT_IN_COMPONENTS, listReferences } from '../components';
import { writeDocument, type SceneDocument } from '../document';
import { quote } from '../document/fault';
import { describeConflict } from './conflicts';
import { MARKER_SIZE, writeMarkers } from './markers';
import { mergeDocuments } from './merge';
import { SIDES, type MergeSides } from './types';

/** What a git merge driver writes: the merged document, with markers round the conflicts if there are any. */
export function mergeToText(
  sides: MergeSides,
  file?: string,
  markerSize = MARKER_SIZE,
): { text: string; problems: Problem[] } {
  const ours = mergeDocuments(sides, () => 'ours');
  if (ours.conflicts.length === 0)
    return { text: writeDocument(ours.document), problems: lostTargets(sides, ours.document, file) };

  const theirs = mergeDocuments(sides, () => 'theirs');
  const base = mergeDocuments(sides, () => 'base');
  const marked = { base: base.document, ours: ours.document, theirs: theirs.document };
  // The editor merges the marked versions again. If this base would let a side win unasked, it gets none.
  const offersBoth = SIDES.every(
    (side) => writeDocument(mergeDocuments(marked, () => side).document) === writeDocument(marked[side]),
  );
  const { text, lines } = writeMarkers(offersBoth ? marked : { ...marked, base: undefined }, markerSize);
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

/** Warns where one side deleted an entity that the other side began to refer to. Both changes stand. */
function lostTargets(sides: MergeSides, merged: SceneDocument, file: string | undefined): Problem[] {
  const kept = new Set(merged.entities.map(({ id }) => id));
  const deleted = new Set(sides.base?.entities.flatMap(({ id }) => (kept.has(id) ? [] : [id])));
  if (deleted.size === 0) return [];
  const referencesIn = ({ entities }: SceneDocument): Map<string, string> =>
    new Map(
      entities.flatMap(({ id, components }) =>
        listReferences(BUILT_IN_COMPONENTS, components)
          .filter(({ kind, value }) => kind === 'entity' && deleted.has(value))
          .map(({ value }) => [`Entity ${quote(id)} refers to ${quote(value)}`, id] as const),
      ),
    );
  const earlier = referencesIn(sides.base!);
  return [...referencesIn(merged)]
    .filter(([fact]) => !earlier.has(fact))
    .map(([fact, entity]) => ({
      severity: 'warning',
      code: 'missing-entity',
      message: `${fact}, which the other side deleted.`,
      file,
      entity,
    }));
}
