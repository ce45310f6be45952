// Local storage lies in the user's data folder, so none of this reaches a project. Without a window nothing is kept.

import { reactive, watch } from 'vue';

export function remember(key: string, value: unknown): void {
  globalThis.window?.localStorage.setItem(key, JSON.stringify(value));
}

export function recall<T>(key: string): T | undefined {
  try {
    return (JSON.parse(window.localStorage.getItem(key) ?? 'null') as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Reactive, and stored at every change. */
export function storedSettings<T extends object>(key: string, defaults: T): T {
  const settings = reactive({ ...defaults, ...recall<T>(key) }) as T;
  watch(settings, () => remember(key, settings));
  return settings;
}
