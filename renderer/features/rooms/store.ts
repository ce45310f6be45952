/**
 * What the window knows of world maps. Places come from a map's own mirror, so a drag shows at once. How large each
 * room is comes from a survey by the main process, which is asked for again whenever files or the active document change.
 */
import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import type { LocatedRoom } from '../../../core/content';
import type { Survey } from '../../../core/protocol/features/rooms';
import {
  mapRoomOf,
  overlapsOf,
  placeRoom,
  rectSize,
  roomGridOf,
  shiftRect,
  START_ROOM,
  type Rect,
} from '../../../core/rooms';
import {
  perDocument,
  request,
  showError,
  useDocuments,
  useProject,
  type EditorDocument,
} from '../../shell/app';

export interface ShownRoom extends LocatedRoom {
  readonly locked: boolean;
}

/** In its scene's own space. */
export function ownBounds({ area, position }: LocatedRoom): Rect {
  return shiftRect(area, [-position[0], -position[1]]);
}

export function sizeOf({ area }: LocatedRoom): string {
  return rectSize(area)
    .map((side) => Number(side.toFixed(2)))
    .join(' × ');
}

export const useRooms = defineStore('rooms', () => {
  const [documents, project] = [useDocuments(), useProject()];
  const surveys = perDocument<Survey | undefined>();
  const depths = perDocument<number>();
  const shown = perDocument<number>();
  let asked = 0;

  /** The active document, if it is a world map. */
  const map = computed(() => (documents.active?.kind === 'worldmap' ? documents.active : undefined));
  const survey = computed(() => surveys.get(documents.activeId));
  const places = computed(() =>
    (map.value?.live.entities() ?? []).flatMap((entity) => {
      const room = mapRoomOf(entity);
      return room ? [{ ...room, editor: entity.editor }] : [];
    }),
  );
  const rooms = computed(() => {
    const byScene = new Map(survey.value?.rooms.map((room) => [room.scene, room]));
    return places.value.flatMap(({ editor, ...place }): ShownRoom[] => {
      const known = byScene.get(place.scene);
      if (!known || editor.hidden === true) return [];
      return [{ ...known, ...placeRoom(place, ownBounds(known)), locked: editor.locked === true }];
    });
  });
  const depth = computed({
    get: () => depths.get(map.value?.id) ?? 0,
    set: (value) => void depths.set(map.value?.id, value),
  });
  const floor = computed(() => rooms.value.filter((room) => room.depth === depth.value));
  const selected = computed(() => rooms.value.filter(({ id }) => map.value!.selection.idSet.has(id)));
  const overlaps = computed(() => overlapsOf(floor.value.filter(({ failure }) => !failure)));
  const grid = computed(() => map.value && roomGridOf(map.value.live.header.metadata));
  const start = computed(() =>
    rooms.value.find(({ id }) => id === map.value!.live.header.metadata.editor[START_ROOM]),
  );
  /** The active scene, as the world map that holds it has it. */
  const here = computed(() => survey.value?.rooms.find(({ path }) => path === documents.active?.path));

  async function refresh(document: EditorDocument | undefined): Promise<void> {
    if (!document || document.kind === 'prefab' || document.failure) return;
    const own = ++asked;
    const found = await request('rooms.survey', { path: document.path }).catch(showError);
    // An earlier survey may have taken longer than a later one.
    if (documents.all.includes(document) && own > (shown.get(document.id) ?? 0)) {
      shown.set(document.id, own);
      surveys.set(document.id, found);
    }
  }

  watch(
    [
      () => documents.active,
      () => documents.active?.path,
      () => documents.all.length,
      () => project.version,
      () => places.value.map(({ scene }) => scene).join('\0'),
    ],
    ([document]) => refresh(document),
  );
  // A map opens on a depth that has rooms, and follows the selection to another.
  watch(
    [() => places.value.find(({ id }) => id === map.value!.selection.ids.at(-1))?.depth, map],
    ([chosen]) => {
      const all = places.value.map((room) => room.depth);
      if (chosen !== undefined) depth.value = chosen;
      else if (map.value && !depths.has(map.value.id)) depth.value = all.includes(0) ? 0 : (all[0] ?? 0);
    },
  );

  /** A room that the view should go to, unless it shows there already. */
  const sought = ref<string>();

  return { sought, map, survey, places, rooms, depth, floor, selected, overlaps, grid, start, here, refresh };
});
