/** How the rooms of a world map lie to one another. */
import { rectSize, sharedRect, shiftRect, type Rect } from './rect';
import type { MapRoom } from './world-map';

export interface Ground {
  /** A room's bounds, on the map. */
  readonly area: Rect;
  readonly depth: number;
}

export interface PlacedRoom extends MapRoom, Ground {}

/** `above` and `below` are the next depths, over the same ground. The rest are at one depth. */
export type Side = 'left' | 'right' | 'up' | 'down' | 'corner' | 'overlap' | 'above' | 'below';

export interface Neighbour<R extends PlacedRoom = PlacedRoom> {
  readonly room: R;
  readonly side: Side;
}

/** Edges this close touch: places are saved as 32-bit floats. */
const TOUCHING = 1e-3;

/** `bounds` are those of the room's scene. */
export function placeRoom<R extends MapRoom>(room: R, bounds: Rect): R & PlacedRoom {
  return { ...room, area: shiftRect(bounds, room.position) };
}

/** Where `other` lies from `room`. Undefined if they do not meet. */
export function sideOf(room: Ground, other: Ground): Side | undefined {
  const [width, height] = rectSize(sharedRect(room.area, other.area));
  if (width < -TOUCHING || height < -TOUCHING) return undefined;
  const [wide, tall] = [width > TOUCHING, height > TOUCHING];
  if (other.depth !== room.depth) {
    if (!wide || !tall || Math.abs(other.depth - room.depth) > 1) return undefined;
    return other.depth > room.depth ? 'above' : 'below';
  }
  if (wide === tall) return wide ? 'overlap' : 'corner';
  if (tall) return other.area.left < room.area.left ? 'left' : 'right';
  return other.area.bottom < room.area.bottom ? 'down' : 'up';
}

export function neighboursOf<R extends PlacedRoom>(rooms: readonly R[], room: PlacedRoom): Neighbour<R>[] {
  return rooms.flatMap((other) => {
    const side = other.id === room.id ? undefined : sideOf(room, other);
    return side ? [{ room: other, side }] : [];
  });
}

/** Each pair of rooms that cover the same ground at one depth, once. */
export function overlapsOf<R extends PlacedRoom>(rooms: readonly R[]): [R, R][] {
  const sorted = rooms.toSorted((a, b) => a.area.left - b.area.left);
  const pairs: [R, R][] = [];
  sorted.forEach((room, index) => {
    for (let next = index + 1; sorted[next]?.area.left < room.area.right; next++)
      if (sideOf(room, sorted[next]) === 'overlap') pairs.push([room, sorted[next]]);
  });
  return pairs;
}
