/**
 * A three-way merge of scenes or prefabs, by entity id and field. What only makes sense whole (a builder's output,
 * an unpacked instance, a map's cells) is settled first and given to all three versions, so that the plain merge by
 * field finds them in agreement. Each conflict is put to a chooser, and any mix of answers gives a valid document.
 */
import { validateDocument, type EntityDocument, type SceneDocument } from '../document';
import { DocumentDecoder } from '../document/decode';
import { quote } from '../document/fault';
import { compareUtf8 } from '../json/text';
import type { JsonObject } from '../json/value';
import { restoreKept, settleBuilds } from './builds';
import { Conflicts } from './conflicts';
import { withSameCorners } from './corners';
import { mergeOneSided } from './deletions';
import { mergeEntity } from './entity';
import { mergeAtOrigins } from './grids';
import { mendHierarchy, type EntityMap } from './hierarchy';
import { withInnerTargets } from './inner-targets';
import { headerTree } from './tree';
import { mapVersions, SIDES, type Chooser, type MergeResult, type MergeSides, type Versions } from './types';
import { findClash, settleUnpacking } from './unpacking';
import { ValueMerge } from './values';

/** Merges two descendants of one document, by entity id and field. It runs no code. */
export function mergeDocuments(sides: MergeSides, choose: Chooser = () => 'ours'): MergeResult {
  const { ours, theirs } = sides;
  const conflicts = new Conflicts(sides.base !== undefined, choose);
  const documents = {
    base: sides.base ?? { kind: ours.kind, metadata: { editor: {} }, entities: [] },
    ours,
    theirs,
  };

  const header = new ValueMerge(conflicts).merge(mapVersions(documents, headerTree));
  const saved = withSameCorners(mapVersions(documents, inIdOrder), sides.prefabs);
  const merged = mergeAtOrigins(saved, (versions) =>
    mergeEntities(
      settleUnpacking(
        withInnerTargets(versions, (all) => settleBuilds(all, conflicts)),
        conflicts,
      ),
      conflicts,
      sides,
    ),
  );
  if (conflicts.all.length > 0) restoreKept(merged, saved);
  const entities = [...merged.values()];
  const document = { ...new DocumentDecoder().finish(header as JsonObject, ours.kind), entities };

  const clash = findClash(merged, saved);
  const fault = clash
    ? `Entity ${quote(clash)} may have the id of one inside an instance.`
    : validateDocument(document)[0]?.message;
  if (!fault) return { document, conflicts: conflicts.all };
  const chosen = conflicts.settle({
    path: [],
    cause: `would not be valid with both sides' changes. ${fault.slice(0, -1)}`,
    outcomes: mapVersions(documents, () => 'that whole file'),
  });
  return { document: documents[chosen], conflicts: conflicts.all };
}

/** So that the order of a file's entities never shows in a conflict. */
function inIdOrder({ entities }: SceneDocument): EntityMap {
  return new Map(entities.toSorted((a, b) => compareUtf8(a.id, b.id)).map((entity) => [entity.id, entity]));
}

function mergeEntities(
  versions: Versions<EntityMap>,
  conflicts: Conflicts,
  { prefabs }: MergeSides,
): Map<string, EntityDocument> {
  const newParents = mapVersions(versions, (entities) => {
    const parents = new Set<string>();
    for (const { id, parent } of entities.values()) {
      if (parent !== undefined && parent !== versions.base.get(id)?.parent) parents.add(parent);
    }
    return parents;
  });

  const merged = new Map<string, EntityDocument>();
  for (const [id, ours] of versions.ours) {
    const theirs = versions.theirs.get(id);
    const entity = theirs && mergeEntity(versions.base.get(id), ours, theirs, conflicts, newParents, prefabs);
    if (entity) merged.set(id, entity);
  }
  for (const side of SIDES)
    for (const entity of mergeOneSided(versions, side, merged, conflicts)) merged.set(entity.id, entity);
  mendHierarchy(merged, versions, conflicts);
  return merged;
}
