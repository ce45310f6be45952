import type { Problem } from '../../../core/base/problem';
import type { Fault } from '../assets/asset-store';
import type { Figure } from './figure';

/** What could not be drawn, once for each cause however many entities share it. */
export class FaultList {
  /** Goes up whenever `problems` would answer differently. */
  revision = 0;
  private readonly byMessage = new Map<string, { fault: Fault; figures: Set<Figure> }>();

  replace(figure: Figure, before: readonly Fault[], after: readonly Fault[]): void {
    if (before === after) return;
    for (const { message } of before) {
      if (after.some((fault) => fault.message === message)) continue;
      const { figures } = this.byMessage.get(message)!;
      figures.delete(figure);
      if (figures.size === 0) this.byMessage.delete(message);
      this.revision++;
    }
    for (const fault of after) {
      const entry = this.byMessage.get(fault.message) ?? { fault, figures: new Set<Figure>() };
      if (!entry.figures.has(figure)) this.revision++;
      this.byMessage.set(fault.message, entry);
      entry.figures.add(figure);
    }
  }

  problems(): Problem[] {
    return [...this.byMessage.values()].map(({ fault: { code, message }, figures }) => {
      const [first] = figures;
      return {
        severity: code === 'not-drawn' ? 'warning' : 'error',
        code,
        message: figures.size > 1 ? `${message} (${figures.size} entities)` : message,
        entity: first.entity.id,
      };
    });
  }
}
