import type { EntityDocument } from '../document/types';
import {
  cornerOf,
  diffCells,
  gridOf,
  nearlyEqual,
  withCellsOf,
  withValues,
  type ParentFrame,
} from '../fields';
import type { Transaction } from '../history';
import { EMPTY_OBJECT, getKey, isEmptyObject, jsonEqual, setKey, type JsonObject } from '../json/value';
import { collapseEntity, insertEntities, membersOf, PrefabLibrary, restateInPlace } from '../prefab';
import { buildsIn, listingReplaced } from '../prefab/builds';
import { withCorners } from '../prefab/corners';
import type { Entity, Handle, InstanceDocument, Prefab, World } from '../world';
import { applyEdits, holderOf, liveValue, stackEdits } from './fields';
import { asCells, liveAsCells } from './indexed-edits';
import { builtId, nestedKey } from './keys';
import { entityById, ownedUnder, rememberSource } from './ownership';
import { placedInstance, spelledLike } from './placement';
import { listNote, takePreview } from './preview';
import { NO_LIFECYCLES, type BuildRecord, type Inherited, type Lifecycles, type Placement } from './records';
import { isSettled, markSettled } from './settled';
import { readState, withoutMarks, writeState, type BuildState, type Edits } from './state';
import { removeBuilt, returnStrays } from './strays';
import { keepingWaitingPins, statingWaitingPins } from './waiting-pins';

export interface ReconcileOptions {
  /** The file that the build is written in, for `sourceOf`. */
  readonly source?: string;
  readonly prefabs?: PrefabLibrary;
  readonly lifecycles?: Lifecycles;
  /** Called for each placed prefab that has a builder in it. */
  readonly onPlaced?: (root: Handle) => void;
  /** Called before an instance becomes something else. */
  readonly onLeaving?: (root: Entity) => void;
  readonly inherited?: Inherited;
  /** The records never change, so one that has landed need not be compared with its entity again. */
  readonly remembers?: boolean;
}

/**
 * Makes the entities that `owner` has under `target` agree with `records`, by the fewest commands, and
 * answers with their ids by key. Everything that it goes by is in the scene; what it
 * remembers only lets it pass over an entity that is still as the same record left it.
 */
