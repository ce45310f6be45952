import { KilnError } from '../../base/problem';
import { kilnRoom } from '../../components';
import type { JsonObject } from '../../json/value';
import { insideProject } from '../../project';
import { packWorld } from '../../protocol/pack';
import type { ArgsOf } from '../../protocol/table';
import { boundsOf, rectAt, ROOM_ID, roomEntity } from '../../rooms';
import type { Session } from '../session';
import { addRoom, placeScene } from './new-rooms';

export function installRooms(session: Session): void {
  session.handle('rooms.setBounds', (args) => setBounds(session, args));
  session.handle('rooms.add', (args) => addRoom(session, args));
  session.handle('rooms.place', (args) => placeScene(session, args));
  session.handle('rooms.survey', ({ path }) => session.worldMaps.survey(insideProject(path)));
  session.handle('rooms.locate', (args) => session.worldMaps.locate(args));
  session.handle('rooms.content', ({ path }) => {
    const { words, text } = packWorld(0, session.project.scenes.load(insideProject(path)));
    return { words: Array.from(words), text };
  });
  session.handle('search.find', (args) => session.search.find(args));
}

function setBounds(session: Session, { document: id, bounds }: ArgsOf<'rooms.setBounds'>): void {
  const document = session.document(id);
  if (document.kind !== 'scene') throw new KilnError('not-a-scene', 'Only a scene can be a room.');
  const { world } = document;
  const handle = world.find(ROOM_ID);
  const rect = bounds ? rectAt(bounds.origin, bounds.size) : boundsOf(world);
  const look =
    handle === undefined ? undefined : (world.component(handle, kilnRoom.type) as JsonObject | undefined);
  const { name, components } = roomEntity(rect, look);
  document.edit({ label: handle === undefined ? 'Make Room' : 'Resize Room' }, (tx) => {
    if (handle === undefined) tx.spawn({ id: ROOM_ID, name, components });
    else tx.setComponent(handle, kilnRoom.type, components[kilnRoom.type]);
  });
}
