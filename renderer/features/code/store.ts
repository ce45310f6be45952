import { defineStore } from 'pinia';
import { computed, ref, shallowReactive, shallowRef } from 'vue';
import { fileNameOf } from '../../../core/project';
import type { ScriptBuffer } from '../../../core/protocol/features/scripts';
import { attempt, on, request, showError, type CodeLocation } from '../../shell/app';
import { chooseDialog } from '../../kit';

/** The code pane's tabs, and its copies of the buffers that the main process owns. It needs no Monaco. */
export const useScripts = defineStore('scripts', () => {
  /** Those in tabs, and those that they import. */
  const buffers = shallowReactive(new Map<string, ScriptBuffer>());
  const tabs = shallowRef<readonly string[]>([]);
  const activePath = ref<string>();
  const active = computed(() => (activePath.value === undefined ? undefined : buffers.get(activePath.value)));
  /** Where the cursor is to go, until the editor has put it there. */
  const destination = shallowRef<CodeLocation>();
  const editsInFlight = new Map<string, number>();
  /** Tabs that closed because their file went. It may turn out to have been moved. */
  const vanished = new Map<string, { readonly wasActive: boolean }>();
  let wanted: string | undefined;

  function remember(buffer: ScriptBuffer): void {
    if (!buffers.has(buffer.path)) buffers.set(buffer.path, buffer);
  }

  async function addTab(path: string): Promise<void> {
    if (!buffers.has(path)) remember(await request('scripts.open', { path }));
    if (!tabs.value.includes(path)) tabs.value = [...tabs.value, path];
    activePath.value ??= path;
  }

  async function open(path: string): Promise<void> {
    wanted = path;
    await addTab(path);
    if (wanted === path) activePath.value = path;
  }

  async function goTo(location: CodeLocation): Promise<void> {
    await open(location.path);
    destination.value = location;
  }

  function removeTab(path: string): void {
    const index = tabs.value.indexOf(path);
    tabs.value = tabs.value.filter((other) => other !== path);
    if (activePath.value === path) activePath.value = tabs.value.at(Math.max(0, index - 1));
  }

  async function close(path: string): Promise<void> {
    if (buffers.get(path)?.dirty) {
      const choice = await chooseDialog({
        title: `Save ${fileNameOf(path)}?`,
        message: 'Its edits are lost if you do not.',
        choices: [
          { value: 'discard', label: 'Don’t Save' },
          { value: 'save', label: 'Save', variant: 'primary' },
        ],
      });
      if (choice === undefined) return;
      await request(`scripts.${choice}`, { path });
    }
    removeTab(path);
  }

  async function edit(path: string, text: string): Promise<void> {
    buffers.set(path, { ...buffers.get(path)!, text });
    editsInFlight.set(path, (editsInFlight.get(path) ?? 0) + 1);
    await attempt('scripts.edit', { path, text });
    editsInFlight.set(path, (editsInFlight.get(path) ?? 1) - 1);
  }

  on('scripts.changed', ({ text, ...status }) => {
    const { path, dirty, missing } = status;
    const known = buffers.get(path);
    // An edit that is on its way will replace this text there, so the typed one stays here too.
    if (known)
      buffers.set(path, {
        ...status,
        text: text === undefined || editsInFlight.get(path) ? known.text : text,
      });
    // Unsaved edits are never out of sight, wherever they came from.
    if (dirty) addTab(path).catch(() => undefined);
    else if (missing) {
      if (tabs.value.includes(path)) vanished.set(path, { wasActive: activePath.value === path });
      removeTab(path);
      buffers.delete(path);
    }
  });

  on('assets.moved', ({ moves }) => {
    for (const [from, to] of moves) {
      const tab = vanished.get(from);
      if (tab) (tab.wasActive ? open : addTab)(to).catch(showError);
    }
    vanished.clear();
  });

  on('project.opened', () => {
    vanished.clear();
    tabs.value = [];
    activePath.value = wanted = undefined;
    buffers.clear();
  });

  return { buffers, tabs, activePath, active, destination, remember, open, goTo, close, edit };
});
