import { KilnError } from '../../base/problem';
import { kilnPlace, kilnRoom } from '../../components';
import type { Transaction } from '../../history';
import { ROOM_ID } from '../../rooms';
import type { Entity } from '../../world';
import type { OpenDocument } from '../open-document';

function isRoomOfMap({ parent, components }: Entity): boolean {
  return parent === undefined && kilnPlace.type in components;
}

/** A world map holds nothing but rooms. A scene has one room entity, which stays at the top and at the origin. */
export function guardRooms({ kind }: OpenDocument, tx: Transaction): void {
  for (const { handle, before, after } of tx.changes()) {
    if (!after || !tx.world.has(handle)) continue;
    if (kind === 'worldmap') {
      if (!isRoomOfMap(after) && (!before || isRoomOfMap(before)))
        throw new KilnError(
          'not-a-room',
          'A world map holds only rooms. Double-click one to edit what is in it.',
        );
    } else if (kilnRoom.type in after.components) {
      if (after.id === ROOM_ID) {
        if (after.parent !== undefined) tx.setParent(handle, undefined);
        if (after.transform) tx.setTransform(handle, undefined, { force: true });
      } else if (!before) tx.removeComponent(handle, kilnRoom.type);
    }
  }
}
