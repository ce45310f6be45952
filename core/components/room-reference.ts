/** An entity field may point into another scene, as `rooms/cave.scene#door`. */
export interface RoomReference {
  /** Looked up like any other path. */
  readonly scene: string;
  readonly entity: string;
}

export function parseRoomReference(value: string): RoomReference | undefined {
  const match = value.includes('#') ? /^(.+?\.scene(?:\.json)?)#(.+)$/is.exec(value) : null;
  return match ? { scene: match[1], entity: match[2] } : undefined;
}

export function roomReference({ scene, entity }: RoomReference): string {
  return `${scene}#${entity}`;
}
