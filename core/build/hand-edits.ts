/** What a hand edit means for the builds whose entities it touches. */
import { asCellPatch, atOrigin, cellsWithin, nearlyEqual, withoutCells, type Patches } from '../fields';
import type { Transaction } from '../history';
import { isEmptyObject, type JsonObject } from '../json/value';
import { isInner } from '../prefab';
import type { Entity, Handle, World } from '../world';
import { clearBuild } from './abandoned';
import { detachWithEdits } from './decisions';
import { diffEdits, liveValue, nameOf, namesCells, parentComponents, putEdit } from './fields';
import { liveAsCells } from './indexed-edits';
import { builtEntityOf, entityById, isTarget, targetOf } from './ownership';
import { coveringField, notePreview, takeParts } from './preview';
import { isRuleLayer } from './rule-layers/layer';
import {
  editsAt,
  marksOf,
  readState,
  updateState,
  withoutMarks,
  writeState,
  type BuildState,
  type Edits,
  type FieldEdit,
} from './state';
import { freedEntities, suppressRemoved } from './unpacked';

/** The states of the targets concerned, each read once and written at the end. */
class States {
  private readonly byTarget = new Map<string, BuildState>();

  constructor(private readonly tx: Transaction) {}

  /** Undefined unless the target of `built` is still there. */
  of(built: Entity | undefined): { state: BuildState; key: string } | undefined {
    const target = built && targetOf(this.tx.world, built);
    if (!target) return undefined;
    if (!this.byTarget.has(target.id)) this.byTarget.set(target.id, readState(target.editor));
    return { state: this.byTarget.get(target.id)!, key: marksOf(built.editor)!.key };
  }

  write(): void {
    for (const [id, state] of this.byTarget)
      this.tx.setEditorKey(this.tx.world.require(id), 'build', writeState(state));
  }
}

/**
 * Adds to a transaction of hand edits: notes for changed fields, suppressed keys for deleted entities.
 * A built entity that was given another parent or prefab is detached, since its key no longer describes it.
 */
export function noteHandEdits(tx: Transaction): void {
  const { world } = tx;
  const changes = tx.changes();
  suppressRemoved(tx, changes);
  const states = new States(tx);
  const earlier = new Map<Handle | undefined, Entity | undefined>();
  for (const { handle, before } of changes) earlier.set(handle, before);
  const isSpawned = (id: string): boolean => earlier.has(world.find(id)) && !earlier.get(world.find(id));
  const parentBefore = ({ parent }: Entity): JsonObject | undefined =>
    parent === undefined ? undefined : (earlier.get(parent) ?? world.tryGet(parent))?.components;
  const uprooted: Entity[] = [];
  const abandoned: Entity[] = [];

  for (const { before, after, patches } of changes) {
    if (!after) noteDeletion(world, before!, states);
    else if (!before) noteSpawn(tx, after, isSpawned, states);
    else {
      if (isTarget(before) && !isTarget(after)) abandoned.push(after);
      const moved = before.parent !== after.parent || before.link?.source !== after.link?.source;
      if (moved && marksOf(before.editor)) uprooted.push(after);
      else if (!moved) noteChange(tx, { before, after, patches, parent: parentBefore(before) }, states);
    }
  }
  for (const { original, shown, parent } of freedEntities(changes))
    noteChange(tx, { before: original, after: shown, patches: undefined, parent: parent.components }, states);
  states.write();
  detachWithEdits(
    tx,
    uprooted.map(({ handle }) => handle),
    { moved: true },
  );
  for (const { handle } of abandoned) if (world.has(handle)) clearBuild(tx, handle);
}

function removalOf({ link }: Entity): string {
  return nameOf({ kind: 'removed' }, link!.key);
}

function noteDeletion(world: World, entity: Entity, states: States): void {
  if (entity.parent === undefined || !world.has(entity.parent)) return;
  if (!isInner(entity)) {
    const built = states.of(entity);
    built?.state.suppressed.add(built.key);
    return;
  }
  const root = entityById(world, entity.link!.instance);
  const built = root?.link?.source === entity.link!.source ? states.of(root) : undefined;
  if (built) editsAt(built.state.pins, built.key).set(removalOf(entity), { value: true });
}

function noteSpawn(
  tx: Transaction,
  entity: Entity,
  isSpawned: (id: string) => boolean,
  states: States,
): void {
  const marks = marksOf(entity.editor);
  if (marks && !isSpawned(marks.owner)) tx.setFields(entity.handle, { editor: withoutMarks(entity.editor) });
  if (!isInner(entity) || isSpawned(entity.link!.instance)) return;
  // Restoring a removed entity does not bring back what its builder had made.
  if (entity.editor.build !== undefined) updateState(tx, entity.handle, (state) => (state.hash = undefined));
  const built = states.of(builtEntityOf(tx.world, entity));
  built?.state.pins.get(built.key)?.delete(removalOf(entity));
}

interface Change {
  readonly before: Entity;
  readonly after: Entity;
  readonly patches: Patches;
  /** The components of its parent before. */
  readonly parent: JsonObject | undefined;
}

function noteChange(tx: Transaction, { before, after, patches, parent }: Change, states: States): void {
  const { world } = tx;
  const entity = builtEntityOf(world, after);
  const built = states.of(entity);
  if (!entity || !built) return;
  const [was, now] = [atOrigin(before, parent), atOrigin(after, parentComponents(world, after))];
  const followsCorner = (was !== before || now !== after) && nearlyEqual(was.transform, now.transform);
  const edits = diffEdits(
    was,
    followsCorner ? { ...now, transform: was.transform } : now,
    isInner(after) ? after.link!.key : undefined,
    patches,
  );
  if (edits.size === 0) return;
  const { state, key } = built;
  const keepsEdits = state.keepsEdits || isRuleLayer(targetOf(world, entity)!);
  const pins = liveAsCells(editsAt(state.pins, key), world, entity);
  state.pins.set(key, pins);

  if (keepsEdits) takeParts(pins, edits);
  // The author has taken a pinned field over already: editing it again moves the pin.
  for (const [name, edit] of [...edits]) {
    const pinned = coveringField(pins, name) ?? (keepsEdits ? name : undefined);
    if (pinned === undefined) continue;
    edits.delete(name);
    if (!namesCells(pinned)) pins.set(pinned, { value: liveValue(world, entity, pinned) });
    else if (keepsEdits) putEdit(pins, name, { value: edit.value });
    else movePinnedCells(pins, edits, name, edit);
  }
  if (edits.size > 0) notePreview(tx, entity.id!, edits);
}

/** The cells of a stroke that are pinned go to the pin, and the others back into `edits`. */
function movePinnedCells(pins: Edits, edits: Edits, name: string, { value, built }: FieldEdit): void {
  const [stroke, pinned] = [asCellPatch(value), asCellPatch(pins.get(name)!.value)];
  const moved = cellsWithin(stroke, cellsWithin(pinned, stroke));
  putEdit(pins, name, { value: moved });
  const rest = withoutCells(stroke, moved);
  if (!isEmptyObject(rest)) edits.set(name, { value: rest, built: withoutCells(asCellPatch(built), moved) });
}
