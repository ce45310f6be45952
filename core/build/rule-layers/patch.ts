/** Brings a layer's output up to date round some cells, as a whole run would leave it there. */
import { cellPatch, cellRuns, cellValue, gridOf, type CellBounds, type CellEntry } from '../../fields';
import { areaBlock, type Span } from '../../grid';
import type { Transaction } from '../../history';
import { BASE_MAP, widen, type DealtMap, type Part, type RuleTile } from '../../rules';
import type { Entity } from '../../world';
import { applyEdits } from '../fields';
import { builtId } from '../keys';
import { entityById, ownedUnder } from '../ownership';
import { readState, type BuildState } from '../state';
import { partId, PINNED_CELLS } from './layer';
import type { LayerRun } from './run';
import { carrySummary, summaryOf } from './summary';

/** Changed cells are taken together within squares of this side. */
const CHUNK = 16;

/** Rectangles that together hold the spans. */
function boxesRound(spans: readonly Span[]): CellBounds[] {
  const chunks = new Map<string, Span[]>();
  for (const { row, first, last } of spans) {
    for (let chunk = Math.floor(first / CHUNK); chunk * CHUNK <= last; chunk++) {
      const key = `${chunk} ${Math.floor(row / CHUNK)}`;
      if (!chunks.has(key)) chunks.set(key, []);
      chunks
        .get(key)!
        .push({ row, first: Math.max(first, chunk * CHUNK), last: Math.min(last, (chunk + 1) * CHUNK - 1) });
    }
  }
  return Array.from(chunks.values(), areaBlock).map(({ column, row, columns, rows }) => {
    return { left: column, top: row, right: column + columns, bottom: row + rows };
  });
}

export class LayerPatch {
  private readonly state: BuildState;
  private readonly bounds: CellBounds;
  private readonly find: (name: string) => Entity | undefined;
  /** By name, what the maps hold in `boxes`. Indices count through `bounds`. */
  private readonly maps = new Map<string, DealtMap>();
  /** By name. Undefined for one that goes. */
  private readonly sprites = new Map<string, RuleTile | undefined>();
  private readonly boxes: CellBounds[] = [];

  constructor(
    private readonly tx: Transaction,
    private readonly layer: Entity,
    private readonly run: LayerRun,
  ) {
    const { world } = tx;
    this.state = readState(layer.editor);
    this.bounds = widen(run.cells, run.layout.overhang);
    const byId = (name: string): Entity | undefined => {
      const found = entityById(world, partId(layer.id!, name));
      return found?.editor.buildOwner === layer.id ? found : undefined;
    };
    const owned = byId(BASE_MAP) ? undefined : ownedUnder(world, layer.handle, layer.id!).byKey;
    this.find = owned ? (name) => (owned.has(name) ? world.tryGet(owned.get(name)!) : undefined) : byId;
  }

  /** Works out all that these cells of the grid can affect. */
  cover(changed: readonly Span[]): void {
    const { radius } = this.run.evaluator;
    const near = { left: radius, top: radius, right: radius, bottom: radius };
    for (const box of boxesRound(changed)) this.deal(widen(widen(box, near), this.run.layout.overhang));
  }

  /** Works out these cells of the output. */
  restore(cells: readonly Span[]): void {
    for (const box of boxesRound(cells)) this.deal(box);
  }

