/**
 * A built entity is a builder's output with hand work on top, and the two merge apart. Hand work merges by key and
 * field, and every version is given the result. Output is not mixed, since that would be something no run ever
 * made: where both sides rebuilt, every version is given ours, and the target is out of date. What is left for the
 * merge by field is what only one side did, and the entities that one side deleted or detached.
 */
import { transformToJson } from '../fields';
import { isBelow } from '../build/keys';
import {
  marksOf,
  noStamp,
  readState,
  withoutMarks,
  writeState,
  type BuildMarks,
  type BuildState,
} from '../build/state';
import type { EntityDocument } from '../document';
import { getPath, jsonEqual, withKey } from '../json/value';
import { composeTransforms, IDENTITY, keepPose } from '../math';
import type { Conflicts } from './conflicts';
import {
  isOwnField,
  mergeWork,
  moveWork,
  newWork,
  readWork,
  savedEdits,
  withWork,
  type HandEdit,
  type HandWork,
} from './hand-work';
import { foldAncestry, holderOf, type EntityMap } from './hierarchy';
import { sameEntity } from './tree';
import { mapVersions, otherSide, SIDES, type Side, type Version, type Versions } from './types';
import { ValueMerge } from './values';

type Built = EntityDocument | undefined;

/** Gives every version the same state and hand work for each builder that both sides touched. */
export function settleBuilds(versions: Versions<EntityMap>, conflicts: Conflicts): Versions<EntityMap> {
  const outermost = mapVersions(versions, (entities) => {
    const above = foldAncestry<string | undefined>(
      ({ editor }) => entities.get(marksOf(editor)?.owner ?? ''),
      ({ editor }, outer) => outer ?? marksOf(editor)?.owner,
    );
    return (entity: Built) => entity && marksOf(entity.editor) && above(entity);
  });
  const touched = (from: Version, to: Version): Set<string | undefined> => {
    const targets = new Set<string | undefined>();
    for (const [here, there] of [
      [from, to],
      [to, from],
    ]) {
      for (const entity of versions[here].values()) {
        const other = versions[there].get(entity.id);
        if (!jsonEqual(entity.editor.build, other?.editor.build)) targets.add(entity.id);
        const target = outermost[here](entity) ?? outermost[here](holderOf(versions[here], entity.parent));
        if (target !== undefined && !targets.has(target) && !sameEntity(entity, other)) targets.add(target);
      }
    }
    return targets;
  };
  const isShared = (id: string | undefined): id is string =>
    id !== undefined &&
    SIDES.every((side) => versions[side].has(id)) &&
    (versions.base.has(id) || !conflicts.hasBase);
  let targets = [...touched('ours', 'theirs')].filter(isShared);
  for (const side of targets.length > 0 ? SIDES : []) {
    const changed = touched('base', side);
    targets = targets.filter((id) => changed.has(id));
  }
  if (targets.length === 0) return versions;

  const output = mapVersions(versions, (entities, version) =>
    [...entities.values()].filter((entity) => targets.includes(outermost[version](entity)!)),
  );
  return new BuildMerge(versions, output, targets, conflicts).run();
}

/** A built entity that stays, against the other side's deletion, must not go at the next run. */
export function restoreKept(merged: Map<string, EntityDocument>, versions: Versions<EntityMap>): void {
  for (const { editor } of merged.values()) {
    const { owner = '', key = '' } = marksOf(editor) ?? {};
    const target = merged.get(owner);
    const isSuppressed = (entities: EntityMap): boolean =>
      getPath(entities.get(owner)?.editor, ['build', 'suppressed', key]) !== undefined;
    if (!target || !isSuppressed(merged) || SIDES.every((side) => isSuppressed(versions[side]))) continue;
    const state = readState(target.editor);
    state.suppressed.delete(key);
    state.departed.delete(key);
    if (
      Object.values(versions).some(
        (entities) => entities.has(owner) && readState(entities.get(owner)!.editor).hash !== state.hash,
      )
    )
      state.hash = undefined;
    merged.set(owner, withState(target, state));
  }
}

function storeWork({ pins, notes }: BuildState, key: string, work: HandWork): void {
  pins.set(key, new Map(Array.from(savedEdits(work, 'pinned'), ([field, { value }]) => [field, { value }])));
  notes.set(key, savedEdits(work, 'listed'));
}

