/** The part of an entity field that reaches into another scene. */
import { DoorOpen } from 'lucide-vue-next';
import { computed, shallowRef, watch, type ComputedRef, type InjectionKey } from 'vue';
import { parseRoomReference, roomReference } from '../../../core/components';
import { stemOf } from '../../../core/project';
import type { SearchHit } from '../../../core/protocol/features/rooms';
import { openDialog } from '../../kit';
import { attempt, useProject, type EditorDocument } from '../app';
import { referenceTo, resolveAsset } from '../assets/side-files';
import type { PickerItem, PickerSource } from './picker';
import SearchDialog from './SearchDialog.vue';

/** Whether the entity fields below may reach into another scene: the engine's and a builder's cannot. */
export const REACHES_ROOMS: InjectionKey<() => boolean> = Symbol('reaches rooms');

/** No id is blank. */
export const OTHER_ROOM = ' ';
const OFFER: PickerItem = { value: OTHER_ROOM, label: 'In another room…', icon: DoorOpen };

export interface FarTarget {
  readonly text: string;
  /** Undefined if it is missing, or not looked up yet. */
  readonly hit?: SearchHit;
  readonly missing: boolean;
}

/** The offer follows "None", or comes last after a search. */
export function withOtherRooms(source: PickerSource, reaches: () => boolean): PickerSource {
  return (query) => {
    const items = source(query);
    return reaches() ? items.toSpliced(query === '' ? 1 : items.length, 0, OFFER) : items;
  };
}

/** Undefined if the user cancels. */
export async function chooseInOtherRoom(
  from: EditorDocument | undefined,
  current: string,
): Promise<string | undefined> {
  const file = resolveAsset(from, parseRoomReference(current)?.scene ?? '')?.path ?? '';
  const search = { query: '', scope: 'all', file };
  const hit = await openDialog<SearchHit>(SearchDialog, {
    title: 'Choose an Entity in Another Room',
    search,
    scenesOnly: true,
  });
  if (!hit) return undefined;
  return hit.file === from?.path
    ? hit.entity
    : roomReference({ scene: referenceTo(from, hit.file), entity: hit.entity });
}

/** Undefined while the value is no reference into a scene. */
export function useFarTarget(
  from: EditorDocument | undefined,
  value: () => string,
): ComputedRef<FarTarget | undefined> {
  const project = useProject();
  const named = computed(() => parseRoomReference(value()));
  const found = shallowRef<{ readonly hit?: SearchHit }>();
  watch(
    [named, () => project.version],
    async ([reference], _before, onCleanup) => {
      let current = true;
      onCleanup(() => (current = false));
      found.value = undefined;
      if (!reference) return;
      const file = resolveAsset(from, reference.scene)?.path;
      const result =
        file === undefined
          ? undefined
          : await attempt('search.find', { query: reference.entity, scope: 'name', file });
      if (current) found.value = { hit: result?.hits.find(({ entity }) => entity === reference.entity) };
    },
    { immediate: true },
  );
  return computed(() => {
    if (!named.value) return undefined;
    const hit = found.value?.hit;
    const missing = found.value !== undefined && !hit;
    return {
      hit,
      missing,
      text: `${hit?.name ?? named.value.entity} in ${stemOf(named.value.scene)}${missing ? ' (missing)' : ''}`,
    };
  });
}
