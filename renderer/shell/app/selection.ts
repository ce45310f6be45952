import { computed, shallowRef } from 'vue';
import type { Entity, World } from '../../../core/world';
import { stableList } from '../../kit';

export type SelectMode = 'replace' | 'add' | 'toggle';

const recordIn = (world: World, id: string): Entity => world.get(world.require(id));

/** What is selected in one document. All of it is reactive. */
export class Selection {
  // Ids of entities that are gone stay here, so one that an undo or a rebuild brings back is selected again.
  private readonly chosen = shallowRef<readonly string[]>([]);
  private readonly pointedOut = shallowRef<readonly string[]>([]);
  private readonly present = stableList(() =>
    this.chosen.value.filter((id) => this.live.find(id) !== undefined),
  );
  private readonly members = computed(() => new Set(this.ids));
  private readonly records = stableList(() => this.ids.map((id) => recordIn(this.live, id)));
  private readonly unmoved = stableList(() => this.ids.map((id) => recordIn(this.placeless, id)));
  private readonly last = computed(() =>
    this.ids.length > 0 ? recordIn(this.placeless, this.ids.at(-1)!) : undefined,
  );

  constructor(
    private readonly live: World,
    private readonly placeless = live,
  ) {}

  /** The same array for as long as the same entities are selected. */
  get ids(): readonly string[] {
    return this.present.value;
  }

  get idSet(): ReadonlySet<string> {
    return this.members.value;
  }

  /** The current records, so this changes with every edit to one of them. */
  get current(): readonly Entity[] {
    return this.records.value;
  }

  /** The same without their places, so that a drag wakes nothing that reads them. */
  get entities(): readonly Omit<Entity, 'transform'>[] {
    return this.unmoved.value;
  }

  /** The one selected last. */
  get primary(): Omit<Entity, 'transform'> | undefined {
    return this.last.value;
  }

  /** Entities to point out without selecting them, such as those that a line of code made. */
  get highlighted(): readonly string[] {
    return this.pointedOut.value;
  }

  highlight(ids: readonly string[]): void {
    if (ids.length > 0 || this.highlighted.length > 0) this.pointedOut.value = ids;
  }

  select(others: readonly string[], mode: SelectMode = 'replace'): void {
    const next = new Set(mode === 'replace' ? [] : this.ids);
    for (const id of others) {
      const wasSelected = next.delete(id);
      if (!wasSelected || mode !== 'toggle') next.add(id);
    }
    this.chosen.value = [...next];
  }
}
