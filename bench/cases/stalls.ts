import { getPath } from '../../core/json/value';
import { MemoryFiles } from '../../core/project';
import { createSession } from '../../core/session';
import { check, timed, type Figures } from '../figures';
import { attachMirror, open } from './project';

/** Opening a full square map of `side` cells, and then one click of Fill on all of it. */
export async function fill(side: number): Promise<Figures> {
  const map = {
    texture: 'a.png',
    palette: ['0'],
    columns: side,
    rows: side,
    tiles: new Array(side * side).fill(0),
  };
  const scene = { format_version: 10, entities: [{ id: 'map', components: { 'sindri.tilemap': map } }] };
  const session = createSession(new MemoryFiles({ 'a.scene': JSON.stringify(scene), 'a.png': '' }));
  const opening = await timed(async () => {
    await open(session, 'a.scene');
    attachMirror(session);
  });
  const ink = { kind: 'stamp', stamp: { columns: 1, rows: 1, tiles: [{ frame: '1', flips: 0 }] } } as const;
  const click = {
    label: 'Fill',
    shape: 'fill',
    origin: [0.5, -0.5, 0],
    points: [],
    ink,
    terrains: [],
  } as const;
  const { id: document, world } = session.active!;
  const filling = await timed(() => session.request('tiles.paint', { document, entity: 'map', ...click }));
  check(
    getPath(world.component(world.require('map'), 'sindri.tilemap'), ['tiles', side * side - 1]) === 1,
    'the map is filled',
  );
  return { opening, filling };
}
