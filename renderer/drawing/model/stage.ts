import {
  burst,
  camera,
  gridPlacement,
  kilnParallax,
  kilnSortY,
  tileGrid,
  tilemap,
  valueGrid,
} from '../../../core/components';
import { compareIds, standingOf } from '../../../core/edit/draw-order';
import { placedPosition } from '../../../core/grid';
import { getKey } from '../../../core/json/value';
import { type Transform3D, type Vec3 } from '../../../core/math';
import { resolveEntityReference } from '../../../core/prefab';
import { isUiElement } from '../../../core/ui';
import {
  isMove,
  orderOf,
  slotOf,
  type ChangeTracker,
  type Entity,
  type Handle,
  type World,
} from '../../../core/world';
import type { Asset } from '../assets/asset-store';
import { drawComponents } from '../drawers';
import type { DrawContext } from '../drawers/context';
import { markerFor, MISSING_PREFAB } from '../drawers/markers';
import { emptyBounds, includePart } from './bounds';
import { BoundsIndex } from './bounds-index';
import { FaultList } from './fault-list';
import { Figure } from './figure';
import { Lift } from './lift';
import { sortingOf } from './order';
import { clipParts, poseOverlay } from './overlay';

/** Keeps a Figure for each entity of a World. The cost of `sync` follows what changed. */
export class Stage {
  /** Of the figures in the world; UI elements are not in it. */
  readonly index = new BoundsIndex();
  readonly faults = new FaultList();
  readonly elements = new Set<Figure>();
  readonly lights = new Set<Figure>();
  /** Those with parallax, which show elsewhere than the index says. */
  readonly roaming = new Set<Figure>();
  lift: Lift | undefined;

  private readonly figures: (Figure | undefined)[] = [];
  private readonly cameras = new Set<Figure>();
  private readonly sleepers = new Set<Figure>();
  private readonly placed = new Set<Figure>();
  private readonly arrived = new Set<Asset>();
  private readonly tracker: ChangeTracker;
  private stale: Figure[] = [];
  private omitted: ReadonlySet<Handle> = new Set();
  private overlayStale = false;
  private aspect = 16 / 9;

  constructor(
    readonly world: World,
    readonly context: DrawContext,
    /** Told of each figure whose look or place changed, or that went. */
    private readonly changed: (figure: Figure) => void,
  ) {
    this.tracker = world.track();
    for (const entity of world.entities()) this.markStale(this.add(entity));
  }

  figure(handle: Handle | undefined): Figure | undefined {
    const figure = handle === undefined ? undefined : this.figures[slotOf(handle)];
    return figure?.entity.handle === handle ? figure : undefined;
  }

  inSlot(slot: number): Figure {
    return this.figures[slot]!;
  }

  all(): Figure[] {
    return this.figures.filter((figure) => figure !== undefined);
  }

  /** The figures of these entities and of their descendants. */
  within(handles: Iterable<Handle>): Figure[] {
    const found = new Set(handles);
    // A Set's iterator sees what the loop adds.
    for (const handle of found) for (const child of this.world.childrenOf(handle)) found.add(child);
    return Array.from(found, (handle) => this.figure(handle)).filter((figure) => figure !== undefined);
  }

  /** The first enabled camera, by id. */
  get camera(): Figure | undefined {
    return [...this.cameras].sort(compareIds)[0];
  }

  /** Where an entity is drawn: its world transform, moved by any grid placement. */
  poseOf({ entity, shift }: Figure): Transform3D {
    const pose = this.world.worldTransform(entity.handle);
    if (!shift) return pose;
    const [x, y, z] = pose.position;
    return { ...pose, position: [x + shift[0], y + shift[1], z + shift[2]] };
  }

  assetChanged(asset: Asset): void {
    this.arrived.add(asset);
  }

  highlight(handles: ReadonlySet<Handle>): void {
    for (const set of [this.context.highlighted, handles]) {
      for (const handle of set) {
        const figure = this.figure(handle);
        if (figure && [burst, valueGrid].some((guided) => guided.of(figure.entity.components)))
          this.markStale(figure);
      }
    }
    this.context.highlighted = handles;
  }

  spotlight(handle: Handle | undefined): void {
    if (handle === this.context.spotlit) return;
    this.context.spotlit = handle;
    for (const figure of this.figures) if (figure && isGrid(figure.entity)) this.markStale(figure);
  }

  omit(handles: ReadonlySet<Handle>): void {
    for (const handle of [...this.omitted, ...handles]) {
      const figure = this.omitted.has(handle) === handles.has(handle) ? undefined : this.figure(handle);
      if (figure) this.markStale(figure);
    }
    this.omitted = handles;
  }

