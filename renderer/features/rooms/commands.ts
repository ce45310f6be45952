import { nextTick } from 'vue';
import { kilnPlace } from '../../../core/components';
import type { Vec2 } from '../../../core/math';
import { newPathFault, fileKindOf, folderOf, joinPath, stemOf } from '../../../core/project';
import type { DocumentId } from '../../../core/protocol/features/documents';
import { DEFAULT_BOUNDS, rectSize, type MapRoom } from '../../../core/rooms';
import { chooseDialog, confirmDialog, countOf, openDialog, promptDialog } from '../../kit';
import {
  Gesture,
  navigation,
  notify,
  request,
  useDocuments,
  useProject,
  useSelection,
  useViewport,
} from '../../shell/app';
import { askForNewPath, unusedStem } from '../../shell/assets/new-path';
import { roundTo } from '../../shell/tools/snap';
import NewRoomDialog from './NewRoomDialog.vue';
import { useRooms, type ShownRoom } from './store';

/** The point `anchor` of a room, in fractions from its bottom left, lies at `at`. */
export interface Spot {
  readonly at: Vec2;
  readonly anchor: Vec2;
}

export interface NewRoom {
  readonly name: string;
  readonly size?: Vec2;
  readonly template?: string;
}

export function centredOn([x, y]: Vec2 = useViewport().centre): Spot {
  return { at: [Math.round(x), Math.round(y)], anchor: [0.5, 0.5] };
}

function nameOf(rooms: readonly MapRoom[]): string {
  return rooms.length === 1 ? rooms[0].name : countOf(rooms.length, 'room');
}

function show(id: string): void {
  useSelection().select([id]);
  useRooms().sought = id;
}

export async function addRoom(spot: Spot): Promise<void> {
  const { map, places, selected, rooms, grid, depth } = useRooms();
  let number = places.length + 1;
  while (places.some(({ name }) => name === `Room ${number}`)) number++;
  const like = selected.at(-1) ?? rooms.at(-1);
  const size = like ? rectSize(like.area) : (grid ?? rectSize(DEFAULT_BOUNDS));
  const room = await openDialog<NewRoom>(NewRoomDialog, { suggestion: { name: `Room ${number}`, size } });
  if (room) show(await request('rooms.add', { document: map!.id, depth, ...spot, ...room }));
}

export async function placeScene(path: string, spot: Spot): Promise<void> {
  const { map, depth } = useRooms();
  show(await request('rooms.place', { document: map!.id, path, depth, ...spot }));
}

/** `entities` are those that go where `rooms` would, if they are others. */
export function moveRooms(
  document: DocumentId,
  rooms: readonly MapRoom[],
  delta: Vec2,
  entities: readonly string[] = rooms.map(({ id }) => id),
): Promise<void> {
  const values = rooms.map(({ position }) => ({
    value: position.map((at, axis) => roundTo(at + delta[axis], 1e-6)),
  }));
  const label = `Move ${nameOf(rooms)}`;
  return request('edit.setField', {
    document,
    entities,
    component: kilnPlace.type,
    path: ['position'],
    values,
    label,
  });
}

/** By a unit, or by a cell of the grid. `far` is ten times that. */
export function nudgeRooms([x, y]: Vec2, far: boolean): Promise<void> {
  const { map, selected, grid = [1, 1] } = useRooms();
  const times = far ? 10 : 1;
  const free = selected.filter(({ locked }) => !locked);
  return moveRooms(map!.id, free, [x * grid[0] * times, y * grid[1] * times]);
}

export function changeDepth(by: number): Promise<void> {
  const { map, selected } = useRooms();
  return request('edit.setField', {
    document: map!.id,
    entities: selected.map(({ id }) => id),
    component: kilnPlace.type,
    path: ['depth'],
    values: selected.map(({ depth }) => ({ value: depth + by || undefined })),
    label: `Move ${nameOf(selected)} ${by > 0 ? 'up' : 'down'} a depth`,
  });
}

