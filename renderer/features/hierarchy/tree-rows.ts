import { shallowRef } from 'vue';
import { compareSiblings } from '../../../core/edit';
import { compareUtf8 } from '../../../core/json/text';
import { isMove, type Entity, type EntityChange, type Handle, type World } from '../../../core/world';
import { bestFirst } from '../../kit/search';
import type { EntityFilter } from './search';

/** Past this many moved rows, laying the tree out again is quicker than moving each. */
const MAX_SPLICES = 100;
/** In a scene this small, entities with this few children start unfolded. */
const SMALL_SCENE = 300;
const FEW_CHILDREN = 12;

/** Stands for the list of an entity that a search leaves out. */
const UNLISTED = null;

type Parent = Handle | undefined;

const byId = (a: Entity, b: Entity): number => compareUtf8(a.id!, b.id!);

/**
 * The rows that the hierarchy shows, in order. An edit moves only the rows that it concerns, and siblings
 * are sorted only when their parent is first unfolded. With a filter, the rows are a flat list of matches, best first.
 */
export class TreeRows {
  rows: Handle[] = [];
  /** Reactive: goes up when a row comes, goes, moves or folds. */
  readonly revision = shallowRef(0);
  /** Of every row. */
  private readonly depths = new Map<Handle, number>();
  /** The rows that are unfolded. */
  private readonly unfolded = new Set<Handle>();
  /** Children in order, for the parents that have been unfolded. */
  private readonly lists = new Map<Parent, Handle[]>();

  /** `folds` says by id what is unfolded. It outlives the rows, and the handles that an undo replaces. */
  constructor(
    readonly world: World,
    private readonly folds: Map<string, boolean>,
    private readonly filter?: EntityFilter,
  ) {
    this.layOut();
  }

  get isFlat(): boolean {
    return this.filter !== undefined;
  }

  idOf(handle: Handle | undefined): string | undefined {
    return handle === undefined ? undefined : this.world.get(handle).id;
  }

  depthOf(handle: Handle): number {
    return this.depths.get(handle) ?? 0;
  }

  /** -1 if it has no row. */
  indexOf(handle: Handle | undefined): number {
    return handle !== undefined && this.depths.has(handle) ? this.rows.indexOf(handle) : -1;
  }

  /** Undefined for a row that has nothing to unfold. */
  isExpanded(handle: Handle): boolean | undefined {
    return this.isFlat || this.world.childrenOf(handle).size === 0 ? undefined : this.unfolded.has(handle);
  }

  setExpanded(handles: readonly Handle[], expanded: boolean, withDescendants = false): void {
    const shown: Handle[] = [];
    for (const handle of withDescendants ? handles.flatMap((root) => this.world.subtree(root)) : handles) {
      this.folds.set(this.world.get(handle).id!, expanded);
      if (this.depths.has(handle) && this.unfolded.has(handle) !== expanded) shown.push(handle);
    }
    if (this.isFlat || shown.length === 0) return;
    this.revision.value++;
    if (shown.length > MAX_SPLICES) return this.layOut();
    for (const handle of shown) {
      const index = this.indexOf(handle);
      if (index < 0) continue;
      const depth = this.depthOf(handle);
      this.removeBlock(index);
      this.insertBlock(index, handle, depth);
    }
  }

  setAllExpanded(expanded: boolean): void {
    const handles = this.world.entities().map(({ handle }) => handle);
    this.setExpanded(
      handles.filter((handle) => this.world.childrenOf(handle).size > 0),
      expanded,
    );
  }

  /** Unfolds the entity's ancestors. */
  reveal(handle: Handle): void {
    const ancestors: Handle[] = [];
    for (let at = this.world.get(handle).parent; at !== undefined; at = this.world.get(at).parent)
      ancestors.push(at);
    this.setExpanded(ancestors, true);
  }

  /** Returns whether any row came, went or moved. */
  apply(changes: readonly EntityChange[]): boolean {
    for (const { handle, after } of changes) if (!after) this.lists.delete(handle);
    const moves = changes.filter((change) => !isMove(change) && this.movesRow(change));
    if (moves.length > 0) this.revision.value++;
    if (moves.length > MAX_SPLICES) {
      for (const { before, after } of moves) {
        for (const parent of [this.listOf(before), this.listOf(after)])
          if (parent !== UNLISTED) this.lists.delete(parent);
      }
      this.layOut();
      return true;
    }
    // All go out before any comes in, so that the lists are in order whenever they are searched.
    for (const { handle, before } of moves) {
      const list = this.knownList(before);
      list?.splice(list.indexOf(handle), 1);
      if (this.depths.has(handle)) this.removeBlock(this.rows.indexOf(handle));
    }
    for (const { after } of moves)
      if (after) this.knownList(after)?.splice(this.placeOf(after), 0, after.handle);
    for (const { after } of moves) if (after) this.show(after);
    return moves.length > 0;
  }