function withState(target: EntityDocument, state: BuildState): EntityDocument {
  return { ...target, editor: withKey(target.editor, 'build', writeState(state)) };
}

/** One target, nested or not, in the three versions. */
interface Build {
  readonly id: string;
  /** For a nested target: the build that makes it, and its key there. */
  readonly outer?: { readonly build: Build; readonly key: string };
  readonly states: Versions<BuildState>;
  readonly output: Versions<Map<string, EntityDocument>>;
  readonly rebuilt: readonly Side[];
  readonly merged: BuildState;
}

class BuildMerge {
  /** Outer ones first. */
  private readonly builds = new Map<string, Build>();
  private readonly marks = new Map<string, BuildMarks>();
  private readonly result: Versions<Map<string, EntityDocument>>;
  /** The built entities that no version keeps. */
  private readonly gone = new Set<string>();

  constructor(
    private readonly versions: Versions<EntityMap>,
    output: Versions<readonly EntityDocument[]>,
    targets: readonly string[],
    private readonly conflicts: Conflicts,
  ) {
    this.result = mapVersions(versions, (entities) => new Map(entities));
    for (const { id, editor } of Object.values(output).flat()) this.marks.set(id, marksOf(editor)!);
    for (const id of targets) this.build(id);
    mapVersions(output, (entities, version) => {
      for (const entity of entities) {
        const { owner, key } = marksOf(entity.editor)!;
        this.build(owner).output[version].set(key, entity);
        if (entity.editor.build !== undefined) this.build(entity.id);
      }
    });
  }

  run(): Versions<EntityMap> {
    for (const build of this.builds.values()) {
      const keyed = [
        ...Object.values(build.output),
        ...Object.values(build.states).flatMap(({ pins, notes }) => [pins, notes]),
      ];
      for (const key of new Set(keyed.flatMap((byKey) => [...byKey.keys()]))) this.settle(build, key);
    }
    mapVersions(this.result, (entities, version) => {
      const places = new Map([...this.versions[version], ...entities]);
      for (const entity of entities.values()) entities.set(entity.id, this.rehome(entity, places, version));
    });
    for (const { id, outer, merged } of [...this.builds.values()].reverse()) {
      const holders = Object.values(this.result).filter((entities) => entities.has(id));
      for (const entities of holders) entities.set(id, withState(entities.get(id)!, merged));
      const waiting = holders.length === 0 && writeState({ ...merged, ...noStamp() });
      if (waiting) outer?.build.merged.nested.set(outer.key, waiting);
    }
    return this.result;
  }

  private build(id: string): Build {
    const known = this.builds.get(id);
    if (known) return known;
    const marks = this.marks.get(id);
    const outer = marks && { build: this.build(marks.owner), key: marks.key };
    // A nested target that a run took away left its state with the outer one.
    const saved = mapVersions(this.versions, (entities, version) =>
      entities.has(id)
        ? (entities.get(id)!.editor.build ?? null)
        : outer?.build.states[version].nested.get(outer.key),
    );
    const states = mapVersions(saved, (build = saved.base ?? null) => readState({ build }));
    const stamp = ({ hash, prefabs, reads }: BuildState): string =>
      JSON.stringify([hash, ...prefabs, ...reads]);
    const rebuilt = SIDES.filter(
      (side) =>
        outer?.build.rebuilt.length === 2 ||
        stamp(states[side]) !== stamp(states[this.conflicts.hasBase ? 'base' : otherSide(side)]),
    );

    const live = new Set([...this.marks.values()].flatMap(({ owner, key }) => (owner === id ? [key] : [])));
    const { pins, notes } = readState({});
    const rest = mapVersions(states, (state) => {
      const nested = new Map([...state.nested].filter(([key]) => !live.has(key)));
      return writeState({ ...state, ...noStamp(), pins, notes, nested });
    });
    const merged = readState({
      build: new ValueMerge(this.conflicts, id).merge(rest, ['editor', 'build']) ?? null,
    });
    const { hash, prefabs, reads } = states[rebuilt[0] ?? (this.versions.ours.has(id) ? 'ours' : 'theirs')];
    const isCurrent = rebuilt.every(
      (side) =>
        states[side].hash === hash && [...states[side].suppressed].every((key) => merged.suppressed.has(key)),
    );
    Object.assign(merged, { hash: isCurrent ? hash : undefined, prefabs, reads });
    const build = { id, outer, states, rebuilt, merged, output: mapVersions(states, () => new Map()) };
    this.builds.set(id, build);
    return build;
  }

