/**
 * One sitting in the tileset editor: the sheet as it would be saved, the steps that led there, and what is chosen.
 * Every change is a function from one sheet to the next, and applies to all the selected tiles.
 */
import { computed, inject, markRaw, ref, shallowRef, type InjectionKey } from 'vue';
import type { Vec2 } from '../../../core/math';
import {
  fitSheet,
  PLAIN_TILE,
  savedTerrainSets,
  sheetProblems,
  sheetTiles,
  withTerrainSets,
  withTiles,
} from '../../../core/sheet';
import type { Sheet, TERRAIN_LAYOUTS, TerrainSet, TileProperties } from '../../../core/sheet';
import { useProject } from '../../shell/app';
import { framesOf, type Frame } from '../../shell/assets/frames';

export type Page = 'collision' | 'animation' | 'data' | 'terrains';
export type LayoutId = keyof typeof TERRAIN_LAYOUTS;

export class TilesetDraft {
  readonly url: string;
  readonly page = ref<Page>('collision');
  readonly selected = shallowRef<readonly string[]>([]);
  /** What a press on the sheet does on the Terrains page. With a layout, `ground` fills the places that are left. */
  readonly brush = ref<{ set: number; terrain: number; ground: number; layout?: LayoutId }>({
    set: 0,
    terrain: 1,
    ground: 0,
  });
  private readonly history = shallowRef<{ steps: readonly Sheet[]; at: number; key?: unknown }>({
    steps: [],
    at: 0,
  });

  readonly sheet = computed(() => this.history.value.steps[this.history.value.at]);
  readonly canUndo = computed(() => this.history.value.at > 0);
  readonly canRedo = computed(() => this.history.value.at < this.history.value.steps.length - 1);
  readonly frames = computed(() => framesOf(this.sheet.value, this.size));
  readonly byName = computed(() => new Map(this.frames.value.map((frame) => [frame.name, frame])));
  readonly chosen = computed(() => this.selected.value.flatMap((name) => this.byName.value.get(name) ?? []));
  readonly tiles = computed(() => this.chosen.value.map(({ name }) => this.tileOf(name)));
  readonly sets = computed(() => savedTerrainSets(this.sheet.value));
  readonly set = computed(() => this.sets.value.at(this.brush.value.set));
  readonly problems = computed(() => sheetProblems(this.sheet.value));

  constructor(
    readonly path: string,
    readonly size: Vec2,
    readonly saved: Sheet,
  ) {
    this.url = useProject().urlOf(path);
    this.history.value = { steps: [fitSheet(saved, size)], at: 0 };
    markRaw(this);
  }

  tileOf(frame: string): TileProperties {
    return sheetTiles(this.sheet.value).get(frame) ?? PLAIN_TILE;
  }

  frameAt([x, y]: Vec2): Frame | undefined {
    return this.frames.value.findLast(
      (frame) => x >= frame.x && y >= frame.y && x < frame.x + frame.width && y < frame.y + frame.height,
    );
  }

  /** Changes that follow each other with one `key`, as in a drag, are one step. */
  change(sheet: Sheet, key?: unknown): void {
    const { steps, at, key: last } = this.history.value;
    const kept = key !== undefined && key === last ? at : at + 1;
    this.history.value = { steps: [...steps.slice(0, kept), sheet], at: kept, key };
  }

  changeTiles(change: Parameters<typeof withTiles>[2], key?: unknown): void {
    const { value: names } = this.selected;
    this.change(
      withTiles(this.sheet.value, names, change),
      typeof key === 'string' ? [key, ...names].join('\0') : key,
    );
  }

  changeSets(sets: readonly TerrainSet[], key?: unknown): void {
    this.change(withTerrainSets(this.sheet.value, sets), key);
  }

  changeSet(set: TerrainSet, key?: unknown): void {
    this.changeSets(this.sets.value.with(this.brush.value.set, set), key);
    this.showTerrains(set.name);
  }

  step(by: 1 | -1): void {
    const { steps, at } = this.history.value;
    if (steps[at + by]) this.history.value = { steps, at: at + by };
    if (!this.set.value) this.brush.value.set = 0;
  }

  showTerrains(name?: string): void {
    this.page.value = 'terrains';
    this.brush.value.set = Math.max(
      0,
      this.sets.value.findIndex((set) => set.name === name),
    );
  }
}

export const DRAFT: InjectionKey<TilesetDraft> = Symbol('tileset');

export function useDraft(): TilesetDraft {
  return inject(DRAFT)!;
}
