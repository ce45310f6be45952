import {
  ArrowDownToLine,
  ArrowUpToLine,
  ChevronDown,
  ChevronUp,
  DoorOpen,
  Flag,
  Frame,
  Globe,
  Plus,
} from 'lucide-vue-next';
import { fileKindOf } from '../../../core/project';
import { ROOM_ID, START_ROOM } from '../../../core/rooms';
import { defineFeature, request, useDocuments, useProject, type Action } from '../../shell/app';
import { addRoom, centredOn, changeDepth, newWorldMap, openRoom, placeScene, showOnMap } from './commands';
import { mapLayer } from './map-layer';
import { mapTakeover, playTakeover } from './map-takeover';
import { mapView } from './map-view';
import MapSettings from './MapSettings.vue';
import PlacedRoomSection from './PlacedRoomSection.vue';
import { roomLayer } from './room-layer';
import RoomSection from './RoomSection.vue';
import { roomSettings } from './settings';
import { useRooms } from './store';

export default defineFeature(() => {
  const [store, documents, project] = [useRooms(), useDocuments(), useProject()];
  const onMap = (): boolean => store.map !== undefined && documents.editable;
  const inScene = (): boolean => documents.editable && documents.active!.kind === 'scene';
  const hasRooms = (): boolean => store.selected.length > 0;

  const rows: Omit<Action, 'menu' | 'order'>[] = [
    {
      id: 'rooms.showMap',
      label: 'World Map',
      icon: Globe,
      shortcuts: ['Shift+W'],
      enabled: inScene,
      run: showOnMap,
    },
    {
      id: 'rooms.open',
      contextMenus: ['entity'],
      label: 'Edit Room',
      icon: DoorOpen,
      shortcuts: ['Enter', 'Shift+W'],
      enabled: hasRooms,
      run: () => openRoom(store.selected.at(-1)),
    },
    {
      id: 'rooms.add',
      label: 'Add Room…',
      icon: Plus,
      shortcuts: ['N'],
      enabled: onMap,
      run: () => addRoom(centredOn()),
    },
    {
      id: 'rooms.make',
      label: 'Make Room',
      icon: Frame,
      enabled: () => inScene() && documents.active!.live.find(ROOM_ID) === undefined,
      run: () => request('rooms.setBounds', { document: documents.activeId! }),
    },
    {
      id: 'rooms.neighbours',
      label: 'Show Neighbouring Rooms',
      checked: () => roomSettings.neighbours,
      run: () => (roomSettings.neighbours = !roomSettings.neighbours),
    },
    {
      id: 'rooms.start',
      contextMenus: ['entity'],
      label: 'Start the Game Here',
      icon: Flag,
      enabled: () => store.selected.length === 1,
      checked: () => store.start !== undefined && store.start === store.selected[0],
      run: () =>
        request('edit.setSceneSetting', {
          document: store.map!.id,
          path: [START_ROOM],
          value: store.selected[0].id,
        }),
    },
    {
      id: 'rooms.depthAbove',
      label: 'Show the Depth Above',
      icon: ChevronUp,
      shortcuts: ['PageUp'],
      enabled: onMap,
      run: () => showDepth(1),
    },
    {
      id: 'rooms.depthBelow',
      label: 'Show the Depth Below',
      icon: ChevronDown,
      shortcuts: ['PageDown'],
      enabled: onMap,
      run: () => showDepth(-1),
    },
    {
      id: 'rooms.raise',
      contextMenus: ['entity'],
      label: 'Move Up a Depth',
      icon: ArrowUpToLine,
      shortcuts: ['Shift+PageUp'],
      enabled: hasRooms,
      run: () => changeDepth(1),
    },
    {
      id: 'rooms.lower',
      contextMenus: ['entity'],
      label: 'Move Down a Depth',
      icon: ArrowDownToLine,
      shortcuts: ['Shift+PageDown'],
      enabled: hasRooms,
      run: () => changeDepth(-1),
    },
  ];

  function showDepth(by: number): void {
    store.map!.selection.select([]);
    store.depth += by;
  }

  return {
    documentViews: [mapView()],
    takeovers: [mapTakeover(), playTakeover()],
    layers: [mapLayer(), roomLayer()],
    inspectorSections: [
      {
        id: 'placed-room',
        order: 100,
        component: PlacedRoomSection,
        applies: (_, { kind }) => kind === 'worldmap',
      },
    ],
    documentSections: [RoomSection, MapSettings],
    actions: [
      ...rows.map((row, index): Action => ({ ...row, menu: 'Tools', submenu: 'Rooms', order: 700 + index })),
      {
        id: 'file.newWorldMap',
        label: 'New World Map…',
        icon: Globe,
        menu: 'File',
        order: 101,
        enabled: () => project.name !== undefined,
        run: newWorldMap,
      },
      {
        id: 'asset.addToMap',
        label: 'Add to World Map',
        icon: Globe,
        contextMenus: ['asset'],
        order: 151,
        enabled: (path) => onMap() && fileKindOf(path ?? '') === 'scene',
        run: (path) => placeScene(path!, centredOn()),
      },
    ],
  };
});
