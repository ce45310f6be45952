import { validateDocument, type EntityDocument, type SceneDocument } from '../document';
import { DocumentDecoder } from '../document/decode';
import { compareUtf8 } from '../json/text';
import type { JsonObject } from '../json/value';
import { settleRebuilds } from './builders';
import { Conflicts } from './conflicts';
import { mergeOneSided } from './deletions';
import { mergeEntity } from './entity';
import { mendHierarchy, type EntityMap } from './hierarchy';
import { alignTilemapChildren } from './tilemaps';
import { headerTree } from './tree';
import { mapVersions, SIDES, type Chooser, type MergeResult, type MergeSides, type Versions } from './types';
import { ValueMerge } from './values';

/** Merges two descendants of one document, by entity id and field. It runs no code and reads no other file. */
export function mergeDocuments(sides: MergeSides, choose: Chooser = () => 'ours'): MergeResult {
  const { ours, theirs } = sides;
  const conflicts = new Conflicts(sides.base !== undefined, choose);
  const documents = {
    base: sides.base ?? { kind: ours.kind, metadata: { editor: {} }, entities: [] },
    ours,
    theirs,
  };

  const header = new ValueMerge(conflicts).merge(mapVersions(documents, headerTree));
  const versions = settleRebuilds(alignTilemapChildren(mapVersions(documents, byId)), conflicts);
  const entities = mergeEntities(versions, conflicts);
  const document = { ...new DocumentDecoder().finish(header as JsonObject, ours.kind), entities };

  const [fault] = validateDocument(document);
  if (!fault) return { document, conflicts: conflicts.all };
  const chosen = conflicts.settle({
    path: [],
    cause: `would not be valid with both sides' changes. ${fault.message.slice(0, -1)}`,
    outcomes: mapVersions(documents, () => 'that whole file'),
  });
  return { document: documents[chosen], conflicts: conflicts.all };
}

/** In id order, so that the order of a file's entities never shows in a conflict. */
function byId({ entities }: SceneDocument): EntityMap {
  return new Map(entities.toSorted((a, b) => compareUtf8(a.id, b.id)).map((entity) => [entity.id, entity]));
}

function mergeEntities(versions: Versions<EntityMap>, conflicts: Conflicts): EntityDocument[] {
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
    const entity = theirs && mergeEntity(versions.base.get(id), ours, theirs, conflicts, newParents);
    if (entity) merged.set(id, entity);
  }
  for (const side of SIDES)
    for (const entity of mergeOneSided(versions, side, merged, conflicts)) merged.set(entity.id, entity);
  mendHierarchy(merged, versions, conflicts);
  return [...merged.values()];
}