export function reconcile(
  tx: Transaction,
  records: readonly BuildRecord[],
  target: Handle,
  owner: string,
  {
    source,
    prefabs = new PrefabLibrary(),
    lifecycles = NO_LIFECYCLES,
    onPlaced,
    onLeaving,
    inherited,
    remembers,
  }: ReconcileOptions = {},
): Map<string, string> {
  const { world } = tx;
  const state = readState(world.get(target).editor);
  const { byKey: existing, doubles } = ownedUnder(world, target, owner);
  for (const handle of doubles) tx.setFields(handle, { editor: withoutMarks(world.get(handle).editor) });
  const indexedNotes = new Map<string, Edits>();
  for (const [key, handle] of existing) {
    const { id, editor } = world.get(handle);
    if (state.notes.size === 0 && editor.buildNote === undefined) continue;
    const listed = state.notes.get(key);
    const byCell = listed && liveAsCells(listed, world, world.get(handle));
    if (byCell) state.notes.set(key, byCell);
    if (byCell !== listed && editor.buildNote === undefined) indexedNotes.set(key, listed!);
    if (editor.buildNote !== undefined && id !== undefined) listNote(state, key, takePreview(tx, id));
  }

  const suppressed = new Set([...state.suppressed, ...(inherited?.suppressed ?? [])]);
  const { ids, matches } = match(world, records, existing, owner, suppressed);
  const idOf = referenceIds(records, ids, owner, state);
  let sources: Map<string, string | undefined> | undefined;
  const rootKeyOf = (key: string): string | undefined => {
    const placed = (sources ??= new Map(records.map((record) => [record.key, record.placement?.source]))).get(
      key,
    );
    return placed === undefined ? undefined : prefabs.get(placed).tree.root.key;
  };
  /** The maps as the build gave them, before any pin grew them. */
  const unpinned = new Map<string | undefined, JsonObject>();
  const withLifecycles: [Handle, string][] = [];
  const withBuilders: Handle[] = [];
  const lively = [...lifecycles.keys()];
  const isInert = (components: JsonObject): boolean => {
    for (const type of lively) if (Object.hasOwn(components, type)) return false;
    return !gridOf(components);
  };
  // Neighbours mostly share their components, before a run and after it.
  const keepsInert = lastAnswerOf((had: JsonObject, has: JsonObject) => jsonEqual(had, has) && isInert(has));
  for (const { given, id, handle } of matches) {
    const { key } = given;
    const was = handle === undefined ? undefined : world.get(handle);
    if (was?.instance && was.link!.source !== given.placement?.source) onLeaving?.(was);
    const current = was && world.get(was.handle);
    const above = given.parent === undefined ? target : world.require(ids.get(given.parent)!);
    const inside = given.parentInner && holderOf(world, world.get(above), given.parentInner);
    const parent = inside ? inside.handle : above;
    const saved = stackEdits(inherited?.pins.get(key), state.pins.get(key));
    const prefab = given.placement && prefabs.get(given.placement.source);
    const hasBuilders = !!prefab && buildsIn(prefab).byTarget.size > 0;
    const isPlain = !saved && !given.references && !hasBuilders && !gridOf(world.get(parent).components);
    if (isPlain && current?.parent === parent && current.id === id) {
      if (prefab && remembers && isSettled(current, given, prefab)) continue;
      const isAsBuilt =
        !prefab && !current.link && current.name === given.name && current.disabled === given.disabled;
      if (isAsBuilt && keepsInert(current.components, given.components)) {
        tx.setTransform(current.handle, given.transform, FORCED);
        continue;
      }
    }
    const editor = current?.editor ?? newEditor(owner, key, state);
    const record = withReferences(given, idOf, world.get(target).id ?? '', rootKeyOf);
    const { name, transform, components, disabled } = record;
    const plain: EntityDocument = {
      id,
      name,
      transform,
      components,
      disabled,
      editor,
      extra: current?.extra,
    };
    const pins =
      saved &&
      asCells(saved, (inner, isWhole) => {
        const shown = !isWhole && current && holderOf(world, current, inner)?.components;
        return (
          shown ||
          (record.placement ? memberComponents(prefabs.get(record.placement.source), inner) : components)
        );
      });
    const is = world.get(parent).components;
    const frame = { was: inside ? undefined : unpinned.get(record.parent), is };
    if (gridOf(components)) unpinned.set(key, components);
    let wanted: EntityDocument = record.placement
      ? placementOf(world, record, plain, prefabs, pins, current, parent, frame)
      : pins || frame.was || gridOf(frame.is)
        ? spelledAs(current, plain, applyEdits(plain, pins ?? NO_EDITS, undefined, frame), frame.is)
        : plain;
    if (prefab && pins && (!current || state.hash === undefined))
      wanted = statingWaitingPins(wanted as InstanceDocument, prefab, pins);
    if (hasBuilders && !current && wanted.prefab)
      wanted = withNestedStates(wanted as InstanceDocument, prefab, key, state);
    const shown = current && (pins !== saved || indexedNotes.has(key)) && mapsOf(world, current);
    const placed = land(tx, wanted, current, parent, prefabs);
    // Pins and notes by index are saved by cell once their map changes, and until then bake the bytes that they did.
    if (shown && !jsonEqual(shown, mapsOf(world, world.get(placed)))) {
      if (pins) state.pins.set(key, pins);
    } else if (indexedNotes.has(key)) state.notes.set(key, indexedNotes.get(key)!);
    if (hasBuilders) withBuilders.push(placed);
    for (const type of lively) {
      const had = current !== undefined && !current.link && Object.hasOwn(current.components, type);
      if (had || Object.hasOwn(wanted.components, type)) withLifecycles.push([placed, type]);
    }
    const hasLifecycle = withLifecycles.at(-1)?.[0] === placed;
    if (prefab && remembers && isPlain && !hasLifecycle && !gridOf(components))
      markSettled(world.get(placed), given, prefab);
  }

  if (existing.size > 0) removeBuilt(tx, existing, state);
  for (const [handle, type] of withLifecycles) {
    const { components, link } = world.get(handle);
    lifecycles.get(type)!(tx, handle, link ? undefined : getKey(components, type));
  }
  for (const handle of withBuilders) onPlaced?.(handle);
  returnStrays(tx, ids, state);
  refreshNotes(world, ids, state);
  tx.setEditorKey(target, 'build', writeState(state));
  rememberSource(world, owner, source);
  return ids;
}

