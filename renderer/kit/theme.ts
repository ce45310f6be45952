import { computed, ref, watch } from 'vue';

export type ThemePreference = 'dark' | 'light' | 'system';

const STORAGE_KEY = 'kiln.theme';
const systemIsLight = ref(false);
export const themePreference = ref<ThemePreference>('dark');

/** The theme in force. Watch it to redraw whatever is not styled by CSS. */
export const theme = computed<'dark' | 'light'>(() => {
  if (themePreference.value !== 'system') return themePreference.value;
  return systemIsLight.value ? 'light' : 'dark';
});

/** Keeps the page in the theme that the user chose. */
export function applyTheme(): void {
  const lightSystem = matchMedia('(prefers-color-scheme: light)');
  systemIsLight.value = lightSystem.matches;
  lightSystem.addEventListener('change', (event) => (systemIsLight.value = event.matches));
  const stored = localStorage.getItem(STORAGE_KEY);
  if (stored === 'light' || stored === 'system') themePreference.value = stored;
  watch(themePreference, (preference) => localStorage.setItem(STORAGE_KEY, preference));
  // Synchronous, so that other watchers of the theme already read the new colours.
  watch(theme, (name) => (document.documentElement.dataset.theme = name), { immediate: true, flush: 'sync' });
}

/** A token such as `--accent` as `#rrggbb` or `#rrggbbaa`, for canvases. The `-soft` tokens have no such form. */
export function themeColor(token: `--${string}`): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(token).trim();
  // The CSS minifier shortens colours where it can.
  return /^#[\da-f]{3,4}$/i.test(value) ? value.replace(/[\da-f]/gi, '$&$&') : value;
}
