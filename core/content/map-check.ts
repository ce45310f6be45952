import { overlapsOf } from '../rooms';
import { finding, type Finding } from './findings';
import type { LocatedRoom } from './scene-files';

const MAX_LISTED = 100;

/** Rooms that overlap, and scenes that are placed twice. A missing scene is met where its path is followed. */
export function mapFindings(rooms: readonly LocatedRoom[]): Finding[] {
  const found = overlapsOf(rooms.filter(({ failure }) => !failure))
    .slice(0, MAX_LISTED)
    .map(([a, b]): Finding => {
      return { ...finding('rooms-overlap', `The rooms "${a.name}" and "${b.name}" overlap.`), entity: b.id };
    });
  const first = new Map<string, LocatedRoom>();
  for (const room of rooms) {
    if (room.path === undefined) continue;
    const other = first.get(room.path);
    if (!other) first.set(room.path, room);
    else {
      const message = `The rooms "${other.name}" and "${room.name}" are both ${room.path}, so a game cannot tell which it is in.`;
      found.push({ ...finding('room-twice', message), entity: room.id });
    }
  }
  return found;
}
