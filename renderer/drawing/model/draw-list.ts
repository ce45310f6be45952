import { sameItems } from '../../../core/base/same';
import { itemOrder, type Standing } from '../../../core/edit/draw-order';
import { drawsByHierarchy } from '../../../core/edit/settings';
import type { Vec3 } from '../../../core/math';
import { slotOf } from '../../../core/world';
import { MARKER_REACH } from '../drawers/markers';
import type { Plane, Projection } from '../view/projection';
import { touches } from './bounds';
import { NOTHING, type Figure } from './figure';
import type { Lift } from './lift';
import { lineCount, lineY, type Lines } from './order';
import type { Part } from './parts';
import type { Stage } from './stage';

/** One part of one figure, with what decided its place in the order when it was listed. */
export class Item {
  part!: Part;
  layer = 0;
  /** The distance from the camera, up to a constant. */
  depth = NaN;
  standing!: Standing;
  /** In a subtree that sorts by Y, the standing of its root. Else its own. */
  group!: Standing;
  y = 0;
  wasSorted = false;
  /** Set where the item is only these lines of a tilemap. */
  lines: Lines | undefined = undefined;
  /** For the painter: where it put the item's quads, or −1. */
  firstQuad = -1;

  constructor(
    readonly figure: Figure,
    /** The index of the part in its figure. */
    readonly rank: number,
  ) {}

  read(projection: Projection): this {
    const { figure } = this;
    this.part = figure.parts[this.rank];
    this.layer = this.part.layer;
    this.depth = depthOf(figure, projection);
    this.standing = figure.standing;
    this.group = (figure.sorting?.root ?? figure).standing;
    this.y = yOf(figure);
    this.wasSorted = figure.sorting !== undefined;
    return this;
  }

  /** Whether it is a tilemap whose lines each take their own place. */
  get sortsByLine(): boolean {
    const { sorting } = this.figure;
    return this.part.kind === 'tiles' && sorting !== undefined && sorting.y === undefined;
  }

  /** One line of such a tilemap. */
  line(line: number): Item {
    const { figure, part } = this;
    const y = part.kind === 'tiles' ? lineY(part.tiles, figure.matrix, line) : 0;
    return Object.assign(new Item(figure, this.rank), this, { y, lines: [line, line + 1] });
  }
}

/** A flat view lists this share of its size beyond each edge, so most frames of a pan reuse the list. */
const MARGIN = 0.12;
/** Past this many changes in a frame, listing afresh is as quick as patching. */
const MAX_PATCHES = 20_000;

let revisions = 0;

/** What the root of a sorted subtree shows itself lies behind the rest. */
function yOf({ sorting }: Figure): number {
  return sorting?.y ?? Infinity;
}

/** Lines of one map that nothing comes between are drawn at once. */
function joinLines(items: readonly Item[]): Item[] {
  let last: Item | undefined;
  return items.filter((item) => {
    if (!item.lines || last?.part !== item.part || last.lines?.[1] !== item.lines[0]) return (last = item);
    last.lines = [last.lines[0], item.lines[1]];
    return false;
  });
}

function holds(region: readonly Plane[], point: Vec3): boolean {
  return touches(region, [...point, ...point]);
}

function depthOf(figure: Figure, projection: Projection): number {
  const { matrix } = figure.sorting?.root ?? figure;
  return projection.flat ? -matrix[14] : projection.depthOf(matrix[12], matrix[13], matrix[14]);
}

/** What one view shows, in draw order. It is kept for as long as the view and the changes allow. */
export class DrawList {
  items: Item[] = [];
  /** Changes whenever `items` is made afresh. */
  revision = ++revisions;
  /** Items whose look changed but whose place did not. The painter empties this. */
  patched: Item[] = [];

  /** The layers above which a host draws something of its own, lowest first. */
  cuts: readonly number[] = [];

  private listedFor?: Projection;
  private region: Plane[] = [];
  private lift: Lift | undefined;
  /** Where the lifted figures that are listed really lie. */
  private liftedRegion: Plane[] = [];
  /** Nothing lies outside the region, so no pan needs more. */
  private complete = false;
  private byHierarchy = false;

  constructor(private readonly layer: 'world' | 'overlay') {}

  /** Takes in a figure that changed or went. */
  notice(figure: Figure, stage: Stage): void {
    const { listedFor } = this;
    if (!listedFor) return;
    const parts = figure.isUi === (this.layer === 'overlay') ? figure.parts : NOTHING;
    if (figure.listed !== this.revision) {
      const matters =
        this.complete || figure.parallax || stage.index.touches(slotOf(figure.entity.handle), this.region);
      if (parts.length > 0 && matters) this.listedFor = undefined;
    } else if (this.patched.length < MAX_PATCHES && keepsOrder(figure, parts, listedFor)) {
      for (const item of figure.items) {
        item.part = parts[item.rank];
        this.patched.push(item);
      }
    } else this.listedFor = undefined;
  }