const NO_EDITS: Edits = new Map();
const FORCED = { force: true };

/** Asks again only about another pair. */
function lastAnswerOf<T>(ask: (a: T, b: T) => boolean): (a: T, b: T) => boolean {
  let last: { a: T; b: T; answer: boolean } | undefined;
  return (a, b) => (last?.a === a && last.b === b ? last : (last = { a, b, answer: ask(a, b) })).answer;
}

function memberComponents({ tree }: Prefab, inner: string | undefined): JsonObject | undefined {
  return tree.entities.get(inner ?? tree.root.key)?.components;
}

function mapsOf(world: World, built: Entity): JsonObject[] {
  const members = built.instance ? membersOf(world, built).members : [built];
  return members.map(({ components }) => components).filter(gridOf);
}

/**
 * `pinned` with the palette and the rounding that the entity has, where those say the same: both depend on the order
 * of the strokes, and a run that changes nothing must write nothing.
 */
function spelledAs(
  current: Entity | undefined,
  plain: EntityDocument,
  pinned: EntityDocument,
  parent: JsonObject,
): EntityDocument {
  if (!current || current.link) return pinned;
  const codec = gridOf(pinned.components)?.codec;
  const isPainted = codec && pinned.components[codec.key] !== plain.components[codec.key];
  const sameCells =
    isPainted && gridOf(current.components) && !diffCells(current.components, pinned.components);
  const isShifted =
    pinned.transform !== plain.transform &&
    [current.components, parent].some((components) => cornerOf(components).join() !== '0,0');
  return {
    ...pinned,
    components: sameCells ? withCellsOf(pinned.components, current.components, codec) : pinned.components,
    transform:
      isShifted && nearlyEqual(current.transform, pinned.transform) ? current.transform : pinned.transform,
  };
}

interface Match {
  readonly given: BuildRecord;
  readonly id: string;
  /** The entity that has its key, if there is one yet. */
  readonly handle: Handle | undefined;
}

/** Gives each record its id, and takes its entity out of `existing`. Suppressed keys, and those below them, are left out. */
function match(
  world: World,
  records: readonly BuildRecord[],
  existing: Map<string, Handle>,
  owner: string,
  suppressed: ReadonlySet<string>,
): { ids: Map<string, string>; matches: Match[] } {
  const ids = new Map<string, string>();
  const matches: Match[] = [];
  const fresh = new Set<string>();
  const isTaken = (id: string): boolean => fresh.has(id) || world.find(id) !== undefined;
  for (const given of records) {
    const { key, parent, name } = given;
    if (suppressed.has(key) || (parent !== undefined && !ids.has(parent))) continue;
    const handle = existing.get(key);
    if (handle !== undefined) existing.delete(key);
    let id = handle === undefined ? undefined : world.get(handle).id;
    if (id === undefined) fresh.add((id = builtId(name ?? '', owner, key, isTaken)));
    ids.set(key, id);
    matches.push({ given, id, handle });
  }
  return { ids, matches };
}

/** A key that is no longer built keeps its id in references, so that they hold or else show as problems. */
function referenceIds(
  records: readonly BuildRecord[],
  ids: ReadonlyMap<string, string>,
  owner: string,
  { departed }: BuildState,
): (key: string) => string {
  for (const key of departed.keys()) if (ids.has(key)) departed.delete(key);
  let names: Map<string, string | undefined> | undefined;
  return (key) => {
    if (!ids.has(key) && !departed.has(key)) {
      names ??= new Map(records.map((record) => [record.key, record.name]));
      departed.set(
        key,
        builtId(names.get(key) ?? '', owner, key, () => false),
      );
    }
    return ids.get(key) ?? departed.get(key)!;
  };
}

function newEditor(buildOwner: string, buildKey: string, { nested }: BuildState): JsonObject {
  const build = nested.get(buildKey);
  if (!build) return { buildOwner, buildKey };
  nested.delete(buildKey);
  return { buildOwner, buildKey, build };
}