  /** Answers false, having changed nothing, where other hand edits are in the way. A whole run applies those. */
  apply(): boolean {
    const { tx, state, run } = this;
    const maps = new Set([...run.layout.mapNames((name) => this.exists(name)), ...this.maps.keys()]);
    const isEdited = (name: string): boolean => {
      const entity = this.find(name);
      const pins = [...(state.pins.get(name)?.keys() ?? [])];
      if (entity && maps.has(name) && !gridOf(entity.components)) return true;
      if (name === BASE_MAP) return !entity;
      const isPlain = pins.length === 0 || (!!entity && maps.has(name) && !pins.includes(PINNED_CELLS));
      return !isPlain || (!!entity && tx.world.childrenOf(entity.handle).size > 0);
    };
    if (state.strays.size > 0 || [...maps, ...this.sprites.keys()].some(isEdited)) return false;

    for (const name of maps) {
      const [entity, dealt] = [this.find(name), this.maps.get(name)];
      if (entity) this.paint(entity, name, dealt);
      else if (dealt) this.land(run.layout.mapPart(name, dealt, this.bounds));
    }
    for (const [name, tile] of this.sprites) {
      const entity = this.find(name);
      if (tile) this.land(run.layout.spritePart(name, tile), entity);
      else if (entity) tx.despawn(entity.handle);
    }
    return true;
  }

  private exists(name: string): boolean {
    return this.state.suppressed.has(name) || this.find(name) !== undefined;
  }

  private indexOf(column: number, row: number): number {
    const { left, top, right } = this.bounds;
    return (row - top) * (right - left) + column - left;
  }

  private deal(wanted: CellBounds): void {
    const { bounds, run } = this;
    const [left, top] = [Math.max(wanted.left, bounds.left), Math.max(wanted.top, bounds.top)];
    const [right, bottom] = [Math.min(wanted.right, bounds.right), Math.min(wanted.bottom, bounds.bottom)];
    if (left >= right || top >= bottom) return;
    const box = { left, top, right, bottom };
    this.boxes.push(box);
    const { maps, sprites } = run.layout.deal(run.tilesFor(box), box, run.isPinned);
    for (const [name, { band, cells }] of maps) {
      if (!this.maps.has(name)) this.maps.set(name, { band, cells: new Map() });
      for (const tile of cells.values())
        this.maps.get(name)!.cells.set(this.indexOf(...run.layout.cellOf(tile)!), tile);
    }
    const exists = (name: string): boolean => this.exists(name);
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++)
        for (const name of run.layout.spriteNames(column, row, exists)) this.sprites.set(name, undefined);
    for (const [name, tile] of sprites) this.sprites.set(name, tile);
  }

  private paint({ handle, components }: Entity, name: string, dealt: DealtMap | undefined): void {
    const { tx } = this;
    const grid = gridOf(components)!;
    const isPinned = name === BASE_MAP ? this.run.isPinned : undefined;
    const [painted, replaced]: CellEntry[][] = [[], []];
    for (const { left, top, right, bottom } of this.boxes) {
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) {
          const tile = dealt?.cells.get(this.indexOf(column, row));
          const [was, value] = [grid.at(column, row), tile ? cellValue(tile.frame, tile.flips) : ''];
          if (was === undefined || was === value || isPinned?.(column, row)) continue;
          painted.push([column, row, value]);
          replaced.push([column, row, was]);
        }
      }
    }
    if (painted.length === 0) return;
    const change = { value: cellPatch(painted), was: cellPatch(replaced) };
    for (const [key, patches] of Object.entries(grid.codec.patches!(components, cellRuns(change.value)))) {
      if (!Object.hasOwn(components, key)) tx.setComponent(handle, key, {});
      tx.patchComponent(handle, key, patches);
    }
    const after = tx.world.get(handle).components;
    carrySummary(components, after, change);
    if (name !== BASE_MAP && !dealt && summaryOf(after).count === 0) tx.despawn(handle);
  }

  private land(part: Part, current?: Entity): void {
    const { tx, layer } = this;
    const { name } = part;
    if (this.state.suppressed.has(name)) return;
    const editor = current?.editor ?? { buildOwner: layer.id!, buildKey: name };
    const fields = applyEdits({ ...part, disabled: false, editor }, new Map(), undefined, {
      is: layer.components,
    });
    if (current) return tx.restate(current.handle, fields);
    const id = builtId(name, layer.id!, name, (taken) => tx.world.find(taken) !== undefined);
    tx.spawn({ ...fields, id }, layer.handle);
  }
}
