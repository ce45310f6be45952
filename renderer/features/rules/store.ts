/**
 * The rule layer that the editor shows, and its rules. The main process owns their text, as it does a script's; an edit
 * here replaces that text, which rebuilds the level as one undo step. The layer stays while other things are selected,
 * so that values can be painted beside it.
 */
import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import { toProblem, type Problem } from '../../../core/base/problem';
import { entityById } from '../../../core/build/ownership';
import { isRuleLayer, ruleLayerOf } from '../../../core/build/rule-layers/layer';
import { readLayer } from '../../../core/build/rule-layers/reading';
import { LayerRun } from '../../../core/build/rule-layers/run';
import { kilnBuilder, tilemap, valueGrid } from '../../../core/components';
import { gridOf } from '../../../core/fields';
import type { ArgsOf } from '../../../core/protocol/table';
import { eachRule, readRules, writeRules, type RuleSet } from '../../../core/rules';
import type { Entity, World } from '../../../core/world';
import {
  attempt,
  notify,
  on,
  perDocument,
  request,
  showError,
  useDocuments,
  useProject,
} from '../../shell/app';
import { useTileSheet } from '../../shell/assets/tile-sheet';
import { showUpdateReport } from '../../shell/assets/uses';
import { toHex } from '../../shell/fields/color';
import { stable } from '../../kit';

export interface Focus {
  readonly kind: 'rule' | 'group';
  readonly id: number;
}

/** What the next click in the level does. */
export type Picking = 'rule' | 'example';

/** The entity's own rule layer, or those under it if it is a grid. */
function layersOf(world: World, entity: Entity): Entity[] {
  const own = ruleLayerOf(world, entity);
  if (own || !gridOf(entity.components)) return own ? [own] : [];
  return Array.from(world.childrenOf(entity.handle), (child) => world.get(child)).filter(isRuleLayer);
}