/** A prefab that is placed again gets back what its builders had. */
function withNestedStates(
  instance: InstanceDocument,
  prefab: Prefab,
  key: string,
  { nested }: BuildState,
): InstanceDocument {
  const overrides = { ...instance.prefab.overrides };
  for (const inner of buildsIn(prefab).byTarget.keys()) {
    const build = nested.get(nestedKey(key, inner));
    if (build) setKey(overrides, inner, { ...getKey(overrides, inner), editor: { build } });
    nested.delete(nestedKey(key, inner));
  }
  return listingReplaced({ ...instance, prefab: { ...instance.prefab, overrides } }, prefab);
}

function withReferences(
  record: BuildRecord,
  idOf: (key: string) => string,
  target: string,
  rootKeyOf: (key: string) => string | undefined,
): BuildRecord {
  const { references, placement } = record;
  if (!references) return record;
  const filled = (components: JsonObject, where?: string): JsonObject => {
    const values = references.flatMap(({ path, key, inner, override }) => {
      const isInner = key !== undefined && inner !== undefined && inner !== rootKeyOf(key);
      const id = key === undefined ? target : isInner ? `${idOf(key)}/${inner}` : idOf(key);
      return override === where ? [[path, id] as const] : [];
    });
    return withValues(components, values) as JsonObject;
  };
  const overrides = Object.entries(placement?.overrides ?? {}).map(([key, override]) => [
    key,
    override.components ? { ...override, components: filled(override.components, key) } : override,
  ]);
  return {
    ...record,
    components: filled(record.components),
    placement: placement && {
      ...placement,
      overrides: Object.fromEntries(overrides) as Placement['overrides'],
    },
  };
}

function placementOf(
  world: World,
  { placement }: BuildRecord,
  plain: EntityDocument,
  prefabs: PrefabLibrary,
  pins: Edits | undefined,
  current: Entity | undefined,
  parent: Handle,
  frame: ParentFrame,
): InstanceDocument {
  const prefab = prefabs.get(placement!.source);
  const entity = { ...plain, parent: world.get(parent).id };
  let instance = placedInstance(entity, placement!, prefab, pins, current?.transform, frame);
  if (!current?.instance || current.link?.source !== placement!.source) return instance;

  if (pins) {
    const saved = current.instance.stored;
    instance = keepingWaitingPins(spelledLike(instance, saved, prefab), saved, prefab, pins);
  }
  const { overrides, removed } = instance.prefab;
  if (prefab.failure) {
    // Without the prefab, neither the root's patches nor the pins have anywhere to go: keep what was saved.
    instance = { ...instance, prefab: collapseEntity(world, current.handle).prefab! };
  } else {
    // What is hidden or locked inside the instance is the author's business, not the build's.
    const kept = membersOf(world, current)
      .members.filter((member) => member !== current && !isEmptyObject(member.editor))
      .map(
        ({ link, editor }) =>
          [link!.key, { ...(getKey(overrides, link!.key) ?? EMPTY_OBJECT), editor }] as const,
      );
    if (kept.length > 0) {
      const all = { ...overrides, ...Object.fromEntries(kept) };
      instance = { ...instance, prefab: { source: placement!.source, overrides: all, removed } };
    }
  }
  return listingReplaced(instance, prefab);
}

function land(
  tx: Transaction,
  wanted: EntityDocument,
  current: Entity | undefined,
  parent: Handle,
  prefabs: PrefabLibrary,
): Handle {
  if (!current && wanted.prefab)
    return insertEntities(
      tx,
      [withCorners(wanted, prefabs.get(wanted.prefab.source).tree)],
      prefabs,
      parent,
    )[0];
  if (!current) return tx.spawn(wanted, parent);
  tx.setParent(current.handle, parent);
  if (current.id === undefined) tx.setFields(current.handle, { id: wanted.id });
  restateInPlace(tx, current.handle, wanted, prefabs);
  return current.handle;
}

/** Puts what the build now says beside each undecided note, and drops those that it has come to agree with. */
function refreshNotes(world: World, ids: ReadonlyMap<string, string>, { notes }: BuildState): void {
  for (const [key, edits] of notes) {
    const entity = entityById(world, ids.get(key));
    for (const [field, { value }] of entity ? edits : []) {
      const built = liveValue(world, entity!, field, value);
      if (jsonEqual(value, built)) edits.delete(field);
      else edits.set(field, { value, built });
    }
  }
}