  cutAbove(layer: number): void {
    this.cuts = [...this.cuts, layer].sort((a, b) => a - b);
    this.listedFor = undefined;
  }

  sectionOf(layer: number): number {
    return this.cuts.reduce((count, cut) => count + Number(cut < layer), 0);
  }

  update(stage: Stage, projection: Projection): void {
    const byHierarchy = drawsByHierarchy(stage.world.header.metadata);
    const lift = this.layer === 'world' ? stage.lift : undefined;
    if (byHierarchy === this.byHierarchy && lift === this.lift && this.serves(projection)) return;
    this.lift = lift;
    this.byHierarchy = byHierarchy;
    this.listedFor = projection;
    this.revision = ++revisions;
    this.patched = [];
    const items: Item[] = [];
    let split = false;
    const list = (figure: Figure): void => {
      if (figure.parts.length === 0) return;
      figure.listed = this.revision;
      if (figure.items.length !== figure.parts.length)
        figure.items = figure.parts.map((_, rank) => new Item(figure, rank));
      for (const item of figure.items) {
        const { part, sortsByLine } = item.read(projection);
        const count = sortsByLine && part.kind === 'tiles' ? lineCount(part.tiles.style.layout) : 0;
        split ||= sortsByLine;
        for (let line = 0; line < count; line++) items.push(item.line(line));
        if (!sortsByLine) items.push(item);
      }
    };
    if (this.layer === 'overlay') {
      this.complete = true;
      stage.elements.forEach(list);
    } else {
      const margin = projection.flat ? Math.max(projection.width, projection.height) * MARGIN : 0;
      this.region = projection.frustum(projection.screen, margin + MARKER_REACH);
      this.liftedRegion = lift?.sourceOf(this.region) ?? [];
      const found = visitFigures(stage, projection, this.region, list);
      this.complete = found === stage.index.size;
    }
    items.sort(itemOrder(byHierarchy));
    this.items = split ? joinLines(items) : items;
  }

  private serves(projection: Projection): boolean {
    const { listedFor, lift } = this;
    if (!listedFor || listedFor.parallax !== projection.parallax) return false;
    if (!listedFor.flat || !projection.flat)
      return (!lift || this.complete) && sameItems(listedFor.matrix, projection.matrix);
    // Zooming in would otherwise go on drawing all that the wider view held.
    if (
      this.layer === 'world' &&
      projection.pixelsPerUnitAt(projection.eye) > 1.6 * listedFor.pixelsPerUnitAt(listedFor.eye)
    )
      return false;
    return (
      this.complete ||
      projection.corners.every(([x, y]) => {
        const { origin } = projection.ray([
          x + (x > 0 ? MARKER_REACH : -MARKER_REACH),
          y + (y > 0 ? MARKER_REACH : -MARKER_REACH),
        ]);
        return holds(this.region, origin) && (!lift || holds(this.liftedRegion, lift.originOf(origin)));
      })
    );
  }
}

/** Visits the figures of the world that may show inside the planes, and answers with how many the index held. */
export function visitFigures(
  stage: Stage,
  projection: Projection,
  planes: readonly Plane[],
  visit: (figure: Figure) => void,
): number {
  let found = 0;
  for (const lift of new Set([undefined, stage.lift])) {
    stage.index.query(lift?.sourceOf(planes) ?? planes, (slot) => {
      const figure = stage.inSlot(slot);
      if (figure.lift !== lift) return;
      found++;
      if (!projection.parallax || !figure.parallax) visit(figure);
    });
  }
  if (projection.parallax) stage.roaming.forEach((figure) => visit(figure));
  return found;
}

function keepsOrder(figure: Figure, parts: readonly Part[], projection: Projection): boolean {
  const { items } = figure;
  if (items.length !== parts.length) return false;
  const [{ depth, standing, group, y }] = items;
  if (depth !== depthOf(figure, projection) || standing !== figure.standing || y !== yOf(figure))
    return false;
  if (group !== (figure.sorting?.root ?? figure).standing) return false;
  // Its lines are listed by themselves, and it may have been so until now.
  if (parts.some(({ kind }) => kind === 'tiles') && (figure.sorting || items[0].wasSorted)) return false;
  return items.every(({ part: before }, rank) => {
    const after = parts[rank];
    if (before.kind !== after.kind || before.layer !== after.layer) return false;
    return before.kind !== 'quads' || (after.kind === 'quads' && before.quads.length === after.quads.length);
  });
}
