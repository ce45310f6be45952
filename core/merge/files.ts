import type { Problem } from '../base/problem';
import { BUILT_IN_COMPONENTS, listReferences } from '../components';
import { DocumentWriter, writeDocument, type EntityDocument, type SceneDocument } from '../document';
import { quote } from '../document/fault';
import { Abridger } from './abridger';
import { describeConflict } from './conflicts';
import { MARKER_SIZE, writeMarkers } from './markers';
import { mergeDocuments } from './merge';
import { byId, sameEntity } from './tree';
import { SIDES, type MergeResult, type MergeSides, type Versions } from './types';

export interface MergedFile {
  readonly content: readonly Uint8Array[];
  readonly problems: Problem[];
}

/**
 * What a git merge driver writes: the merged document, with markers round the conflicts if there are any. It reads
 * the sides itself, so that they are gone by the time that the text needs their memory.
 */
export function mergeToFile(
  readSides: () => MergeSides,
  file?: string,
  markerSize = MARKER_SIZE,
): MergedFile {
  const { ours, others, warnings } = resolve(readSides(), file);
  if (!others) return { content: new DocumentWriter().write(ours.document), problems: warnings };

  const { theirs, base } = others;
  const marked = { base: base.document, ours: ours.document, theirs: theirs.document };
  // The editor merges the marked versions again. If this base would let a side win unasked, it gets none.
  const offersBoth = [marked, asReadBack(marked)].every((versions) =>
    SIDES.every((side) => sameText(mergeDocuments(versions, () => side).document, marked[side])),
  );
  const { content, lines } = writeMarkers(offersBoth ? marked : { ...marked, base: undefined }, markerSize);
  const conflicts = new Map(
    [...ours.conflicts, ...theirs.conflicts].map((conflict) => [conflict.id, conflict]),
  );
  const [firstLine = 1] = lines.values();
  const problems = Array.from(conflicts.values(), (conflict): Problem => {
    const { entity } = conflict;
    const place = { file, entity, line: lines.get(entity ?? '') ?? firstLine, column: 1 };
    return { severity: 'error', code: 'conflict', message: describeConflict(conflict), ...place };
  });
  return { content, problems };
}

/** The merge with every conflict settled our way and, if there are any, the other two ways. */
function resolve(
  sides: MergeSides,
  file: string | undefined,
): { ours: MergeResult; others?: Record<'theirs' | 'base', MergeResult>; warnings: Problem[] } {
  const ours = mergeDocuments(sides, () => 'ours');
  if (ours.conflicts.length === 0) return { ours, warnings: lostTargets(sides, ours.document, file) };
  const others = { theirs: mergeDocuments(sides, () => 'theirs'), base: mergeDocuments(sides, () => 'base') };
  return { ours, others, warnings: [] };
}

/** An entity that the two sides agree on gets no markers, so its base is read back as they have it. */
function asReadBack({ base, ours, theirs }: Versions<SceneDocument>): Versions<SceneDocument> {
  const [own, other] = [ours, theirs].map(byId);
  const isAgreed = ({ id }: EntityDocument): boolean => sameEntity(own.get(id), other.get(id));
  const entities = [
    ...base.entities.filter((entity) => !isAgreed(entity)),
    ...ours.entities.filter(isAgreed),
  ];
  return { base: { ...base, entities }, ours, theirs };
}

function sameText(a: SceneDocument, b: SceneDocument): boolean {
  const { ours, theirs } = new Abridger().abridge({ base: a, ours: a, theirs: b });
  return writeDocument(ours) === writeDocument(theirs);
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
