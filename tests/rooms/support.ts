import { writeDocument } from '../../core/document';
import { rectAt, roomEntity, worldMapDocument } from '../../core/rooms';

/** A scene whose bounds run from the origin to (10, 6). */
export function room(entities: object[] = [], size = [10, 6]): string {
  const { id, name, components } = roomEntity(rectAt([0, 0], size));
  const plain = JSON.parse(JSON.stringify({ id, name, components }, (_, value) => value?.valueOf() ?? value));
  return JSON.stringify({ format_version: 10, entities: [plain, ...entities] });
}

/** Each room as [x, y, depth], with the scene of its own name. */
export function worldMap(places: Record<string, number[]>, more = {}): string {
  const rooms = Object.entries(places).map(([id, [x, y, depth = 0]]) => {
    return { id, name: id, scene: `${id}.scene`, position: [x, y], depth };
  });
  return writeDocument(worldMapDocument({ rooms, ...more }));
}

export const DECLARATIONS = JSON.stringify({
  components: {
    'game.switch': { fields: { opens: { kind: 'entity' }, next: { kind: 'asset', asset: 'scene' } } },
  },
});

export const thing = (id: string, more = {}) => ({ id, transform_3d: { position: [1, 1, 0] }, ...more });
export const lever = (id: string, opens: string, more = {}) =>
  thing(id, { components: { 'game.switch': { opens, ...more } } });

export const GAME = {
  'kiln.components.json': DECLARATIONS,
  'hall.scene': room([lever('lever', 'cave.scene#door', { next: 'cave.scene' })]),
  'cave.scene': room([
    thing('house'),
    thing('door', { name: 'Gold Door', parent: 'house' }),
    lever('plate', 'door'),
  ]),
  'world.worldmap': worldMap({ hall: [0, 0], cave: [10, 0] }),
};
