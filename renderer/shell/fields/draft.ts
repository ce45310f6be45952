import { computed, onBeforeUnmount, ref, type ComputedRef } from 'vue';

export interface Draft {
  /** What the input shows: the typing, or else the value. */
  readonly text: ComputedRef<string>;
  type(event: Event): void;
  commit(): Promise<void>;
  cancel(event: KeyboardEvent): void;
}

/** Typing that is submitted on Enter or on leaving, after which the input shows the real value again. */
export function useDraft(value: () => string, submit: (text: string) => unknown): Draft {
  const typed = ref<string>();
  let submitted = false;

  async function commit(): Promise<void> {
    if (typed.value === undefined || submitted) return;
    submitted = true;
    await submit(typed.value);
    if (submitted) typed.value = undefined;
  }

  // A click on another entity removes the input before it loses the focus.
  onBeforeUnmount(() => void commit());

  return {
    text: computed(() => typed.value ?? value()),
    type(event) {
      submitted = false;
      typed.value = (event.target as HTMLInputElement).value;
    },
    commit,
    cancel(event) {
      if (typed.value !== undefined) event.stopPropagation();
      typed.value = undefined;
    },
  };
}
