// Where both sides rebuilt one builder, mixing their outputs would give something that no run ever made.
// Our output stays whole, takes both sides' hand edits, and is marked out of date.
import { applyEdits, parseField, readField, transformToJson } from '../build/fields';
import {
  editsAt,
  marksOf,
  readEdits,
  readState,
  writeEdits,
  writeState,
  type BuildState,
  type Edits,
} from '../build/state';
import type { EntityDocument } from '../document';
import { EMPTY_OBJECT, getPath, isJsonObject, jsonEqual, withKey, type JsonObject } from '../json/value';
import { composeTransforms, IDENTITY, keepPose } from '../math';
import type { Conflicts } from './conflicts';
import { foldAncestry, holderOf, type EntityMap } from './hierarchy';
import { mapVersions, SIDES, type Maybe, type Versions } from './types';
import { ValueMerge } from './values';

const hashOf = (entity: EntityDocument | undefined): Maybe => getPath(entity?.editor, ['build', 'hash']);
const identityOf = ({ editor }: EntityDocument): string => JSON.stringify(marksOf(editor));

/** Gives every version the same output and build state for each builder that both sides rebuilt. */
export function settleRebuilds(versions: Versions<EntityMap>, conflicts: Conflicts): Versions<EntityMap> {
  const targets = new Set<string>();
  for (const [id, ours] of versions.ours) {
    const theirs = versions.theirs.get(id);
    const before = versions.base.get(id);
    if (!theirs || (ours.editor.build === undefined && hashOf(before) === undefined)) continue;
    const rebuilt = conflicts.hasBase
      ? before && hashOf(ours) !== hashOf(before) && hashOf(theirs) !== hashOf(before)
      : hashOf(ours) !== hashOf(theirs);
    if (rebuilt) targets.add(id);
  }
  return targets.size === 0 ? versions : new RebuildMerge(versions, targets, conflicts).run();
}

class RebuildMerge {
  /** Each version's built entities, by owner and key. Those of nested builders are among them. */
  private readonly built: Versions<EntityMap>;
  private readonly states = new Map<string, BuildState>();
  private readonly output = new Map<string, EntityDocument>();

  constructor(
    private readonly versions: Versions<EntityMap>,
    private readonly targets: ReadonlySet<string>,
    private readonly conflicts: Conflicts,
  ) {
    this.built = mapVersions(versions, (entities) => {
      const isOutput = foldAncestry<boolean>(
        ({ editor }) => entities.get(marksOf(editor)?.owner ?? ''),
        ({ editor }, ownerIsOutput) => ownerIsOutput === true || targets.has(marksOf(editor)?.owner ?? ''),
      );
      return new Map([...entities.values()].filter(isOutput).map((entity) => [identityOf(entity), entity]));
    });
  }

  run(): Versions<EntityMap> {
    const { ours, theirs } = this.versions;
    const isDeleted = foldAncestry<boolean>(
      (entity) => holderOf(ours, entity.parent),
      (entity, parentIsDeleted) => {
        if (!this.built.ours.has(identityOf(entity))) return false;
        return !theirs.has(entity.id) && (parentIsDeleted === true || this.isSuppressed(entity));
      },
    );
    for (const [identity, entity] of this.built.ours) {
      if (!isDeleted(entity) && !this.isSuppressed(entity))
        this.output.set(entity.id, this.withHandEdits(identity));
    }
    for (const side of SIDES) {
      for (const [identity, entity] of this.built[side]) if (!this.keptAs(identity)) this.retire(entity);
    }

    const settled = mapVersions(this.versions, (entities, version) =>
      this.replaceOutput(entities, this.built[version]),
    );
    for (const [owner, state] of this.states) {
      const retired =
        this.output.has(owner) || this.targets.has(owner)
          ? undefined
          : (ours.get(owner) ?? theirs.get(owner));
      const marks = retired && marksOf(retired.editor);
      const kept = marks && writeState({ ...state, hash: undefined, prefabs: new Map() });
      if (marks && kept) this.stateOf(marks.owner).nested.set(marks.key, kept);
    }
    for (const [owner, state] of this.states) {
      mapVersions(settled, (entities) => {
        const target = entities.get(owner);
        if (target)
          entities.set(owner, { ...target, editor: withKey(target.editor, 'build', writeState(state)) });
      });
    }
    return settled;
  }

  private keptAs(identity: string): EntityDocument | undefined {
    return this.output.get(this.built.ours.get(identity)?.id ?? '');
  }

  /** Both sides' pins, notes and suppressed keys. Without its hash, the target shows as out of date. */
  private stateOf(owner: string): BuildState {
    let state = this.states.get(owner);
    if (state) return state;
    const targets = mapVersions(this.versions, (entities) => entities.get(owner));
    const authored = mapVersions(targets, (target) =>
      writeState({
        ...readState((target ?? targets.base)?.editor ?? {}),
        hash: undefined,
        prefabs: new Map(),
      }),
    );
    const build = new ValueMerge(this.conflicts, owner).merge(authored, ['editor', 'build']) ?? null;
    const { hash, prefabs } = readState(targets.ours?.editor ?? {});
    state = { ...readState({ build }), prefabs, hash: hash === hashOf(targets.theirs) ? hash : undefined };
    this.states.set(owner, state);
    return state;
  }