  /** Whether a version's author deleted or detached this key, or something that it lies under. */
  private isCut({ id, outer, states }: Build, key: string, version: Version): boolean {
    const { suppressed } = states[version];
    if (suppressed.has(key) || [...suppressed].some((above) => isBelow(key, above))) return true;
    return !!outer && !this.versions[version].has(id) && this.isCut(outer.build, outer.key, version);
  }

  private settle(build: Build, key: string): void {
    const { versions, result, conflicts } = this;
    const entities = mapVersions(build.output, (output) => output.get(key));
    const works = mapVersions(build.states, (state, version) => readWork(state, key, entities[version]));
    const { base, ours, theirs } = entities;
    const id = (ours ?? theirs ?? base)?.id ?? '';
    const takers = SIDES.filter(
      (side) => !entities[side] && (versions[side].has(id) || this.isCut(build, key, side)),
    );
    if (takers.length === 1) {
      const [taker] = takers;
      if (versions[taker].has(id) || ((ours ?? theirs) && (base || !conflicts.hasBase)))
        return storeWork(build.merged, key, this.settleTaken(build, taker, entities, works));
    }

    const isReplaced = build.rebuilt.length === 2;
    const isWanted = takers.length === 0 || this.isCut(build, key, 'base');
    const stays = isWanted && (isReplaced ? ours : base ? ours && theirs : (ours ?? theirs));
    const place = stays
      ? { entity: id, path: ['editor', 'buildNote'] }
      : { entity: build.id, path: ['editor', 'build', 'notes', key] };
    const merged = mergeWork(works, conflicts, place);
    const added = newWork(works.ours, merged);
    const canShow = (field: string): boolean =>
      !!stays && (!isReplaced || !added.has(field) || isOwnField(stays, field));
    const work = moveWork(merged, (field, { kept }) => (canShow(field) ? kept : 'listed'));
    storeWork(build.merged, key, work);
    // Only a run can take a pin back, or apply one inside a prefab.
    const pinned = (edits: HandWork): string[] =>
      [...edits].flatMap(([field, { kept }]) => (kept === 'pinned' ? [field] : []));
    const isUnpinned = SIDES.some((side) => {
      const shown = build.rebuilt.includes(side) ? works[side] : newWork(works.base, works[side]);
      return pinned(shown).some((field) => work.get(field)?.kept !== 'pinned');
    });
    const isDiscarded = (field: string): boolean =>
      works.base.has(field) && SIDES.some((side) => !works[side].has(field));
    const awaitsRun = (field: string): boolean =>
      !canShow(field) || (isDiscarded(field) && !!stays && !isOwnField(stays, field));
    if (stays && (isUnpinned || pinned(work).some(awaitsRun))) build.merged.hash = undefined;

    if (!stays && takers.length === 2) return;
    const common = stays && isReplaced ? withWork(stays, works.ours, work) : undefined;
    mapVersions(entities, (entity, version) => {
      if (entity) result[version].delete(entity.id);
      if (common) {
        const editor = withKey((entity ?? common).editor, 'buildNote', common.editor.buildNote);
        result[version].set(id, { ...common, editor });
      } else if (entity && stays) result[version].set(entity.id, withWork(entity, works[version], work));
      else if (entity) this.gone.add(entity.id);
    });
  }

