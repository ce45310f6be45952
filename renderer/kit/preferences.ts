// What the user chose in Settings. It holds for every project, and other windows follow at once.
import { reactive, watch } from 'vue';
import { recall, remember } from './storage';

const STORAGE_KEY = 'kiln.preferences';

export const CODE_FONT_SIZES = { min: 8, max: 32 };

export interface Preferences {
  scale: number;
  wheel: 'auto' | 'zoom' | 'pan';
  codeFontSize: number;
  /** By action id, in place of the action's own. */
  shortcuts: Record<string, string[]>;
}

export function storedPreferences(): Preferences {
  return { scale: 1, wheel: 'auto', codeFontSize: 12, shortcuts: {}, ...recall<Preferences>(STORAGE_KEY) };
}

export const preferences = reactive(storedPreferences());

watch(preferences, () => remember(STORAGE_KEY, preferences));
globalThis.window?.addEventListener('storage', ({ key }) => {
  if (key === STORAGE_KEY) Object.assign(preferences, storedPreferences());
});