  private listOf(entity: Entity | undefined): Parent | typeof UNLISTED {
    if (!entity || (this.filter && this.filter(entity) === undefined)) return UNLISTED;
    return this.isFlat ? undefined : entity.parent;
  }

  private knownList(entity: Entity | undefined): Handle[] | undefined {
    const parent = this.listOf(entity);
    return parent === UNLISTED ? undefined : this.lists.get(parent);
  }

  private movesRow({ before, after }: EntityChange): boolean {
    const stays =
      before && after && this.listOf(before) === this.listOf(after) && this.compare(before, after) === 0;
    return !stays && (this.knownList(before) ?? this.knownList(after)) !== undefined;
  }

  private compare(a: Entity, b: Entity): number {
    const { filter } = this;
    return filter ? (filter(b) ?? 0) - (filter(a) ?? 0) || byId(a, b) : compareSiblings(a, b);
  }

  private childrenOf(parent: Parent): Handle[] {
    let list = this.lists.get(parent);
    if (!list) {
      const { world, filter } = this;
      const entities = filter
        ? bestFirst(world.entities(), filter, byId)
        : Array.from(world.childrenOf(parent), (child) => world.get(child)).sort(compareSiblings);
      this.lists.set(parent, (list = entities.map(({ handle }) => handle)));
    }
    return list;
  }

  /** Where an entity is, or belongs, in its list. */
  private placeOf(entity: Entity): number {
    const list = this.knownList(entity)!;
    let low = 0;
    for (let high = list.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.compare(this.world.get(list[middle]), entity) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private show(entity: Entity): void {
    const parent = this.listOf(entity);
    if (parent === UNLISTED || this.depths.has(entity.handle)) return;
    if (parent !== undefined && !this.unfolded.has(parent)) return;
    const list = this.childrenOf(parent);
    let previous = this.placeOf(entity) - 1;
    while (previous >= 0 && !this.depths.has(list[previous])) previous--;
    const index = previous >= 0 ? this.endOfBlock(this.indexOf(list[previous])) : this.indexOf(parent) + 1;
    this.insertBlock(index, entity.handle, parent === undefined ? 0 : this.depthOf(parent) + 1);
  }

  /** The index after a row and those of its descendants. */
  private endOfBlock(index: number): number {
    const depth = this.depthOf(this.rows[index]);
    let end = index + 1;
    while (end < this.rows.length && this.depthOf(this.rows[end]) > depth) end++;
    return end;
  }

  private removeBlock(index: number): void {
    for (const handle of this.rows.splice(index, this.endOfBlock(index) - index)) {
      this.depths.delete(handle);
      this.unfolded.delete(handle);
    }
  }

  private insertBlock(index: number, root: Handle, depth: number): void {
    const block = this.flatten([root], depth);
    if (block.length === 1) this.rows.splice(index, 0, root);
    else this.rows = this.rows.slice(0, index).concat(block, this.rows.slice(index));
  }

  private layOut(): void {
    this.depths.clear();
    this.unfolded.clear();
    this.rows = this.flatten(this.childrenOf(undefined), 0);
  }

  private flatten(roots: readonly Handle[], depth: number): Handle[] {
    const rows: Handle[] = [];
    const levels = [roots.values()];
    while (levels.length > 0) {
      const { done, value: handle } = levels.at(-1)!.next();
      if (done) {
        levels.pop();
        continue;
      }
      rows.push(handle);
      this.depths.set(handle, depth + levels.length - 1);
      if (this.isFlat || !this.startsExpanded(handle)) continue;
      this.unfolded.add(handle);
      levels.push(this.childrenOf(handle).values());
    }
    return rows;
  }

  private startsExpanded(handle: Handle): boolean {
    const { id, link } = this.world.get(handle);
    if (this.world.size <= SMALL_SCENE && !this.folds.has(id!)) {
      this.folds.set(id!, !link && this.world.childrenOf(handle).size <= FEW_CHILDREN);
    }
    return this.folds.get(id!) ?? false;
  }
}
