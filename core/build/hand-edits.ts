/** What a hand edit means for the builds whose entities it touches. */
import { KilnError } from '../base/problem';
import type { Transaction } from '../history';
import { getKey, jsonEqual } from '../json/value';
import { instanceRootOf, isInner } from '../prefab';
import { displayName, type Entity, type World } from '../world';
import { detach } from './decisions';
import { diffFields, fieldName, liveValue, REMOVED } from './fields';
import { builtEntityOf, entityById, isTarget, targetOf } from './ownership';
import { coveringField, notePreview } from './preview';
import { reconcile } from './reconcile';
import { BUILDER, editsAt, marksOf, readState, withoutMarks, writeState, type BuildState } from './state';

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
  const states = new States(tx);
  const spawned = new Set(changes.flatMap(({ before, after }) => (before ? [] : [after!.id])));
  const uprooted: Entity[] = [];
  const abandoned: Entity[] = [];

  for (const { before, after } of changes) {
    if (!after) noteDeletion(world, before!, states);
    else if (!before) noteSpawn(tx, after, spawned, states);
    else {
      refuseBuilderOverride(world, before, after);
      if (isTarget(before) && !isTarget(after) && !after.link) abandoned.push(after);
      const moved = before.parent !== after.parent || before.link?.source !== after.link?.source;
      if (moved && marksOf(before.editor)) uprooted.push(after);
      else if (!moved) noteChange(tx, before, after, states);
    }
  }
  states.write();
  detach(
    tx,
    uprooted.map(({ handle }) => handle),
  );
  for (const { handle, id } of abandoned) {
    if (!world.has(handle)) continue;
    reconcile(tx, [], handle, id!);
    tx.setEditorKey(handle, 'build', undefined);
  }
}

function removalOf({ link }: Entity): string {
  return fieldName({ inner: link!.key, path: [REMOVED] });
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
  spawned: ReadonlySet<string | undefined>,
  states: States,
): void {
  const marks = marksOf(entity.editor);
  if (marks && !spawned.has(marks.owner))
    tx.setFields(entity.handle, { editor: withoutMarks(entity.editor) });
  if (!isInner(entity) || spawned.has(entity.link!.instance)) return;
  const built = states.of(builtEntityOf(tx.world, entity));
  built?.state.pins.get(built.key)?.delete(removalOf(entity));
}

function noteChange(tx: Transaction, before: Entity, after: Entity, states: States): void {
  const { world } = tx;
  const entity = builtEntityOf(world, after);
  const built = states.of(entity);
  if (!entity || !built) return;
  const edits = diffFields(before, after, isInner(after) ? after.link!.key : undefined);
  const pins = built.state.pins.get(built.key);
  // The author has taken a pinned field over already: editing it again moves the pin.
  for (const field of pins ? [...edits.keys()] : []) {
    const pinned = coveringField(pins!, field);
    if (pinned === undefined) continue;
    pins!.set(pinned, { value: liveValue(world, entity, pinned) });
    edits.delete(field);
  }
  if (edits.size > 0) notePreview(tx, entity.id!, edits);
}

function refuseBuilderOverride(world: World, before: Entity, after: Entity): void {
  const payload = getKey(after.components, BUILDER);
  if (!after.link || payload === undefined || jsonEqual(payload, getKey(before.components, BUILDER))) return;
  const original = instanceRootOf(world, after.handle)?.instance.prefab.tree.entities.get(after.link.key);
  if (original && jsonEqual(payload, getKey(original.components, BUILDER))) return;
  const message =
    `"${displayName(after)}" comes from a prefab, and an instance runs no builder. ` +
    'Change the builder in the prefab, or unpack the instance first.';
  throw new KilnError('builder-in-instance', message, { entity: after.id });
}
