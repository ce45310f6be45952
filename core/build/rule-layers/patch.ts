/** Brings a layer's output up to date round some cells, as a whole run would leave it there. All else is kept. */
import { finish } from '../../base/steps';
import type { EntityContent } from '../../document';
import { boundsUnder, cellPatch, cellRuns, cellsField, cellValue, EDGES, edgesOf } from '../../fields';
import { gridOf, NO_SHIFT, shifted, shiftOf, withCellsOf, writeLive } from '../../fields';
import type { CellBounds, CellEntry } from '../../fields';
import { tilemapCodec } from '../../fields/tilemap';
import { areaBlock, type Span } from '../../grid';
import type { Transaction } from '../../history';
import { BASE_MAP, widen, type Cells, type DealtMap, type Part, type RuleTile } from '../../rules';
import type { Entity, Handle } from '../../world';
import { applyEdits, stackEdits } from '../fields';
import { builtId } from '../keys';
import { entityById, ownedUnder } from '../ownership';
import type { BuildRecord, Inherited } from '../records';
import { readState, type BuildState, type Edits } from '../state';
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

/** The records that would make a layer's parts, given by key, as they are. */
export function keptRecords(
  parts: Iterable<readonly [string, EntityContent]>,
  layer: EntityContent,
): BuildRecord[] {
  return Array.from(parts, ([key, { transform, components }]) => ({
    ...{ key, name: key, components, disabled: false },
    transform: shifted(transform, NO_SHIFT, shiftOf(layer.components), -1),
  }));
}

export class LayerPatch {
  private readonly state: BuildState;
  private readonly bounds: CellBounds;
  private readonly find: (name: string) => Entity | undefined;
  /** By name, the maps that there are or will be, with what they hold in `boxes`. Indices count through `bounds`. */
  private readonly maps = new Map<string, DealtMap | undefined>();
  /** By name. Undefined for one that goes. */
  private readonly sprites = new Map<string, RuleTile | undefined>();
  private readonly boxes: CellBounds[] = [];

  constructor(
    private readonly tx: Transaction,
    private readonly layer: Entity,
    private readonly run: LayerRun,
    private readonly inherited?: Inherited,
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
    for (const name of run.layout.mapNames(this.exists)) this.maps.set(name, undefined);
  }

  /** False where hand work hides what the rules had put in a map. */
  get isPossible(): boolean {
    const isIntact = (name: string): boolean => {
      const entity = this.find(name);
      if (!entity) return name !== BASE_MAP;
      return !!gridOf(entity.components) && (name === BASE_MAP || !this.pinsOf(name)?.has(PINNED_CELLS));
    };
    return [BASE_MAP, ...this.maps.keys()].every(isIntact);
  }

  /** Works out all that these cells of the grid can affect, and the edges that have moved since it was `earlier`. */
  cover(changed: readonly Span[], earlier: Cells): void {
    const { evaluator, layout, cells } = this.run;
    const { radius } = evaluator;
    const near = { left: radius, top: radius, right: radius, bottom: radius };
    for (const box of boxesRound(changed)) this.deal(widen(widen(box, near), layout.overhang));
    for (const box of boxesRound(evaluator.alongMovedEdges(earlier, cells)))
      this.deal(widen(box, layout.overhang));
  }

  /** Works out these cells of the output. */
  restore(cells: readonly Span[]): void {
    for (const box of boxesRound(cells)) this.deal(box);
  }

  /** Where a part that comes, goes or is made anew has hand work on it, `land` is given the whole output instead. */
  apply(land: (records: readonly BuildRecord[]) => void, { lostLastPin = false } = {}): void {
    const { tx, layer } = this;
    const { layout } = this.run;
    const parts = new Map<string, Part | undefined>();
    for (const [name, dealt] of this.maps) {
      const entity = this.find(name);
      if (!entity) parts.set(name, dealt && layout.mapPart(name, dealt, this.bounds));
      else if (!this.update(entity.handle, name, dealt)) parts.set(name, undefined);
    }
    if (lostLastPin) this.dropPaintedSprites(this.find(BASE_MAP)!);
    for (const [name, tile] of this.sprites) parts.set(name, tile && layout.spritePart(name, tile));

    const hasHandWork = (name: string): boolean => {
      const entity = this.find(name);
      if (entity && tx.world.childrenOf(entity.handle).size > 0) return true;
      return !!this.pinsOf(name)?.size || this.state.strays.has(name);
    };
    if (![...parts.keys()].some(hasHandWork)) return parts.forEach((part, name) => this.put(name, part));
    const kept = [...ownedUnder(tx.world, layer.handle, layer.id!).byKey]
      .map(([name, handle]) => [name, tx.world.get(handle)] as const)
      .filter(([name, { parent }]) => parent === layer.handle && !parts.has(name));
    const made = [...parts.values()].flatMap((part) =>
      part ? { ...part, key: part.name, disabled: false } : [],
    );
    land([...keptRecords(kept, layer), ...made]);
  }

  private readonly exists = (name: string): boolean =>
    this.isSuppressed(name) || this.find(name) !== undefined;

