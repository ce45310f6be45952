import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { planImport } from '../core/import';
import { DiskSource } from '../electron/import/disk-source';
import { DiskFiles } from '../electron/project/disk-files';
import { fromRoot } from '../scripts/root';
import { ART, MAPS } from '../tests/import/maps';
import { temporaryFolder } from '../tests/support/folders';
import { Easel } from './drawing/easel';
import { compare, cutOutTiles, hasTiled, rasterize, resave } from './import/reference';

const SAMPLES = fromRoot('../shared/samples/tiled');

interface Scene {
  metadata: { editor: { pixelsPerUnit: number } };
  entities: { id: string; parent?: string; transform_3d: { position: number[] } }[];
}

let easel: Easel;
test.skip(!hasTiled, "Tiled's tmxrasterizer is not installed.");
test.beforeAll(async () => void (easel = await Easel.open()));
test.afterAll(() => easel?.close());

/** Imports a map into a new project, and draws it as the viewport does. `corner` is the picture's top left, in pixels. */
async function drawImported(
  map: string,
  { width, height }: PNG,
  smooth: boolean,
  corner = [0, 0],
): Promise<PNG> {
  const project = new DiskFiles(temporaryFolder());
  const source = new DiskSource(map, project.root);
  project.write(planImport({ source, map: source.map, project, scene: 'level.scene' }).writes);

  // The camera that an import adds would show as a marker.
  const file = join(project.root, 'level.scene');
  const scene = JSON.parse(readFileSync(file, 'utf8')) as Scene;
  const entities = scene.entities.filter(({ id }) => id !== 'camera');
  writeFileSync(file, JSON.stringify({ ...scene, entities }));
  const [x, y] = entities.find(({ parent }) => parent === undefined)!.transform_3d.position;
  const { pixelsPerUnit } = scene.metadata.editor;
  const centre = [
    x + (corner[0] + width / 2) / pixelsPerUnit,
    y - (corner[1] + height / 2) / pixelsPerUnit,
  ] as const;
  await easel.showFile(project.root, 'level.scene', { mode: 'edit', smooth });
  expect(await easel.run((page) => page.scene.ready().then(() => page.scene.problems))).toEqual([]);
  return (await easel.draw({ centre, pixelsPerUnit, width, height }, { background: [0, 0, 0, 0] })).image;
}

function shareOf(label: string, kiln: PNG, tiled: PNG): number {
  const { share, difference } = compare(kiln, tiled);
  console.log(`${label}: ${(share * 100).toFixed(2)}%`);
  for (const [name, image] of Object.entries({ kiln, tiled, difference }))
    writeFileSync(test.info().outputPath(`${label.replace(/\W+/g, '-')}-${name}.png`), PNG.sync.write(image));
  return share;
}

/** tmxrasterizer 1.8 draws neither templates nor tiles cut from an image, so it gets the same map without them. */
const SAMPLE_MAPS: Record<string, ((map: string) => string) | undefined> = {
  'orthogonal-outside.tmx': undefined,
  'isometric_grass_and_water.tmx': undefined,
  'isometric_staggered_grass_and_water.tmx': undefined,
  'forest/forest.tmx': (map) => (cutOutTiles(join(dirname(map), 'forest.tsx')), map),
  'sticker-knight/map/sandbox.tmx': (map) => resave(map, 'detached.tmx', '--detach-templates'),
  'sticker-knight/map/sandbox2.tmx': (map) => resave(map, 'detached.tmx', '--detach-templates'),
};

for (const [name, simplify] of Object.entries(SAMPLE_MAPS)) {
  test(`${name} looks as Tiled draws it`, async () => {
    test.skip(!existsSync(SAMPLES), 'The Tiled samples are not in ../shared.');
    const copy = join(temporaryFolder(), 'samples');
    cpSync(SAMPLES, copy, { recursive: true });
    const [original, label] = [join(SAMPLES, name), basename(name, '.tmx')];
    const unchanged = rasterize(join(copy, name), true);
    const reference = simplify?.(join(copy, name)) ?? join(copy, name);
    const [crisp, smooth] = [
      await drawImported(original, unchanged, false),
      await drawImported(original, unchanged, true),
    ];
    const smoothed = rasterize(reference, true);
    if (simplify) shareOf(`${label}, against the unchanged file`, crisp, unchanged);
    expect.soft(shareOf(`${label}, only Tiled smoothing`, crisp, smoothed)).toBeGreaterThanOrEqual(0.99);
    expect.soft(shareOf(`${label}, both smoothing`, smooth, smoothed)).toBeGreaterThanOrEqual(0.99);
    expect
      .soft(shareOf(`${label}, neither smoothing`, crisp, rasterize(reference, false)))
      .toBeGreaterThanOrEqual(0.99);
    expect(easel.errors).toEqual([]);
  });
}

for (const [name, text] of Object.entries(MAPS)) {
  test(`our map "${name}" looks as Tiled draws it, also once Tiled has saved it as JSON`, async () => {
    const map = join(temporaryFolder({ ...ART, 'map.tmx': text }), 'map.tmx');
    const tiled = rasterize(map, false);
    const corner = name === 'infinite' ? [-256, -256] : undefined;
    const kiln = await drawImported(map, tiled, false, corner);
    expect.soft(shareOf(name, kiln, tiled)).toBeGreaterThanOrEqual(0.99);
    const fromJson = await drawImported(resave(map, 'map.tmj'), tiled, false, corner);
    expect(compare(fromJson, kiln).share).toBe(1);
  });
}