  /**
   * One side deleted or detached an entity. The other side's runs have no say in it any more, but its hand edits
   * do: they are put on the entity, where the merge by field finds them. Answers with what the target keeps.
   */
  private settleTaken(
    build: Build,
    taker: Side,
    entities: Versions<Built>,
    works: Versions<HandWork>,
  ): HandWork {
    const other = otherSide(taker);
    const [base, theirs] = [entities.base, entities[other]];
    const added = newWork(works.base, works[other]);
    const { id } = (theirs ?? base)!;
    const detached = this.versions[taker].get(id);
    const isFreed = !!detached || this.liesUnderDetached((theirs ?? base)!, taker, theirs ? other : 'base');
    // Only the other side's file has its new edits inside a prefab, and it lacks the old ones that its run listed.
    const listsOld = [...works.base].some(
      ([field, { kept }]) =>
        kept === 'pending' &&
        works[other].get(field)?.kept === 'listed' &&
        !!base &&
        !isOwnField(base, field),
    );
    const isAsBuilt = !base || !build.rebuilt.includes(other);
    const asSaved = theirs && (isAsBuilt || (theirs.prefab && added.size > 0 && !(isFreed && listsOld)));
    const edit = (start: EntityDocument, had: HandWork) => {
      const shown = moveWork(added, (field, { kept }) =>
        isOwnField(start, field) ? 'pending' : start === theirs ? kept : 'listed',
      );
      const work = new Map([...had, ...shown]);
      const { editor, ...content } = withWork(start, had, work);
      const noted = withKey((theirs ?? start).editor, 'buildNote', editor.buildNote);
      return { start, shown, work, edited: { ...content, editor: noted } };
    };
    const { start, shown, work, edited } = asSaved ? edit(theirs, works[other]) : edit(base!, works.base);
    if (!isFreed) {
      this.result[other].set(id, added.size === 0 && asSaved ? start : edited);
      return work;
    }
    const authored = (entity: EntityDocument): EntityDocument => ({
      ...entity,
      editor: withoutMarks(entity.editor),
    });
    // Where the other side's run put an instance, and what it called it, is no edit.
    const { name, disabled, transform } = asSaved && !isAsBuilt ? edit(base, works.base).edited : edited;
    const freed = authored({ ...edited, name, disabled, transform: transform ?? edited.transform });
    this.result[other].set(
      id,
      base || added.size > 0 || !this.conflicts.hasBase ? freed : (detached ?? freed),
    );
    if (base) this.result.base.set(base.id, authored(base));
    const isLeftOver = ([field, { kept }]: [string, { kept: string }]): boolean =>
      !isOwnField(start, field) && (kept === 'listed' || !asSaved);
    const leftOver = [...shown]
      .filter(isLeftOver)
      .map(([field, edit]): [string, HandEdit] => [field, { ...edit, kept: 'listed' }]);
    // What waits for an entity that its prefab lacks did not go along, and stays unless the other side discarded it.
    const waiting = [...works[taker]].filter(([field]) => !works.base.has(field) || works[other].has(field));
    // The other side's edits may bring a deleted entity back, without those that its runs have listed.
    const unshown = detached || added.size === 0 ? [] : [...work].filter(([, { kept }]) => kept === 'listed');
    return new Map([...waiting, ...unshown, ...leftOver]);
  }

  /** Whether `taker` detached something above a built entity of `version`, so that no run can make it again. */
  private liesUnderDetached(entity: EntityDocument, taker: Side, version: Version): boolean {
    const entities = this.versions[version];
    const { owner } = marksOf(entity.editor)!;
    let above = holderOf(entities, entity.parent);
    for (let steps = entities.size; above && marksOf(above.editor)?.owner === owner && steps > 0; steps--) {
      const taken = this.versions[taker].get(above.id);
      if (taken) return !marksOf(taken.editor);
      above = holderOf(entities, above.parent);
    }
    return false;
  }

  /** An entity whose built parent goes moves up, keeps its place in the world, and waits to go back. */
  private rehome(entity: EntityDocument, entities: EntityMap, version: Version): EntityDocument {
    const first = holderOf(entities, entity.parent);
    if (!first || !this.gone.has(first.id)) return entity;
    let pose = entity.transform ?? IDENTITY;
    let holder: Built = first;
    for (let steps = entities.size; holder && this.gone.has(holder.id) && steps > 0; steps--) {
      pose = composeTransforms(holder.transform ?? IDENTITY, pose);
      holder = holderOf(entities, holder.parent);
    }
    const transform = keepPose(IDENTITY, pose, entity.transform);
    const { owner, key } = this.marks.get(first.id)!;
    const { strays } = this.build(owner).merged;
    const waiting = strays.get(key) ?? {};
    if (holder && version !== 'base' && !Object.hasOwn(waiting, entity.id)) {
      const local = entity.transform ? transformToJson(entity.transform) : null;
      strays.set(
        key,
        withKey(waiting, entity.id, { under: holder.id, local, left: transformToJson(transform) }),
      );
    }
    return { ...entity, parent: holder?.id, transform };
  }
}
