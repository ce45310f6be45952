// Local storage lies in the user's data folder, so none of this reaches a project. Without a window nothing is kept.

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
