import { ref, watch } from 'vue';
import { getPath } from '../../../core/json/value';
import { showError, useDocuments, useProject, useSelection } from '../../shell/app';
import { opensAsText } from '../../shell/assets/kinds';
import { dock } from '../../shell/workbench/dock/dock';
import { useScripts } from './store';

/** Selecting a builder's target, or an entity with a gameplay script, shows its source. */
export function followSelection(): void {
  const selection = useSelection();
  const documents = useDocuments();
  const project = useProject();

  const sourceOfSelection = (): string | undefined => {
    const { active } = documents;
    if (!active || selection.ids.length !== 1) return undefined;
    const { components, link } = selection.entities[0];
    // Whoever places a parametric prefab wants its handles, and the room to drag them.
    const source =
      (link ? undefined : getPath(components, ['kiln.builder', 'source'])) ??
      getPath(components, ['kiln.script', 'source']);
    const path = typeof source === 'string' ? project.index.resolve(source, active.path)?.path : undefined;
    return path !== undefined && opensAsText(path) ? path : undefined;
  };

  // A press that selects may begin a drag, which loading Monaco would make stutter.
  const pressed = ref(false);
  globalThis.window?.addEventListener('pointerdown', () => (pressed.value = true), true);
  for (const type of ['pointerup', 'pointercancel'])
    globalThis.window?.addEventListener(type, () => (pressed.value = false), true);
  let waiting: string | undefined;

  function showWaiting(): void {
    if (pressed.value || waiting === undefined) return;
    dock.value?.bringForward('code');
    useScripts().open(waiting).catch(showError);
    waiting = undefined;
  }

  watch(pressed, showWaiting);
  watch([sourceOfSelection, () => selection.ids], ([path]) => {
    waiting = path;
    showWaiting();
  });
}
