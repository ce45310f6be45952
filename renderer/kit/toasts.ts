import { shallowRef } from 'vue';

export interface ToastOptions {
  readonly kind?: 'info' | 'success' | 'warning' | 'error';
  readonly detail?: string;
  readonly action?: { readonly label: string; run(): unknown };
  /** Stays until it is dismissed. */
  readonly sticky?: boolean;
}

export interface Toast extends ToastOptions {
  readonly id: number;
  readonly message: string;
}

const MOST_SHOWN = 4;
let nextId = 1;

export const toasts = shallowRef<readonly Toast[]>([]);

export function dismissToast(id: number): void {
  toasts.value = toasts.value.filter((other) => other.id !== id);
}

/** Shows a passing message, in place of an earlier one with the same text. Returns what dismisses it. */
export function toast(message: string, options: ToastOptions = {}): () => void {
  const id = nextId++;
  const others = toasts.value.filter((other) => other.message !== message);
  toasts.value = [...others.slice(1 - MOST_SHOWN), { ...options, id, message }];
  const dismiss = (): void => dismissToast(id);
  const needsReading = options.kind === 'error' || options.kind === 'warning' || options.action !== undefined;
  if (!options.sticky) setTimeout(dismiss, needsReading ? 10_000 : 4_000);
  return dismiss;
}
