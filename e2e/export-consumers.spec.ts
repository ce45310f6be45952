import fs from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { gatherExport } from '../core/export';
import type { FlatLevel } from '../core/export/flat-format';
import type { TiledMap } from '../core/export/tiled/format';
import { planImport } from '../core/import';
import { DiskSource } from '../electron/import/disk-source';
import { DiskFiles } from '../electron/project/disk-files';
import { fromRoot } from '../scripts/root';
import { ART, cells, FLIPS, layer, map, MAPS, PLAIN } from '../tests/import/maps';
import { kiln } from '../tests/support/cli';
import { temporaryFolder } from '../tests/support/folders';
import { compare, cutOutTiles, hasTiled, rasterize, resave } from './import/reference';
import { CHROMIUM, launchChromium } from './support/chromium';

const SAMPLES = fromRoot('../shared/samples/tiled');
const EXAMPLES = fromRoot('resources/examples');
const readJson = <T>(path: string): T => JSON.parse(fs.readFileSync(path, 'utf8')) as T;

/** Answers with the folder. */
function exported(root: string, scene: string): string {
  const all = (['tmj', 'tmx', 'json'] as const).map((format) =>
    gatherExport(format, new DiskFiles(root), scene),
  );
  expect(all.flatMap(({ problems }) => problems).filter(({ severity }) => severity === 'error')).toEqual([]);
  return temporaryFolder(Object.fromEntries(all.flatMap(({ files }) => [...files])));
}

/** `picture` on a clear ground of another's size, with its top left at a pixel of that. */
function movedOnto({ width, height }: PNG, picture: PNG, [left, top]: number[]): PNG {
  const moved = new PNG({ width, height });
  const [x, y] = [Math.max(left, 0), Math.max(top, 0)];
  const size = [Math.min(width, left + picture.width) - x, Math.min(height, top + picture.height) - y];
  PNG.bitblt(picture, moved, x - left, y - top, size[0], size[1], x, y);
  return moved;
}

function expectAlike(label: string, ours: PNG, theirs: PNG): void {
  expect.soft([ours.width, ours.height], label).toEqual([theirs.width, theirs.height]);
  const { share, difference } = compare(movedOnto(theirs, ours, [0, 0]), theirs);
  console.log(`${label}: ${(share * 100).toFixed(2)}%`);
  for (const [name, image] of share < 0.99 ? Object.entries({ ours, theirs, difference }) : [])
    fs.writeFileSync(
      test.info().outputPath(`${label.replace(/\W+/g, '-')}-${name}.png`),
      PNG.sync.write(image),
    );
  expect.soft(share, label).toBeGreaterThanOrEqual(0.99);
}

function rendered(scene: string): PNG {
  const out = join(temporaryFolder(), 'picture.png');
  const { DISPLAY: _display, ...env } = process.env;
  expect(kiln(['render', scene, '--out', out], { env })).toMatchObject({ status: 0 });
  return PNG.sync.read(fs.readFileSync(out));
}

/** Where the top left of Kiln's picture lies in Tiled's, which begins at the furthest offset of a layer. */
function cornerIn(map: TiledMap, { bounds, pixels_per_unit: scale }: FlatLevel): number[] {
  const margin = (key: 'offsetx' | 'offsety'): number =>
    Math.ceil(-Math.min(0, ...map.layers.map((layer) => layer[key] ?? 0)));
  return [
    Math.round(map.parallaxoriginx) + margin('offsetx') + Math.floor(bounds.left * scale + 0.02),
    Math.round(map.parallaxoriginy) + margin('offsety') + Math.floor(-bounds.top * scale + 0.02),
  ];
}

