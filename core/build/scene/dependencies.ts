/** Which targets read whose output, as a rebuild comes to learn it. */
export class Dependencies {
  /** By reader, as its latest queries find them. */
  private readonly present = new Map<string, ReadonlySet<string>>();
  /** Builders that undo each other's work never see each other at the same moment. */
  private readonly ever = new Map<string, Set<string>>();

  set(reader: string, producers: ReadonlySet<string>): void {
    this.present.set(reader, producers);
    this.ever.set(reader, new Set([...(this.ever.get(reader) ?? []), ...producers]));
  }

  forgetPresent(): void {
    this.present.clear();
  }

  /** Those of `due` that read none of the others. In a circle, one has to go first. */
  ready(due: readonly string[]): string[] {
    const all = new Set(due);
    const ready = due.filter((id) => ![...(this.present.get(id) ?? [])].some((other) => all.has(other)));
    return ready.length > 0 ? ready : due.slice(0, 1);
  }

  /** The shortest way from a target back to itself, which is named at both ends. */
  circleThrough(start: string, when: 'present' | 'ever'): string[] | undefined {
    const ways = new Map([[start, [start]]]);
    for (const [id, way] of ways) {
      for (const next of this[when].get(id) ?? []) {
        if (next === start) return [...way, start];
        if (!ways.has(next)) ways.set(next, [...way, next]);
      }
    }
    return undefined;
  }
}
