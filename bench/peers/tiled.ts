import { join } from 'node:path';
import type { Figures } from '../figures';
import { figuresLine } from '../process';
import { PITCH, type Placement } from '../scenes';
import type { Peer, Workload } from './peer';

function mapText(groups: Placement[][]): string {
  const layers = groups.map((members, group) => {
    const objects = members.map(
      ({ index, x, y, points }) =>
        `<object id="${index + 1}" name="Sprite${index}" gid="1" x="${x}" y="${y}" width="${PITCH}" height="${PITCH}">` +
        `<properties><property name="points" type="int" value="${points}"/></properties></object>`,
    );
    return [`<objectgroup id="${group + 1}" name="Group${group}">`, ...objects, '</objectgroup>'].join('\n');
  });
  const tileSize = `tilewidth="${PITCH}" tileheight="${PITCH}"`;
  const next = groups.flat().length + 1;
  return [
    `<map version="1.8" orientation="orthogonal" width="100" height="100" ${tileSize} nextobjectid="${next}">`,
    `<tileset firstgid="1" name="a" ${tileSize}><image source="a.png"/></tileset>`,
    ...layers,
    '</map>',
  ].join('\n');
}

/** Tiled's command line cannot open without saving, so an export format of our own times each step inside it. */
export function measureTiled(tiled: Peer, { levels, runs }: Workload, image: Uint8Array): Figures {
  const paths = levels.map(({ name }) => join(tiled.folder, name));
  tiled.write({
    'a.png': image,
    'blank.tmx': mapText([]),
    ...Object.fromEntries(
      levels.flatMap(({ name, groups }) => [
        [`${name}.tmx`, mapText(groups)],
        // A save replaces a file, as Kiln's does.
        [`${name}-saved.tmx`, mapText(groups).replaceAll('"points"', '"before"')],
      ]),
    ),
    'tiled/extensions/stopwatch.js': `
      function workOn(path) {
        const format = tiled.mapFormat('tmx');
        const began = Date.now();
        const level = format.read(path + '.tmx');
        const opened = Date.now();
        format.write(level, path + '-saved.tmx');
        return { open: opened - began, save: Date.now() - opened };
      }
      function stopwatch() {
        console.log('${figuresLine('')}' + JSON.stringify(${JSON.stringify(paths)}.map(workOn).pop()));
      }
      tiled.registerMapFormat('stopwatch', { name: 'Stopwatch', extension: 'none', write: stopwatch });`,
  });
  const figures = tiled.measure(['--export-map', 'stopwatch', 'blank.tmx', 'unused.none'], runs);
  tiled.checkSaved(levels.at(-1)!, 'tmx', 'name="points"');
  return figures;
}
