import type { Place, Problem } from '../base/problem';

const MAX_NOTES = 500;

/** What an import could not carry over. A repeated note is listed once, at its first place, with a count. */
export class Notes {
  private readonly notes = new Map<string, { readonly place: Place; count: number }>();
  private unlisted = 0;

  add(message: string, at: { readonly place: Place }): void {
    const known = this.notes.get(message);
    if (known) known.count++;
    else if (this.notes.size < MAX_NOTES) this.notes.set(message, { place: at.place, count: 1 });
    else this.unlisted++;
  }

  list(): Problem[] {
    const note = (message: string, place?: Place): Problem => ({
      severity: 'warning',
      code: 'not-imported',
      message,
      ...place,
    });
    const listed = [...this.notes].map(([message, { place, count }]) =>
      note(count > 1 ? `${message} (${count} times)` : message, place),
    );
    return this.unlisted > 0 ? [...listed, note(`There are ${this.unlisted} more notes.`)] : listed;
  }
}