  private isSuppressed(name: string): boolean {
    return this.state.suppressed.has(name) || !!this.inherited?.suppressed.has(name);
  }

  private pinsOf(name: string): Edits | undefined {
    return stackEdits(this.inherited?.pins.get(name), this.state.pins.get(name));
  }

  private indexOf(column: number, row: number): number {
    const { left, top, right } = this.bounds;
    return (row - top) * (right - left) + column - left;
  }

  private deal(wanted: CellBounds): void {
    const { bounds, run } = this;
    for (let row = wanted.top; row < wanted.bottom; row++)
      for (let column = wanted.left; column < wanted.right; column++)
        for (const name of run.layout.spriteNames(column, row, this.exists))
          this.sprites.set(name, undefined);
    this.boxes.push(wanted);
    const [left, top] = [Math.max(wanted.left, bounds.left), Math.max(wanted.top, bounds.top)];
    const [right, bottom] = [Math.min(wanted.right, bounds.right), Math.min(wanted.bottom, bounds.bottom)];
    const box = { left, top, right, bottom };
    const { maps, sprites } = finish(run.layout.deal(run.tilesFor(box), box, run.isPinned));
    for (const [name, { band, cells }] of maps) {
      if (!this.maps.get(name)) this.maps.set(name, { band, cells: new Map() });
      for (const tile of cells.values())
        this.maps.get(name)!.cells.set(this.indexOf(...run.layout.cellOf(tile)!), tile);
    }
    for (const [name, tile] of sprites) this.sprites.set(name, tile);
  }

  /** Answers whether the map is still needed. */
  private update(handle: Handle, name: string, dealt: DealtMap | undefined): boolean {
    const { components } = this.tx.world.get(handle);
    this.resize(handle, name);
    this.paint(handle, name, dealt);
    const after = this.tx.world.get(handle).components;
    return name === BASE_MAP || !!dealt || after === components || summaryOf(after).count > 0;
  }

  /** Gives a map the edges of the layer, and the back map those that its pins need besides. */
  private resize(handle: Handle, name: string): void {
    const { tx, run, layer } = this;
    const { components } = tx.world.get(handle);
    const grid = gridOf(components)!;
    const pins = name === BASE_MAP ? run.pins : {};
    const edges = boundsUnder(components, { ...grid, ...this.bounds }, edgesOf(pins), cellRuns(pins));
    if (EDGES.every((edge) => edges[edge] === grid[edge])) return;
    writeLive(tx, handle, [{ field: cellsField(tilemapCodec.key), value: edges }]);
    const { left, top, right, bottom } = edges;
    if (left <= grid.left && top <= grid.top && right >= grid.right && bottom >= grid.bottom)
      carrySummary(components, tx.world.get(handle).components, undefined);
    // Moving from corner to corner would let the rounding drift.
    const isFree = [...(this.pinsOf(name)?.keys() ?? [])].every((field) => field.startsWith('components/'));
    const exact = shifted(run.layout.cornerOf(edges), NO_SHIFT, shiftOf(layer.components));
    if (isFree) tx.setTransform(handle, exact);
  }

  private paint(handle: Handle, name: string, dealt: DealtMap | undefined): void {
    const { tx, run, bounds } = this;
    const { components } = tx.world.get(handle);
    const grid = gridOf(components)!;
    const pinAt = name === BASE_MAP ? run.pinAt : undefined;
    const [painted, replaced]: CellEntry[][] = [[], []];
    for (const { left, top, right, bottom } of this.boxes) {
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) {
          const isInside = column >= bounds.left && column < bounds.right;
          const tile = isInside ? dealt?.cells.get(this.indexOf(column, row)) : undefined;
          const value = pinAt?.(column, row) ?? (tile ? cellValue(tile.frame, tile.flips) : '');
          const was = grid.at(column, row);
          if (was === undefined || was === value) continue;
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
    carrySummary(components, tx.world.get(handle).components, change);
  }

  /** With the last pin, the palette loses the sprites that only the author painted. */
  private dropPaintedSprites(base: Entity): void {
    const { layout } = this.run;
    const { left, top } = gridOf(base.components)!;
    const nowhere = { left, top, right: left, bottom: top };
    const plain = layout.mapPart(BASE_MAP, { band: layout.base, cells: new Map() }, nowhere);
    const encoding = { ...tilemapCodec.encoding, [tilemapCodec.key]: ['palette'] };
    const components = withCellsOf(base.components, plain.components, { ...tilemapCodec, encoding });
    this.tx.restate(base.handle, { ...base, components });
  }

  private put(name: string, part: Part | undefined): void {
    const { tx, layer } = this;
    const current = this.find(name);
    if (!part) return current && tx.despawn(current.handle);
    if (this.isSuppressed(name)) return;
    const editor = current?.editor ?? { buildOwner: layer.id!, buildKey: name };
    const fields = applyEdits({ ...part, disabled: false, editor }, new Map(), undefined, {
      is: layer.components,
    });
    if (current) return tx.restate(current.handle, fields);
    const id = builtId(name, layer.id!, name, (taken) => tx.world.find(taken) !== undefined);
    tx.spawn({ ...fields, id }, layer.handle);
  }
}
