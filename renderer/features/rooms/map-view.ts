import { Pencil, Plus, Trash2 } from 'lucide-vue-next';
import { watch } from 'vue';
import { fileKindOf } from '../../../core/project';
import { rectAround } from '../../../core/rooms';
import { navigation, showError, type DocumentView } from '../../shell/app';
import { addRoom, centredOn, openRoom, placeScene, renameScene, trashRooms } from './commands';
import { mapTool, pointOn, roomAt } from './map-tool';
import MapToolbar from './MapToolbar.vue';
import { useRoomPictures } from './pictures';
import { useRooms } from './store';

export function mapView(): DocumentView {
  const [store, pictures] = [useRooms(), useRoomPictures()];
  /** A request to frame that came before the rooms' sizes were known. */
  let owed: { readonly map: unknown; readonly ids: readonly string[] } | undefined;
  watch(
    () => store.survey,
    () => {
      const due = owed;
      owed = undefined;
      if (due && due.map === store.map && store.survey) navigation.frame.emit(due.ids);
      else if (due?.map === store.map) owed = due;
    },
  );

  return {
    kind: 'worldmap',
    tool: mapTool,
    toolbar: MapToolbar,
    adds: ['rooms.add'],

    hint() {
      if (store.places.length === 0)
        return 'This map is empty. Double-click to add a room, or drag a scene here from Assets.';
      if (pictures.pending > 1) return `Drawing the rooms: ${pictures.pending} to go…`;
      if (store.overlaps.length > 0)
        return 'Some rooms overlap. Drag them apart, or move one to another depth.';
      return 'Double-click a room to edit it, or empty ground to add one · Alt-drag copies';
    },

    extentOf(_context, ids) {
      if (!store.survey) owed = { map: store.map, ids };
      const chosen = store.rooms.filter(({ id }) => ids.length === 0 || ids.includes(id));
      const all = rectAround(chosen.map(({ area }) => area));
      return all && { min: [all.left, all.bottom, 0], max: [all.right, all.top, 0] };
    },

    doubleClick(context, pointer) {
      const room = roomAt(context, pointer);
      (room ? openRoom(room) : addRoom(centredOn(pointOn(context, pointer)))).catch(showError);
    },

    menuAt(context, pointer) {
      const room = roomAt(context, pointer);
      const spot = centredOn(pointOn(context, pointer));
      if (!room)
        return [
          { label: 'Add Room Here…', icon: Plus, run: () => addRoom(spot).catch(showError) },
          'edit.paste',
          '-',
          'view.frameAll',
        ];
      if (!context.selection.idSet.has(room.id)) context.selection.select([room.id]);
      const hasScene = room.path !== undefined;
      return [
        ...['rooms.open', '-', 'edit.duplicate', 'edit.rename'],
        hasScene && {
          label: 'Rename Scene File…',
          icon: Pencil,
          run: () => renameScene(room).catch(showError),
        },
        ...['-', 'rooms.raise', 'rooms.lower', 'rooms.start', 'entity.locked', '-', 'edit.delete'],
        hasScene && {
          label: 'Delete with Scene File…',
          icon: Trash2,
          danger: true,
          run: () => trashRooms().catch(showError),
        },
      ];
    },

    accepts: (path) => fileKindOf(path) === 'scene',
    drop: (context, pointer, path) => placeScene(path, centredOn(pointOn(context, pointer))),
  };
}
