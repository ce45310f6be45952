import { join } from 'node:path';
import type { Figures } from '../figures';
import { figuresLine } from '../process';
import { groupsOf, PITCH } from '../scenes';
import type { Peer } from './peer';

function mapText(count: number): string {
  const layers = groupsOf(count).map((members, group) => {
    const objects = members.map(
      ({ index, x, y }) =>
        `<object id="${index + 1}" name="Sprite${index}" gid="1" x="${x}" y="${y}" width="${PITCH}" height="${PITCH}">` +
        '<properties><property name="points" type="int" value="1"/></properties></object>',
    );
    return [`<objectgroup id="${group + 1}" name="Group${group}">`, ...objects, '</objectgroup>'].join('\n');
  });
  const tileSize = `tilewidth="${PITCH}" tileheight="${PITCH}"`;
  return [
    `<map version="1.8" orientation="orthogonal" width="100" height="100" ${tileSize} nextobjectid="${count + 1}">`,
    `<tileset firstgid="1" name="a" ${tileSize}><image source="a.png"/></tileset>`,
    ...layers,
    '</map>',
  ].join('\n');
}

/** Tiled's command line cannot open without saving, so an export format of our own times each step inside it. */
export function measureTiled(tiled: Peer, count: number, image: Uint8Array, runs: number): Figures {
  const path = (name: string): string => JSON.stringify(join(tiled.folder, name));
  tiled.write({
    'a.png': image,
    'blank.tmx': mapText(0),
    'level.tmx': mapText(count),
    'tiled/extensions/stopwatch.js': `
      function stopwatch() {
        const format = tiled.mapFormat('tmx');
        const began = Date.now();
        const level = format.read(${path('level.tmx')});
        const opened = Date.now();
        format.write(level, ${path('saved.tmx')});
        console.log('${figuresLine('')}' + JSON.stringify({ open: opened - began, save: Date.now() - opened }));
      }
      tiled.registerMapFormat('stopwatch', { name: 'Stopwatch', extension: 'none', write: stopwatch });`,
  });
  const figures = tiled.measure(['--export-map', 'stopwatch', 'blank.tmx', 'unused.none'], runs);
  tiled.checkSaved('saved.tmx', 'name="points"', count);
  return figures;
}
