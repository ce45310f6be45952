import type { DrawList, Item } from '../../model/draw-list';
import { MAX_QUADS, QuadBatch } from './quad-batch';

/** The solids of one layer come before its flat things, which are then tested against their depth. */
export type Step =
  | QuadBatch
  | { readonly kind: 'tiles'; readonly item: Item }
  | { readonly kind: 'solids'; readonly items: readonly Item[] }
  | { readonly kind: 'clear depth' }
  | { readonly kind: 'cut' };

/** A draw list as the calls that draw it. */
export class Steps {
  private steps: Step[] = [];
  private readonly batches: QuadBatch[] = [];
  private used = 0;
  private revision = -1;

  /** Brought up to date with the list. */
  of(list: DrawList): readonly Step[] {
    if (list.revision !== this.revision || !list.patched.every((item) => this.rewrite(item)))
      this.build(list);
    this.revision = list.revision;
    list.patched = [];
    return this.steps;
  }

  dispose(): void {
    for (const batch of this.batches) batch.dispose();
  }

  private rewrite({ part, figure, firstQuad }: Item): boolean {
    if (part.kind !== 'quads' || part.quads.length === 0) return true;
    const batch = this.batches[Math.floor(firstQuad / MAX_QUADS)];
    return (
      firstQuad >= 0 &&
      part.quads.every((quad, index) => batch.write((firstQuad % MAX_QUADS) + index, quad, figure))
    );
  }

  private build(list: DrawList): void {
    const { items } = list;
    let section = 0;
    this.steps = [];
    this.used = 0;
    let depthWritten = false;
    for (let from = 0, to = 0; from < items.length; from = to) {
      const solids: Item[] = [];
      for (; to < items.length && items[to].layer === items[from].layer; to++) {
        if (items[to].part.kind === 'solid') solids.push(items[to]);
      }
      if (depthWritten) this.steps.push({ kind: 'clear depth' });
      for (; section < list.sectionOf(items[from].layer); section++) this.steps.push({ kind: 'cut' });
      depthWritten = solids.length > 0;
      if (depthWritten) this.steps.push({ kind: 'solids', items: solids });
      for (let at = from; at < to; at++) this.addFlat(items[at]);
    }
    if (depthWritten) this.steps.push({ kind: 'clear depth' });
    for (const batch of this.batches.splice(this.used + 2)) batch.dispose();
  }

  private addFlat(item: Item): void {
    const { part, figure } = item;
    if (part.kind === 'tiles') this.steps.push({ kind: 'tiles', item });
    if (part.kind !== 'quads') return;
    const { quads } = part;
    for (let index = 0; index < quads.length; index++) {
      let batch = this.steps[this.steps.length - 1];
      const fitted = batch?.kind === 'quads' && batch.add(quads[index], figure);
      if (!fitted) {
        batch = this.batches[this.used++] ??= new QuadBatch();
        batch.clear();
        batch.add(quads[index], figure);
        this.steps.push(batch);
      }
      if (index === 0) item.firstQuad = (this.used - 1) * MAX_QUADS + this.batches[this.used - 1].count - 1;
      // An item split over two batches cannot be rewritten in place.
      else if (!fitted) item.firstQuad = -1;
    }
  }
}
