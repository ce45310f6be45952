import { defineStore } from 'pinia';
import { computed, markRaw, onScopeDispose, ref, shallowRef, watch } from 'vue';
import type { ChangeTracker, Handle, World } from '../../../core/world';
import { useDocuments } from '../../shell/app';
import { entityFilter } from './search';
import { TreeRows } from './tree-rows';

/** The rows of the active document, kept in step with its mirror. */
export const useHierarchy = defineStore('hierarchy', () => {
  const documents = useDocuments();
  const query = ref('');
  /** The id of the entity whose name is being typed. */
  const renaming = ref<string>();
  const tree = shallowRef<TreeRows>();
  const folding = ref(0);
  /** Changes whenever the rows, or what they show, may have. */
  const version = computed(() => [tree.value, documents.version, folding.value]);
  const folds = new WeakMap<World, Map<string, boolean>>();
  let tracker: ChangeTracker | undefined;

  function start(): void {
    const { world } = documents;
    tracker?.dispose();
    tracker = world?.track();
    renaming.value = undefined;
    if (world && !folds.has(world)) folds.set(world, new Map());
    tree.value = world && markRaw(new TreeRows(world, folds.get(world)!, entityFilter(query.value)));
  }

  // Synchronous, so that no row ever names an entity that is gone.
  watch([() => documents.world, query], start, { immediate: true, flush: 'sync' });
  watch(
    () => documents.version,
    () => tracker && tree.value?.apply(tracker.take()),
    { flush: 'sync' },
  );
  onScopeDispose(() => tracker?.dispose());

  function setExpanded(handle: Handle, expanded: boolean, withDescendants = false): void {
    tree.value?.setExpanded(withDescendants ? tree.value.world.subtree(handle) : [handle], expanded);
    folding.value++;
  }

  function setAllExpanded(expanded: boolean): void {
    const world = tree.value?.world;
    const parents = world
      ?.entities()
      .map(({ handle }) => handle)
      .filter((handle) => world.childrenOf(handle).size > 0);
    tree.value?.setExpanded(parents ?? [], expanded);
    folding.value++;
  }

  function reveal(handle: Handle): void {
    tree.value?.reveal(handle);
    folding.value++;
  }

  return { query, renaming, tree, version, setExpanded, setAllExpanded, reveal };
});