/** Without its clear edges. */
function trimmed(picture: PNG): PNG {
  const [xs, ys] = [new Set<number>(), new Set<number>()];
  for (let at = 0; at < picture.width * picture.height; at++) {
    if (picture.data[at * 4 + 3] === 0) continue;
    xs.add(at % picture.width);
    ys.add(Math.floor(at / picture.width));
  }
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const size = { width: Math.max(...xs) + 1 - left, height: Math.max(...ys) + 1 - top };
  return movedOnto(new PNG(size), picture, [-left, -top]);
}

/** Answers with a new project, in which the map is `level.scene`. */
function imported(map: string): string {
  const project = new DiskFiles(temporaryFolder());
  const source = new DiskSource(map, project.root);
  project.write(planImport({ source, map: source.map, project, scene: 'level.scene' }).writes);
  return project.root;
}

test("Tiled draws each 2D example's export as kiln render draws the scene", () => {
  test.skip(!hasTiled, "Tiled's tmxrasterizer is not installed.");
  test.slow();
  const scenes = new DiskFiles(EXAMPLES).list().filter((path) => path.endsWith('.scene'));
  const flat = scenes.filter(
    (path) => !/tile_volume|voxel_world/.test(fs.readFileSync(join(EXAMPLES, path), 'utf8')),
  );
  expect(flat).toContain('platformer/level.scene');
  for (const path of flat) {
    const [example, ...rest] = path.split('/');
    const stem = join(exported(join(EXAMPLES, example), rest.join('/')), basename(path, '.scene'));
    const tiled = rasterize(`${stem}.tmj`, false);
    expect(compare(rasterize(`${stem}.tmx`, false), tiled).share).toBe(1);
    const corner = cornerIn(readJson(`${stem}.tmj`), readJson(`${stem}.json`));
    expectAlike(path, movedOnto(tiled, rendered(join(EXAMPLES, path)), corner), tiled);
  }
});

test('Tiled draws an oblique map, which it knows only from 1.12, whole and as kiln render does', () => {
  test.skip(!hasTiled, "Tiled's tmxrasterizer is not installed.");
  const cellsOf = layer('Cells', cells([1, 2, 3], FLIPS));
  const oblique = map(PLAIN + cellsOf, { orientation: 'oblique', skewx: -4, skewy: 8 });
  const root = imported(join(temporaryFolder({ ...ART, 'map.tmx': oblique }), 'map.tmx'));
  const tiled = rasterize(join(exported(root, 'level.scene'), 'level.tmx'), false);
  expectAlike('oblique', trimmed(rendered(join(root, 'level.scene'))), trimmed(tiled));
});

test('a Tiled map that is imported and exported looks as it did', () => {
  test.skip(!hasTiled, "Tiled's tmxrasterizer is not installed.");
  test.slow();
  const roundTrip = (label: string, map: string, reference = map): void => {
    const out = exported(imported(map), 'level.scene');
    const again = rasterize(join(out, 'level.tmx'), false);
    expect.soft(compare(rasterize(join(out, 'level.tmj'), false), again).share, label).toBe(1);
    expectAlike(label, again, rasterize(reference, false));
  };
  for (const [name, text] of Object.entries(MAPS)) {
    // An image layer comes back as tile objects, and tmxrasterizer widens its picture for the one but not the other.
    const map = text.replace(/<imagelayer.*?<\/imagelayer>/g, '');
    roundTrip(name, join(temporaryFolder({ ...ART, 'map.tmx': map }), 'map.tmx'));
  }

  test.skip(!fs.existsSync(SAMPLES), 'The Tiled samples are not in ../shared.');
  const copy = join(temporaryFolder(), 'samples');
  fs.cpSync(SAMPLES, copy, { recursive: true });
  // tmxrasterizer 1.8 draws neither templates nor tiles cut from an image, so it gets the originals without them.
  cutOutTiles(join(copy, 'forest/forest.tsx'));
  for (const name of new DiskFiles(SAMPLES).list().filter((path) => path.endsWith('.tmx')))
    roundTrip(name, join(SAMPLES, name), resave(join(copy, name), 'plain.tmx', '--detach-templates'));
});

