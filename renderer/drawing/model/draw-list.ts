import { slotOf } from '../../../core/world';
import { MARKER_REACH } from '../drawers/markers';
import type { Plane, Projection } from '../view/projection';
import { touches } from './bounds';
import { compareIds, NOTHING, type Figure } from './figure';
import type { Part } from './parts';
import type { Stage } from './stage';

/** One part of one figure, with what decided its place in the order when it was listed. */
export class Item {
  part!: Part;
  layer = 0;
  /** The distance from the camera, up to a constant. */
  depth = NaN;
  generation = 0;
  id: string | undefined = undefined;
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
    this.generation = figure.generation;
    this.id = figure.entity.id;
    return this;
  }
}

/** A flat view lists this share of its size beyond each edge, so most frames of a pan reuse the list. */
const MARGIN = 0.12;
/** Past this many changes in a frame, listing afresh is as quick as patching. */
const MAX_PATCHES = 20_000;

let revisions = 0;

function depthOf({ matrix }: Figure, projection: Projection): number {
  return projection.flat ? -matrix[14] : projection.depthOf(matrix[12], matrix[13], matrix[14]);
}

/** Back to front: by layer, then depth, then children over their parents, then id. */
export function compareItems(a: Item, b: Item): number {
  if (a.layer !== b.layer) return a.layer < b.layer ? -1 : 1;
  if (a.depth !== b.depth) return a.depth > b.depth ? -1 : 1;
  if (a.generation !== b.generation) return a.generation - b.generation;
  if (a.id !== b.id && a.id !== undefined && b.id !== undefined) return a.id < b.id ? -1 : 1;
  return compareIds(a.figure, b.figure) || a.rank - b.rank;
}

/** What one view shows, in draw order. It is kept for as long as the view and the changes allow. */
export class DrawList {
  items: Item[] = [];
  /** Changes whenever `items` is made afresh. */
  revision = ++revisions;
  /** Items whose look changed but whose place did not. The painter empties this. */
  patched: Item[] = [];

  private listedFor?: Projection;
  private region: Plane[] = [];
  /** Nothing lies outside the region, so no pan needs more. */
  private complete = false;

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

  update(stage: Stage, projection: Projection): void {
    if (this.serves(projection)) return;
    this.listedFor = projection;
    this.revision = ++revisions;
    this.patched = [];
    const items: Item[] = [];
    const list = (figure: Figure): void => {
      if (figure.parts.length === 0) return;
      figure.listed = this.revision;
      if (figure.items.length !== figure.parts.length)
        figure.items = figure.parts.map((_, rank) => new Item(figure, rank));
      for (const item of figure.items) items.push(item.read(projection));
    };
    if (this.layer === 'overlay') {
      this.complete = true;
      stage.elements.forEach(list);
    } else {
      const margin = projection.flat ? Math.max(projection.width, projection.height) * MARGIN : 0;
      this.region = projection.frustum(projection.screen, margin + MARKER_REACH);
      const found = visitFigures(stage, projection, this.region, list);
      this.complete = found === stage.index.size;
    }
    this.items = items.sort(compareItems);
  }

  private serves(projection: Projection): boolean {
    const { listedFor } = this;
    if (!listedFor || listedFor.parallax !== projection.parallax) return false;
    if (!listedFor.flat || !projection.flat)
      return listedFor.matrix.every((value, at) => value === projection.matrix[at]);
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
        return touches(this.region, [...origin, ...origin]);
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
  stage.index.query(planes, (slot) => {
    const figure = stage.inSlot(slot);
    found++;
    if (!projection.parallax || !figure.parallax) visit(figure);
  });
  if (projection.parallax) stage.roaming.forEach((figure) => visit(figure));
  return found;
}

function keepsOrder(figure: Figure, parts: readonly Part[], projection: Projection): boolean {
  const { items } = figure;
  if (items.length !== parts.length) return false;
  const [{ depth, generation, id }] = items;
  if (depth !== depthOf(figure, projection) || generation !== figure.generation || id !== figure.entity.id)
    return false;
  return items.every(({ part: before }, rank) => {
    const after = parts[rank];
    if (before.kind !== after.kind || before.layer !== after.layer) return false;
    return before.kind !== 'quads' || (after.kind === 'quads' && before.quads.length === after.quads.length);
  });
}