  /** Puts down what was lifted, and lifts these. */
  setLifted(handles: readonly Handle[]): void {
    if (this.lift) for (const figure of this.figures) if (figure) figure.lift = undefined;
    this.lift = handles.length > 0 ? new Lift() : undefined;
    for (const handle of handles) {
      const figure = this.figure(handle);
      if (figure && !figure.isUi) figure.lift = this.lift;
    }
  }

  setOverlay(aspect: number, density: number): void {
    this.overlayStale ||= aspect !== this.aspect || density !== this.context.uiDensity;
    this.aspect = aspect;
    this.context.uiDensity = density;
  }

  /** Marks the figures whose time has come. */
  wake(): void {
    this.context.unfinished = false;
    for (const figure of this.sleepers) if (figure.wakeAt <= this.context.time) this.markStale(figure);
  }

  get nextWake(): number {
    let soonest = Infinity;
    for (const { wakeAt } of this.sleepers) soonest = Math.min(soonest, wakeAt);
    return soonest;
  }

  sync(): void {
    if (!this.tracker.isEmpty) this.takeChanges();
    if (this.arrived.size > 0) {
      for (const figure of this.figures) {
        if (figure?.assets.some((asset) => this.arrived.has(asset))) this.markStale(figure);
      }
      this.arrived.clear();
    }
    const chain: Figure[] = [];
    for (const figure of this.stale) {
      // Parents first, without recursion.
      for (let at: Figure | undefined = figure; at?.stale; at = this.figure(at.entity.parent)) chain.push(at);
      for (let at = chain.pop(); at; at = chain.pop()) this.refresh(at);
    }
    this.stale = [];
    if (this.overlayStale) this.refreshOverlay();
  }

  destroy(): void {
    this.tracker.dispose();
    for (const figure of this.figures) figure?.release();
  }

  private add(entity: Entity): Figure {
    const slot = slotOf(entity.handle);
    while (this.figures.length < slot) this.figures.push(undefined);
    return (this.figures[slot] = new Figure(entity));
  }

  private remove(figure: Figure): void {
    this.overlayStale ||= figure.isUi;
    this.faults.replace(figure, figure.faults, []);
    figure.release();
    figure.stale = false;
    for (const set of [this.elements, this.lights, this.roaming, this.cameras, this.sleepers, this.placed])
      set.delete(figure);
    this.figures[slotOf(figure.entity.handle)] = undefined;
    this.index.set(slotOf(figure.entity.handle));
    this.changed(figure);
  }

  private takeChanges(): void {
    const changes = this.tracker.take();
    const [spreading, moved]: Figure[][] = [[], []];
    let gridsChanged = false;
    // A slot may be emptied and filled again in one batch.
    for (const { handle, before, after } of changes) {
      if (after) continue;
      gridsChanged ||= isGrid(before);
      this.remove(this.figure(handle)!);
    }
    for (const change of changes) {
      const { handle, before, after } = change;
      if (!after) continue;
      const figure = this.figure(handle) ?? this.add(after);
      if (figure.lift && before?.transform !== after.transform) this.setLifted([]);
      figure.entity = after;
      if (isMove(change)) {
        moved.push(figure);
        continue;
      }
      figure.change = change;
      this.markStale(figure);
      gridsChanged ||= isGrid(before) || isGrid(after);
      if (before && affectsDescendants(before, after)) spreading.push(figure);
    }
    for (const { before, after } of changes) {
      if (before?.parent === after?.parent) continue;
      // A marker depends on whether its entity has children.
      for (const parent of [this.figure(before?.parent), this.figure(after?.parent)])
        if (parent) this.markStale(parent);
    }
    gridsChanged = this.spread(spreading) || gridsChanged;
    gridsChanged = this.spread(moved, false) || gridsChanged;
    if (gridsChanged) this.spread([...this.placed]);
  }

  /** Marks whole subtrees, and answers whether a grid was among them. */
  private spread(pending: Figure[], altered = true): boolean {
    let metGrid = false;
    for (let figure = pending.pop(); figure; figure = pending.pop()) {
      if (figure.spreading) continue;
      figure.spreading = true;
      this.markStale(figure, altered);
      metGrid ||= this.placed.size > 0 && isGrid(figure.entity);
      for (const child of this.world.childrenOf(figure.entity.handle)) pending.push(this.figure(child)!);
    }
    return metGrid;
  }

  private markStale(figure: Figure, altered = true): void {
    if (!figure.stale) this.stale.push(figure);
    figure.altered ||= altered;
    figure.stale = true;
  }

