/**
 * The naive model: a flat list of what the author did. It knows nothing of overrides, notes or palettes, only that
 * each thing must still show, or be listed for the author, until they take it back.
 */
import { listNotes, listPins, ownerOf } from '../../../core/build';
import type { FieldRow } from '../../../core/build/notes';
import { targetById } from '../../../core/build/ownership';
import { readState } from '../../../core/build/state';
import { asCellPatch, cellValue, eachCell } from '../../../core/fields';
import { stringifyJson } from '../../../core/json/stringify';
import { getPath } from '../../../core/json/value';
import type { Entity, World } from '../../../core/world';
import type { TestEditor } from '../../support/editor';
import { builtPicture, FIRST_PICTURE, type Picture } from './project';

export interface Fact {
  readonly entity: string;
  /** `name`, `depth`, `worth`, `exists`, or a cell as `column,row`. */
  readonly aspect: string;
  /** Never the same twice, except for sprites and `exists`. Undefined for a cell that may show anything. */
  readonly value?: string;
  /** The author pressed Keep, so being listed is not enough. */
  readonly kept?: boolean;
  /** The cell may be pinned from a stroke that the model has lost track of. */
  readonly maybeKept?: boolean;
  /** Its entity was a builder's when last seen. */
  readonly built?: boolean;
}
export type Facts = ReadonlyMap<string, Fact>;

export const TARGET = 'row';
export const keyOf = ({ entity, aspect }: Fact): string => `${entity} ${aspect}`;
export const isCell = ({ aspect }: Fact): boolean => aspect.includes(',');
export const isMap = ({ components }: Entity): boolean => 'sindri.tilemap' in components;

export function find(world: World, id: string): Entity | undefined {
  const handle = world.find(id);
  return handle === undefined ? undefined : world.get(handle);
}

/** What a map shows, by cells of the world counted from its area's left edge. */
export function shownBy(world: World, { handle, components }: Entity): Picture {
  const { columns, palette, tiles } = JSON.parse(stringifyJson(components['sindri.tilemap']));
  const [x, y] = world.worldTransform(handle).position.map(Math.round);
  const left = x - Math.round(x / 100) * 100;
  const cells = (tiles as (number | null)[]).flatMap((tile, at) =>
    tile === null
      ? []
      : [[`${left + (at % columns)},${Math.floor(at / columns) - y}`, palette[tile] ?? `#${tile}`] as const],
  );
  return new Map(cells);
}

/** Whether one of these notes or pins has the fact's value. */
function names(rows: readonly FieldRow[], fact: Fact): boolean {
  if (!isCell(fact)) return stringifyJson(rows.map(({ value }) => value ?? null)).includes(fact.value!);
  return rows
    .filter(({ entity }) => !entity || fact.entity.startsWith(entity.id!))
    .flatMap(({ value }) => [...eachCell(asCellPatch(value))])
    .some(
      ([column, row, value]) =>
        `${column},${row}` === fact.aspect && value === (fact.value && cellValue(fact.value)),
    );
}

/** Reads one state of the scene, as its author would. */
export class Inspection {
  private readonly world: World;
  private readonly pictures = new Map<string, Picture>();

  constructor(
    private readonly editor: TestEditor<never>,
    private readonly rooms: ReadonlyMap<number, Picture>,
    /** After a merge, a pin may show only once the builder has run. */
    private readonly awaitsBake = false,
  ) {
    this.world = editor.world;
  }

  /** What a map would show if the author had not painted it. */
  baseOf({ components }: Entity): Picture {
    const [built, room] = ['built', 'room'].map((kind) => getPath(components, ['game.version', kind]));
    if (built !== undefined) return builtPicture(Number(built));
    return room === undefined ? FIRST_PICTURE : this.rooms.get(Number(room))!;
  }

  shown({ entity: id, aspect }: Fact): string | undefined {
    const entity = find(this.world, id);
    if (aspect === 'exists') return String(!!entity);
    if (!entity) return undefined;
    if (aspect === 'name') return entity.name;
    if (aspect === 'depth') return String(entity.transform?.position[2]);
    if (aspect === 'worth') return String(getPath(entity.components, ['game.coin', 'worth']));
    if (!this.pictures.has(id)) this.pictures.set(id, shownBy(this.world, entity));
    return this.pictures.get(id)!.get(aspect) ?? '';
  }