  private isSuppressed({ editor }: EntityDocument): boolean {
    const { owner, key } = marksOf(editor)!;
    return this.stateOf(owner).suppressed.has(key);
  }

  /** Our entity, with the pins and the hand edits that only they made. */
  private withHandEdits(identity: string): EntityDocument {
    const entities = mapVersions(this.built, (built) => built.get(identity));
    const ours = entities.ours!;
    const { owner, key } = marksOf(ours.editor)!;
    const state = this.stateOf(owner);
    if (ours.editor.build !== undefined) this.stateOf(ours.id);
    if (!entities.theirs) return ours;

    const editors = mapVersions(entities, (entity) =>
      withKey(entity?.editor ?? EMPTY_OBJECT, 'build', undefined),
    );
    const editor = new ValueMerge(this.conflicts, ours.id).merge(editors, ['editor']) as JsonObject;
    const ourPins = getPath(this.versions.ours.get(owner)?.editor, ['build', 'pins', key]);
    const ourNote = readEdits(ours.editor.buildNote);
    const pins = [...(state.pins.get(key) ?? [])].filter(
      ([field, { value }]) => !ourNote.has(field) && !jsonEqual(value, getPath(ourPins, [field, 'value'])),
    );
    const pinned = applyOwnFields(ours, new Map(pins));

    const note = readEdits(editor.buildNote);
    for (const [field, edit] of note) {
      if (ourNote.has(field)) note.set(field, { value: edit.value, built: ourNote.get(field)!.built });
      else if (isOwnField(ours, field))
        note.set(field, { value: edit.value, built: readField(pinned, parseField(field).path) });
      else {
        editsAt(state.notes, key).set(field, edit);
        note.delete(field);
      }
    }
    const takenBack = [...ourNote].map(([field, { built }]) => [field, { value: built }] as const);
    return {
      ...applyOwnFields(pinned, new Map([...takenBack, ...note])),
      editor: withKey(editor, 'buildNote', writeEdits(note)),
    };
  }

  /** The hand edits of an entity that does not stay wait on its target, as they do after a run. */
  private retire({ id, editor }: EntityDocument): void {
    const { owner, key } = marksOf(editor)!;
    if (editor.build !== undefined) this.stateOf(id);
    for (const [field, edit] of readEdits(editor.buildNote))
      editsAt(this.stateOf(owner).notes, key).set(field, edit);
  }

  private replaceOutput(entities: EntityMap, built: EntityMap): Map<string, EntityDocument> {
    const replaced = new Map(entities);
    const isBuilt = (entity: EntityDocument): boolean => built.get(identityOf(entity)) === entity;
    const isDetached = (id: string): boolean =>
      SIDES.some((side) => this.versions[side].has(id) && !marksOf(this.versions[side].get(id)!.editor));
    for (const entity of entities.values()) {
      if (isBuilt(entity)) replaced.delete(entity.id);
      else {
        const stays = (holder: EntityDocument): boolean =>
          !isBuilt(holder) || this.output.has(holder.id) || isDetached(holder.id);
        replaced.set(entity.id, this.rehome(entity, entities, stays));
      }
    }
    for (const [id, entity] of this.output) replaced.set(id, entity);
    return replaced;
  }

  /** An authored entity whose built parent goes moves up, keeps its place in the world, and waits to go back. */
  private rehome(
    entity: EntityDocument,
    entities: EntityMap,
    stays: (holder: EntityDocument) => boolean,
  ): EntityDocument {
    const first = holderOf(entities, entity.parent);
    if (!first || stays(first)) return entity;
    let pose = entity.transform ?? IDENTITY;
    let holder: EntityDocument | undefined = first;
    for (let steps = entities.size; holder && !stays(holder) && steps > 0; steps--) {
      pose = composeTransforms(holder.transform ?? IDENTITY, pose);
      holder = holderOf(entities, holder.parent);
    }
    const transform = keepPose(IDENTITY, pose, entity.transform);
    const { owner, key } = marksOf(first.editor)!;
    const { strays } = this.stateOf(owner);
    const waiting = strays.get(key) ?? {};
    if (holder && entities !== this.versions.base && !isJsonObject(getPath(waiting, [entity.id]))) {
      const local = entity.transform ? transformToJson(entity.transform) : null;
      strays.set(
        key,
        withKey(waiting, entity.id, { under: holder.id, local, left: transformToJson(transform) }),
      );
    }
    return { ...entity, parent: holder?.id, transform };
  }
}

/** An instance's components and inner entities lie in its prefab, which a merge does not read. */
function isOwnField({ prefab }: EntityDocument, field: string): boolean {
  const { inner, path } = parseField(field);
  return inner === undefined && (!prefab || path[0] !== 'components');
}

function applyOwnFields(entity: EntityDocument, edits: Edits): EntityDocument {
  return applyEdits(entity, new Map([...edits].filter(([field]) => isOwnField(entity, field))));
}
