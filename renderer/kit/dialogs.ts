import { shallowRef, type Component } from 'vue';
import ChoiceDialog from './ChoiceDialog.vue';
import PromptDialog from './PromptDialog.vue';

interface OpenDialog {
  readonly id: number;
  readonly component: Component;
  readonly props: object;
  close(result?: unknown): void;
}

export interface Choice<Value extends string = string> {
  readonly value: Value;
  readonly label: string;
  readonly variant?: 'primary' | 'danger';
}

export interface Question {
  readonly title: string;
  readonly message?: string;
  /** Listed under the message, such as the files concerned. */
  readonly details?: readonly string[];
}

export interface Prompt {
  readonly title: string;
  readonly label: string;
  readonly message?: string;
  readonly value?: string;
  readonly placeholder?: string;
  readonly confirmLabel?: string;
  /** Says what is wrong with the text, or nothing when it is fine. */
  readonly validate?: (text: string) => string | null | undefined;
}

let nextId = 1;

export const openDialogs = shallowRef<readonly OpenDialog[]>([]);

/** Shows a component built on UiDialog, and resolves to what it emits with `close`: nothing, if dismissed. */
export function openDialog<Result = void>(
  component: Component,
  props: object = {},
): Promise<Result | undefined> {
  return new Promise((resolve) => {
    const id = nextId++;
    const close = (result?: unknown): void => {
      openDialogs.value = openDialogs.value.filter((other) => other.id !== id);
      resolve(result as Result | undefined);
    };
    openDialogs.value = [...openDialogs.value, { id, component, props, close }];
  });
}

/** Offers the choices as buttons after Cancel, which resolves to nothing. `cancelLabel: null` leaves it out. */
export function chooseDialog<const Value extends string>(
  options: Question & { readonly choices: readonly Choice<Value>[]; readonly cancelLabel?: string | null },
): Promise<Value | undefined> {
  return openDialog<Value>(ChoiceDialog, options);
}

export async function confirmDialog(
  options: Question & { readonly confirmLabel?: string; readonly danger?: boolean },
): Promise<boolean> {
  const { confirmLabel = 'OK', danger, ...question } = options;
  const choice: Choice = { value: 'yes', label: confirmLabel, variant: danger ? 'danger' : 'primary' };
  return (await chooseDialog({ ...question, choices: [choice] })) === 'yes';
}

/** Resolves to the trimmed text, which is never empty, or to nothing if cancelled. */
export function promptDialog(options: Prompt): Promise<string | undefined> {
  return openDialog<string>(PromptDialog, { prompt: options });
}