  holds(fact: Fact): boolean {
    return fact.value === undefined || this.shown(fact) === fact.value || this.isListed(fact);
  }

  /** Each fact that is lost, and each cell that shows neither a stroke nor its base. */
  faults(facts: Facts): string[] {
    const lost = [...facts.values()].filter((fact) => !this.holds(fact));
    const faults = lost.map(
      (fact) =>
        `${keyOf(fact)} was ${fact.kept ? 'kept as ' : ''}"${fact.value}", and shows "${this.shown(fact)}"`,
    );
    for (const map of this.world.entities().filter(isMap)) {
      // Until a run, Discard leaves a placed prefab's map with the cells and size that it had before the stroke.
      if (this.awaitsBake && map.link && ownerOf(this.world, map.id!) !== undefined) continue;
      const base = this.baseOf(map);
      for (const aspect of new Set([...base.keys(), ...shownBy(this.world, map).keys()])) {
        const cell = { entity: map.id!, aspect };
        const [fact, shown] = [facts.get(keyOf(cell)), this.shown(cell)];
        if (shown !== (base.get(aspect) ?? '') && (!fact || (fact.value !== undefined && !this.holds(fact))))
          faults.push(`${keyOf(cell)} shows "${shown}" over the base's "${base.get(aspect) ?? ''}"`);
      }
    }
    return faults;
  }

  /** Whether a fact does not show, and waits in the list for a decision. */
  isOnlyNoted(fact: Fact): boolean {
    if (fact.value === undefined || this.shown(fact) === fact.value) return false;
    const notes = listNotes(this.world, targetById(this.world, TARGET)!);
    return names(
      notes.filter(({ entity }) => !entity),
      fact,
    );
  }

  /** Whether a kept fact has lost its pin, so that it can show only until the run that is awaited. */
  isUnpinned(fact: Fact): boolean {
    if (!this.awaitsBake || !fact.kept || !fact.built || fact.value === undefined) return false;
    return !names(listPins(this.world, targetById(this.world, TARGET)!), fact);
  }

  private isListed(fact: Fact): boolean {
    const { world } = this;
    const entity = find(world, fact.entity);
    if (fact.aspect === 'exists') return false;
    if (entity && fact.kept && !this.awaitsBake) return false;
    const target = targetById(world, TARGET)!;
    const idle = listPins(world, target).filter(({ trouble }) => trouble);
    const notes = listNotes(world, target);
    const rows = [...notes.filter(({ pending }) => !pending || !entity), ...idle];
    if (isCell(fact)) return names([...notes, ...(this.awaitsBake ? listPins(world, target) : idle)], fact);
    // A pin under something deleted comes back with that, and is not listed until then.
    const { pins, suppressed } = readState(target.editor);
    const isDeleted = (key: string) => [...suppressed].some((above) => `${key}/`.startsWith(`${above}/`));
    const waiting = [...pins].flatMap(([key, edits]) =>
      this.awaitsBake || (!entity && isDeleted(key)) ? [...edits.values()] : [],
    );
    if (fact.kept && stringifyJson(waiting.map(({ value }) => value ?? null)).includes(fact.value!))
      return true;
    // An override of an entity that its prefab has lost is a problem of the scene.
    const stale =
      !entity && this.editor.problems.includes(fact.entity.split('/').at(-1)!) ? this.editor.text() : '';
    return names(rows, fact) || stale.includes(fact.value!);
  }

  /** The same facts, knowing who now owns each entity. An erased cell that the base also leaves empty is no edit. */
  refreshed(facts: Facts): Facts {
    const refresh = (fact: Fact): Fact => {
      const entity = find(this.world, fact.entity);
      if (!entity) {
        // What waits for an entity that its prefab lacks leaves the build when the instance is detached.
        const root = find(this.world, fact.entity.split('/')[0]);
        return root && ownerOf(this.world, root.id!) === undefined ? { ...fact, built: false } : fact;
      }
      const isMoot = fact.value === '' && !this.baseOf(entity).has(fact.aspect);
      const isGenerated = entity.link !== undefined || ownerOf(this.world, fact.entity) !== undefined;
      return {
        ...fact,
        built: ownerOf(this.world, fact.entity) !== undefined,
        ...(isMoot && isGenerated && { value: undefined, maybeKept: true }),
      };
    };
    return new Map(Array.from(facts, ([key, fact]) => [key, refresh(fact)]));
  }
}
