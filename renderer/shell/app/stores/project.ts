import { defineStore } from 'pinia';
import { computed, markRaw, ref, shallowRef, triggerRef } from 'vue';
import { FileIndex } from '../../../../core/project';
import { on } from '../client';

/** Each window has its own, since each shows another project. */
const ASSET_HOST = new URLSearchParams(globalThis.location?.search).get('assets') ?? 'project';

/** The open project's name and files. */
export const useProject = defineStore('project', () => {
  /** Undefined while no project is open. */
  const name = ref<string>();
  /** Whether the main process has said yet if there is a project. */
  const known = ref(false);
  const index = shallowRef(markRaw(new FileIndex()));
  const exported = shallowRef<ReadonlySet<string>>(new Set());
  /** The files to offer, by name: all but the copies that exports have written. */
  const authored = computed(() => [...index.value.paths].filter((path) => !exported.value.has(path)).sort());
  /** Goes up whenever a file changes, comes or goes. */
  const version = ref(0);
  const fileVersions = new Map<string, number>();
  let openedAt = 0;

  on('project.opened', (project) => {
    name.value = project?.name;
    known.value = true;
    index.value = markRaw(new FileIndex(project?.files));
    fileVersions.clear();
    openedAt = Date.now();
    version.value++;
  });

  on('project.files', ({ present, removed }) => {
    version.value++;
    for (const path of removed) index.value.delete(path);
    for (const path of present) {
      index.value.add(path);
      fileVersions.set(path, version.value);
    }
    triggerRef(index);
  });

  on('assets.exported', ({ paths }) => (exported.value = new Set(paths)));

  /** Changes when the file does, since browsers and Pixi cache by URL. Reactive. */
  function urlOf(path: string): string {
    void version.value;
    const encoded = path.split('/').map(encodeURIComponent).join('/');
    return `kiln-asset://${ASSET_HOST}/${encoded}?v=${openedAt}.${fileVersions.get(path) ?? 0}`;
  }

  return { name, known, index, authored, version, urlOf };
});
