import { inject, shallowRef, watch, type Component, type InjectionKey, type ShallowRef } from 'vue';
import type { Json, JsonPath } from '../../../core/json/value';
import type { Entity } from '../../../core/world';

/** A new value, undefined to remove the field, or a function from each target's value to its new one. */
export type Change = Json | undefined | ((current: Json | undefined) => Json | undefined);

/** Where the controls below it send their edits. */
export interface FieldHost {
  /**
   * Rejects with the reason if the value is refused. Writes with `dragging` form one undo step until
   * `endDrag`, and a function is then given the value from before the drag.
   */
  write(path: JsonPath, change: Change, dragging: boolean): Promise<void>;
  endDrag(cancelled: boolean): void;
  /** The entities being edited, from which frame and clip names are suggested. */
  entities(): readonly Entity[];
  /** Drawn beside the label of each field, with its `path` as a prop. */
  readonly decoration?: Component;
}

export const FIELD_HOST: InjectionKey<FieldHost> = Symbol('field host');

export function useFieldHost(): FieldHost {
  const host = inject(FIELD_HOST);
  if (!host) throw new Error('Field controls need a FIELD_HOST above them.');
  return host;
}

/** State that starts from a field's values, and starts afresh when the control goes on to another entity. */
export function useStartingState<T>(start: () => T): ShallowRef<T> {
  const host = useFieldHost();
  const state: ShallowRef<T> = shallowRef(start());
  watch(
    () => host.entities()[0]?.handle,
    () => (state.value = start()),
  );
  return state;
}

export function applyChange(change: Change, current: Json | undefined): Json | undefined {
  return typeof change === 'function' ? change(current) : change;
}
