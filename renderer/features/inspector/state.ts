import { reactive, ref, shallowRef } from 'vue';
import type { Json } from '../../../core/json/value';

/** Whether the list of Add Component is open. */
export const choosingComponent = ref(false);

/** The component types whose sections are folded, whichever entity is selected. */
export const foldedTypes = reactive(new Set<string>());

/** What Copy Values last took. */
export const copiedComponent = shallowRef<{ readonly type: string; readonly payload: Json }>();