export const useRules = defineStore('rules', () => {
  const [documents, project] = [useDocuments(), useProject()];
  const shownIds = perDocument<string>();
  const failures = perDocument<ReadonlyMap<string, Problem | undefined>>();
  const text = shallowRef<string>();
  const focus = shallowRef<Focus>();
  /** The rule that the pointer rests on in the list, and those that made the cell it rests on in the level. */
  const [hovered, pointed] = [ref<number>(), shallowRef<readonly number[]>([])];
  const picking = ref<Picking>();
  /** The level says which rule made a cell only while the editor can be seen. */
  const isOnScreen = ref(false);
  let editsInFlight = 0;

  /** The layers that the selection belongs to. */
  const selected = computed(() => {
    const { live, selection } = documents.active ?? {};
    return live && selection?.ids.length === 1 ? layersOf(live, selection.primary!) : [];
  });
  watch(selected, (layers) => {
    if (layers.length > 0 && !layers.some(({ id }) => id === shownIds.get(documents.activeId)))
      show(layers[0].id!);
  });

  const layer = computed(() => {
    const entity = documents.active && entityById(documents.active.live, shownIds.get(documents.activeId));
    return entity && isRuleLayer(entity) ? entity : undefined;
  });
  const resolve = (reference: string | undefined): string | undefined =>
    reference && project.index.resolve(reference, documents.active!.path)?.path;
  const path = computed(() => resolve(layer.value && kilnBuilder.of(layer.value.components)!.source));

  watch(path, async (now) => {
    text.value = focus.value = picking.value = undefined;
    const buffer =
      now === undefined ? undefined : await request('scripts.open', { path: now }).catch(showError);
    if (now === path.value) text.value = buffer?.text;
  });

  const otherUsers = ref(0);
  /** The files that were edited here, and whose other users have not been updated since. */
  const lagging = reactive(new Set<string>());
  const othersLag = computed(() => lagging.has(path.value!));
  watch([path, isOnScreen, () => documents.activeId], async ([file, isSeen], _, onCleanup) => {
    let isWanted = true;
    onCleanup(() => (isWanted = false));
    const uses = file && isSeen ? await request('assets.uses', { path: file }).catch(() => []) : [];
    const files = new Set(uses.flatMap(({ file, entity }) => (entity === undefined ? [] : file)));
    if (isWanted) otherUsers.value = files.size - Number(files.has(documents.active?.path ?? ''));
  });

  async function updateUsers(): Promise<void> {
    const file = path.value!;
    const report = await attempt('rules.updateUsers', {
      document: documents.activeId!,
      layer: layer.value!.id!,
    });
    if (!report) return;
    lagging.delete(file);
    showUpdateReport(report);
  }

  on('scripts.changed', (change) => {
    if (change.path === path.value && change.text !== undefined && editsInFlight === 0)
      text.value = change.text;
  });
  on('builders.status', ({ document, targets }) => {
    failures.set(document, new Map(targets.map(({ id, problem }) => [id, problem])));
    // Typing in the code pane is not announced.
    if (path.value !== undefined && editsInFlight === 0 && document === documents.activeId)
      void refresh(path.value);
  });

  async function refresh(file: string): Promise<void> {
    const buffer = await request('scripts.open', { path: file }).catch(() => undefined);
    if (file === path.value && editsInFlight === 0) text.value = buffer?.text;
  }

  const parsed = computed((): { set?: RuleSet; fault?: Problem } => {
    try {
      return text.value === undefined ? {} : { set: readRules(text.value, path.value) };
    } catch (error) {
      return { fault: toProblem(error) };
    }
  });
  const set = computed(() => parsed.value.set);
  const problem = computed(
    () => parsed.value.fault ?? failures.get(documents.activeId)?.get(layer.value?.id ?? ''),
  );
  const placed = computed(
    () => new Map(set.value ? eachRule(set.value).map((entry) => [entry.rule.id, entry]) : []),
  );

  const reading = computed(() => layer.value && readLayer(documents.active!.live, layer.value));
  /** The rules over the level as it is now. */
  const run = computed(() =>
    set.value && reading.value?.grid.length
      ? new LayerRun(set.value, layer.value!, reading.value)
      : undefined,
  );
  /** What patterns can name, in order, each with its colour. The tiles of another layer have none. */
  const values = stable(
    () => {
      const found = (reading.value?.grid ?? []).flatMap(({ components }): [string, string][] => {
        const own = valueGrid.of(components)?.values;
        if (own) return Object.entries(own).map(([name, { color }]) => [name, toHex(color.slice(0, 3))]);
        return tilemap.of(components)!.palette.map((name) => [name, '']);
      });
      return [...new Map(found)].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
    },
    (a, b) => JSON.stringify(a) === JSON.stringify(b),
  );

  const { source: sheet } = useTileSheet(() => resolve(set.value?.texture));
  const { source: readSheet } = useTileSheet(() =>
    resolve(tilemap.of(reading.value?.grid[0]?.components ?? {})?.texture),
  );

  function show(id: string): void {
    shownIds.set(documents.activeId!, id);
  }

  async function change(label: string, next: RuleSet, unpin?: ArgsOf<'rules.edit'>['unpin']): Promise<void> {
    const [file, written] = [path.value!, writeRules(next)];
    if (written === text.value && !unpin) return;
    try {
      readRules(written, file);
    } catch (error) {
      return notify(toProblem(error).message, 'error');
    }
    text.value = written;
    lagging.add(file);
    editsInFlight++;
    await request('rules.edit', {
      document: documents.activeId!,
      path: file,
      text: written,
      label,
      unpin,
    }).catch(showError);
    editsInFlight--;
    await refresh(file);
  }

  return {
    layer,
    selected,
    path,
    set,
    problem,
    placed,
    reading,
    run,
    values,
    sheet,
    readSheet,
    focus,
    hovered,
    pointed,
    picking,
    isOnScreen,
    otherUsers,
    othersLag,
    updateUsers,
    show,
    change,
  };
});
