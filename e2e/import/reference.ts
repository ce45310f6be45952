import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';

const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };

export const hasTiled = ['tmxrasterizer', 'tiled'].every(
  (program) => spawnSync(program, ['--version'], { env }).status === 0,
);

/** The map as Tiled draws it. */
export function rasterize(map: string, smooth: boolean): PNG {
  const image = `${map}.png`;
  execFileSync('tmxrasterizer', [...(smooth ? [] : ['--no-smoothing']), map, image], { env, stdio: 'pipe' });
  return PNG.sync.read(readFileSync(image));
}

/** Has Tiled itself save the map again, in the format that the new name's extension gives. */
export function resave(map: string, name: string, ...options: string[]): string {
  const target = join(dirname(map), name);
  const format = name.endsWith('.tmj') ? 'json' : 'tmx';
  execFileSync('tiled', [...options, '--export-map', format, map, target], {
    env: { ...env, XDG_CONFIG_HOME: join(dirname(map), 'settings') },
    stdio: 'pipe',
  });
  return target;
}

/** Gives each tile that is part of an image a file of its own, which is all that Tiled 1.8 understands. */
export function cutOutTiles(tileset: string): void {
  const tile =
    /<tile id="(\d+)" x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)">\s*<image [^>]*source="([^"]+)"\/>/g;
  const text = readFileSync(tileset, 'utf8').replace(tile, (_, id: string, ...parts: string[]) => {
    const [x, y, width, height] = parts.slice(0, 4).map(Number);
    const part = new PNG({ width, height });
    PNG.bitblt(PNG.sync.read(readFileSync(join(dirname(tileset), parts[4]))), part, x, y, width, height);
    writeFileSync(join(dirname(tileset), `tile-${id}.png`), PNG.sync.write(part));
    return `<tile id="${id}"><image source="tile-${id}.png"/>`;
  });
  writeFileSync(tileset, text);
}

/** The share of pixels whose four channels, with alpha multiplied in, all differ by 8 or less; and the others in red. */
export function compare(a: PNG, b: PNG): { share: number; difference: PNG } {
  const difference = new PNG({ width: a.width, height: a.height });
  let close = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    let most = Math.abs(a.data[at + 3] - b.data[at + 3]);
    for (let channel = at; channel < at + 3; channel++)
      most = Math.max(
        most,
        Math.abs(a.data[channel] * a.data[at + 3] - b.data[channel] * b.data[at + 3]) / 255,
      );
    if (most <= 8) close++;
    difference.data.writeUInt32BE(most <= 8 ? 0xffffffff : 0xff0000ff, at);
  }
  return { share: close / (a.width * a.height), difference };
}