/** Several rooms are numbered as they are read: row by row, from the top left. */
export async function renameRooms(): Promise<void> {
  const { map, selected } = useRooms();
  if (selected.length === 0) return;
  const rooms = selected.toSorted((a, b) => b.area.top - a.area.top || a.area.left - b.area.left);
  const name = await promptDialog({
    title: `Rename ${nameOf(rooms)}`,
    label: 'Name',
    message: rooms.length > 1 ? 'They are numbered from the top left.' : undefined,
    value: rooms.length > 1 ? rooms[0].name.replace(/ \d+$/, '') : rooms[0].name,
    confirmLabel: 'Rename',
  });
  if (name === undefined) return;
  const gesture = new Gesture(map!.id);
  const renamed = rooms.map(({ id }, index) =>
    request('edit.rename', {
      document: map!.id,
      entities: [id],
      name: rooms.length > 1 ? `${name} ${index + 1}` : name,
    }),
  );
  await Promise.all([...renamed, gesture.commit()]);
}

export async function renameScene({ path, name }: ShownRoom): Promise<void> {
  const pathOf = (stem: string): string =>
    joinPath(folderOf(path!), fileKindOf(stem) === 'scene' ? stem : `${stem}.scene`);
  const stem = await promptDialog({
    title: `Rename ${path}`,
    label: 'Name',
    message: `Every reference to it in the project follows. On the map it stays "${name}".`,
    value: stemOf(path!),
    validate: (text) => newPathFault(useProject().index, pathOf(text), path),
    confirmLabel: 'Rename',
  });
  const to = stem && pathOf(stem);
  if (to && to !== path) await request('assets.move', { from: path!, to });
}

export async function removeRooms(): Promise<void> {
  const { map, selected } = useRooms();
  await request('edit.delete', { document: map!.id, entities: map!.selection.ids });
  const kept = selected.filter(({ path }) => path !== undefined);
  if (kept.length > 0)
    notify(
      `Took ${nameOf(kept)} off the map. ${kept.length > 1 ? 'Their scenes stay' : 'Its scene stays'} in Assets.`,
    );
}

export async function trashRooms(): Promise<void> {
  const { map, selected, rooms } = useRooms();
  const staying = rooms.filter((room) => !selected.includes(room)).map(({ path }) => path);
  const paths = [
    ...new Set(selected.flatMap(({ path }) => (path === undefined || staying.includes(path) ? [] : path))),
  ];
  const agreed = await confirmDialog({
    title: `Delete ${nameOf(selected)} and ${paths.length === 1 ? 'its scene' : 'their scenes'}?`,
    message:
      'The files go to the trash, and Undo does not bring them back. References to them will be listed as problems.',
    details: paths,
    confirmLabel: 'Move to Trash',
    danger: true,
  });
  if (!agreed) return;
  for (const path of paths) await request('files.trash', { path });
  await request('edit.delete', { document: map!.id, entities: selected.map(({ id }) => id) });
}

export async function openRoom(room: ShownRoom | undefined): Promise<void> {
  if (room?.path !== undefined) await request('files.open', { path: room.path });
  else if (room) notify(`${room.failure!.message} Choose another scene for it in the inspector.`, 'warning');
}

/** Answers with whether one was made. It is then the active document. */
export async function newWorldMap(): Promise<boolean> {
  const path = await askForNewPath('worldmap', {
    title: 'New World Map',
    label: 'Name',
    message: 'A world map arranges scenes as the rooms of one game.',
    value: unusedStem('world', 'worldmap'),
  });
  if (path !== undefined) await request('files.create', { path });
  return path !== undefined;
}

/** From a room to its map. A scene that is on none can be put on one. */
export async function showOnMap(): Promise<void> {
  const store = useRooms();
  const scene = useDocuments().active!;
  await store.refresh(scene);
  const { here, survey } = store;
  if (here) {
    await request('files.open', { path: survey!.map });
    return show(here.id);
  }
  const maps = useProject().authored.filter((path) => fileKindOf(path) === 'worldmap');
  const choices = [
    ...maps.slice(0, 3).map((map) => ({ value: map, label: `Add to ${stemOf(map)}` })),
    { value: '', label: 'New World Map…' },
  ];
  const map =
    maps.length > 0 ? await chooseDialog({ title: `${scene.path} is on no world map`, choices }) : '';
  if (map === undefined || (map === '' && !(await newWorldMap()))) return;
  if (map !== '') await request('files.open', { path: map });
  await placeScene(scene.path, centredOn([0, 0]));
  await store.refresh(store.map);
  await nextTick();
  navigation.frame.emit([]);
}