test("the manual's loaders, for Phaser and for flat JSON, draw the platformer, and a body stands on its ground", async () => {
  test.skip(!CHROMIUM, 'chromium is not on the PATH');
  test.slow();
  const manual = fs.readFileSync(fromRoot('docs/export.md'), 'utf8');
  const recipe = (name: string): string =>
    new RegExp(`\`\`\`js\\n(async function ${name}\\(.*?)\`\`\``, 's').exec(manual)![1];
  const out = exported(join(EXAMPLES, 'platformer'), 'level.scene');
  const [map, level] = [
    readJson<TiledMap>(join(out, 'level.tmj')),
    readJson<FlatLevel>(join(out, 'level.json')),
  ];
  const [width, height] = [map.width * map.tilewidth, map.height * map.tileheight];
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width, height } });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    // Every request is answered here, so nothing listens at this name.
    await page.route('**', (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname === '/')
        return route.fulfill({ contentType: 'text/html', body: '<body style="margin: 0">' });
      return route.fulfill({ path: join(out, decodeURIComponent(pathname)) });
    });
    await page.goto('http://game.test/');
    const phaser = dirname(createRequire(import.meta.url).resolve('phaser/package.json'));
    await page.addScriptTag({ path: join(phaser, 'dist/phaser.min.js') });
    await page.addScriptTag({ content: recipe('loadLevel') + recipe('drawLevel') });
    const ours = rendered(join(EXAMPLES, 'platformer/level.scene'));
    const expectShown = async (label: string): Promise<void> => {
      const shot = PNG.sync.read(await page.screenshot({ omitBackground: true }));
      expectAlike(label, shot, movedOnto(shot, ours, cornerIn(map, level)));
    };

    await page.evaluate(`new Promise((ready, fail) => {
      window.game = new Phaser.Game({
        type: Phaser.WEBGL, width: ${width}, height: ${height}, pixelArt: true, transparent: true, banner: false,
        physics: { default: 'arcade', arcade: { gravity: { y: 600 } } },
        scene: { create() { loadLevel((window.scene = this), 'level.tmj').then((level) => ready(void (window.level = level)), fail); } },
      });
    }).then(() => new Promise((drawn) => game.events.once('postrender', () => drawn())))`);
    await expectShown('Phaser');

    const coin = await page.evaluate(
      `level.sprites.find((sprite) => sprite.getData('kiln.prefab') === 'prefabs/coin.prefab').data.getAll()`,
    );
    const { id, components } = level.entities.find(
      (entity) => entity.id === (coin as Record<string, string>)['kiln.id'],
    )!;
    expect(components).toHaveProperty(['kiln.script', 'source'], 'scripts/coin.ts');
    expect(coin).toMatchObject({ 'kiln.id': id, 'kiln.script.source': 'scripts/coin.ts' });

    await page.evaluate(`{
      window.hero = scene.physics.add.existing(level.sprites.find((sprite) => sprite.getData('kiln.id') === 'player'));
      window.floor = hero.getBottomCenter().y;
      hero.y -= 40;
      scene.physics.add.collider(hero, level.layers);
    }; 0`);
    await page.waitForFunction('hero.body.blocked.down');
    expect(Math.abs(await page.evaluate<number>('hero.body.bottom - floor'))).toBeLessThanOrEqual(1);

    await page.evaluate(`{
      game.destroy(true); game.canvas.remove();
      const context = Object.assign(document.body.appendChild(document.createElement('canvas')), { width: ${width}, height: ${height} }).getContext('2d');
      context.canvas.style.display = 'block';
      context.imageSmoothingEnabled = false;
      context.transform(${level.pixels_per_unit}, 0, 0, -${level.pixels_per_unit}, ${map.parallaxoriginx}, ${map.parallaxoriginy});
      drawLevel(context, new URL('level.json', location));
    }`);
    await expectShown('flat JSON');
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