  private refresh(figure: Figure): void {
    const { entity, altered } = figure;
    const parent = this.figure(entity.parent);
    this.overlayStale ||= figure.isUi;
    figure.stale = figure.spreading = figure.altered = false;
    if (altered) this.inherit(figure, parent);
    figure.shift = this.placementShift(figure) ?? parent?.shift;
    figure.uiBox = undefined;

    const bounds = emptyBounds();
    if (figure.isUi) this.overlayStale = true;
    else {
      if (altered || figure.readsPose) this.draw(figure, this.poseOf(figure), figure.shown);
      else figure.place(this.poseOf(figure));
      for (const part of figure.parts) includePart(bounds, part, figure.matrix);
    }
    const { sorting } = figure;
    figure.sorting = figure.isUi ? undefined : sortingOf(figure, parent?.sorting, bounds[1]);
    // What it carries sorts with it, though only its picture may have changed.
    if (sorting && sorting.y !== figure.sorting?.y)
      for (const child of this.world.childrenOf(entity.handle)) this.markStale(this.figure(child)!);
    this.index.set(slotOf(entity.handle), bounds);
    this.changed(figure);
  }

  /** What follows from the entity's own components and from its ancestors, wherever they are. */
  private inherit(figure: Figure, parent: Figure | undefined): void {
    const { entity } = figure;
    const { components } = entity;
    const hidden = this.context.mode === 'edit' && entity.editor.hidden === true;
    const [inherited, own] = [parent?.parallax, kilnParallax.of(components)?.factor];
    figure.standing = standingOf(entity, parent?.standing, figure.standing);
    figure.enabled = (parent?.enabled ?? true) && !entity.disabled;
    figure.shown = (parent?.shown ?? true) && figure.enabled && !hidden;
    figure.parallax = inherited && own ? [inherited[0] * own[0], inherited[1] * own[1]] : (own ?? inherited);
    figure.element = isUiElement(components) ? figure : parent?.element;
    include(this.elements, figure, figure.isUi);
    include(this.cameras, figure, figure.enabled && Object.hasOwn(components, camera.type));
    include(this.roaming, figure, figure.parallax !== undefined && !figure.isUi);
  }

  private refreshOverlay(): void {
    this.overlayStale = false;
    for (const [figure, pose] of poseOverlay(this, this.aspect)) {
      this.draw(figure, pose, figure.shown && figure.uiBox?.hidden === false);
      clipParts(figure);
      this.changed(figure);
    }
  }

  private draw(figure: Figure, pose: Transform3D, wanted: boolean): void {
    const { context } = this;
    const { entity, faults } = figure;
    const shown = wanted && !this.omitted.has(entity.handle);
    figure.place(pose);
    context.begin(figure, pose);
    if (shown) drawComponents(context);
    if (shown && context.mode === 'edit' && entity.link?.problem !== undefined) context.add(MISSING_PREFAB);
    figure.marked = false;
    if (shown && context.mode === 'edit' && !figure.element && figure.parts.every((part) => part.guide)) {
      const marker = markerFor(entity, this.world.childrenOf(entity.handle).size > 0);
      if (marker) context.add(marker);
      figure.marked = true;
    }
    context.end();
    figure.change = undefined;
    this.faults.replace(figure, faults, figure.faults);
    include(this.lights, figure, figure.lights.length > 0);
    include(this.sleepers, figure, figure.wakeAt < Infinity);
  }

  private placementShift(figure: Figure): Vec3 | undefined {
    const { handle, components } = figure.entity;
    const placement = gridPlacement.of(components);
    include(this.placed, figure, placement !== undefined);
    const grid = placement && resolveEntityReference(this.world, handle, placement.grid);
    if (!placement || grid === undefined) return undefined;
    const { position } = this.world.worldTransform(handle);
    const gridEntity = {
      components: this.world.get(grid).components,
      transform: this.world.worldTransform(grid),
    };
    const placed = placedPosition(placement, position, gridEntity);
    return placed && [placed[0] - position[0], placed[1] - position[1], placed[2] - position[2]];
  }
}

function include(set: Set<Figure>, figure: Figure, member: boolean): void {
  if (member) set.add(figure);
  else if (set.size > 0) set.delete(figure);
}

function isGrid(entity: Entity | undefined): boolean {
  return (
    !!entity &&
    (Object.hasOwn(entity.components, tileGrid.type) || Object.hasOwn(entity.components, tilemap.type))
  );
}

function affectsDescendants(before: Entity, after: Entity): boolean {
  const differs = (type: string): boolean =>
    getKey(before.components, type) !== getKey(after.components, type);
  return (
    before.transform !== after.transform ||
    before.parent !== after.parent ||
    before.disabled !== after.disabled ||
    before.editor.hidden !== after.editor.hidden ||
    before.id !== after.id ||
    orderOf(before) !== orderOf(after) ||
    before.editor.buildKey !== after.editor.buildKey ||
    differs(kilnSortY.type) ||
    differs(kilnParallax.type) ||
    differs(gridPlacement.type) ||
    isUiElement(before.components) !== isUiElement(after.components)
  );
}
