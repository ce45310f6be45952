import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { Vec2 } from '../../../../core/math';

/** What other panels may know or ask of the viewport. */
export const useViewport = defineStore('viewport', () => {
  /** The id of the tool in use. */
  const tool = ref('tool.move');
  /** The middle of the view in world units: where new entities go. */
  const centre = shallowRef<Vec2>([0, 0]);
  /** The whole units nearest to `centre`. */
  const roundCentre = computed((): Vec2 => [
    Math.round(centre.value[0]) + 0,
    Math.round(centre.value[1]) + 0,
  ]);
  /** Where the pointer last was over the viewport, in world units. */
  const cursor = shallowRef<Vec2>();
  /** The prefab or image that the stamp tool places. */
  const stamp = shallowRef<{ readonly path: string; readonly frame?: string }>();
  /** The id of the only tilemap that is not dimmed, if the others are. */
  const spotlight = ref<string>();

  return { spotlight, tool, centre, roundCentre, cursor, stamp };
});
