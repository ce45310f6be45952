import { reactive } from 'vue';
import type { JsonPath } from '../../../core/json/value';
import { useFieldHost, type Change } from './host';

/** What a control does to its field. `inside` leads from the field to a part of it. */
export interface FieldEdit {
  /** Why the last value was refused. */
  error: string | undefined;
  /** Resolves to whether the value was accepted. */
  set(change: Change, inside?: JsonPath): Promise<boolean>;
  drag(change: Change, inside?: JsonPath): void;
  endDrag(cancelled?: boolean): void;
  /** For typing that never became a value. */
  refuse(reason: string): void;
}

export function useFieldEdit(path: () => JsonPath): FieldEdit {
  const host = useFieldHost();

  async function write(change: Change, inside: JsonPath, dragging: boolean): Promise<boolean> {
    try {
      await host.write([...path(), ...inside], change, dragging);
      edit.error = undefined;
    } catch (error) {
      edit.error = error instanceof Error ? error.message : String(error);
    }
    return edit.error === undefined;
  }

  const edit: FieldEdit = reactive({
    error: undefined,
    set: (change: Change, inside: JsonPath = []) => write(change, inside, false),
    drag: (change: Change, inside: JsonPath = []) => void write(change, inside, true),
    endDrag: (cancelled = false) => host.endDrag(cancelled),
    refuse: (reason: string) => void (edit.error = reason),
  });
  return edit;
}
