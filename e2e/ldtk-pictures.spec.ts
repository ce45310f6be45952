import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { planImport } from '../core/import';
import { DiskSource } from '../electron/import/disk-source';
import { DiskFiles } from '../electron/project/disk-files';
import { fromRoot } from '../scripts/root';
import { temporaryFolder } from '../tests/support/folders';
import { Easel } from './drawing/easel';
import { compare } from './import/reference';

const SAMPLES = fromRoot('../shared/samples/ldtk');
const readJson = (name) => JSON.parse(fs.readFileSync(join(SAMPLES, name), 'utf8'));

/** The level's colour, and each tile that LDtk saved, from back to front. */
function compose(level, { tilesets }) {
  const picture = new PNG({ width: level.pxWid, height: level.pxHei });
  picture.data.fill(Buffer.from(`${level.__bgColor.slice(1)}ff`, 'hex'));
  for (const layer of level.layerInstances
    .toReversed()
    .filter((each) => each.visible && each.__tilesetRelPath)) {
    const art = PNG.sync.read(fs.readFileSync(join(SAMPLES, layer.__tilesetRelPath)));
    const side = tilesets.find(({ uid }) => uid === layer.__tilesetDefUid).tileGridSize;
    for (const { px, src, f, a } of [...layer.autoLayerTiles, ...layer.gridTiles]) {
      for (let at = 0; at < side * side; at++) {
        const [i, j] = [at % side, Math.floor(at / side)];
        const [x, y] = [px[0] + layer.__pxTotalOffsetX + i, px[1] + layer.__pxTotalOffsetY + j];
        if (x < 0 || y < 0 || x >= picture.width || y >= picture.height) continue;
        const from =
          ((src[1] + (f & 2 ? side - 1 - j : j)) * art.width + src[0] + (f & 1 ? side - 1 - i : i)) * 4;
        const [to, alpha] = [(y * picture.width + x) * 4, (art.data[from + 3] / 255) * a * layer.__opacity];
        for (let channel = 0; channel < 3; channel++)
          picture.data[to + channel] = Math.round(
            art.data[from + channel] * alpha + picture.data[to + channel] * (1 - alpha),
          );
      }
    }
  }
  return picture;
}

test("every level of LDtk's samples looks as it was saved", async () => {
  test.skip(!fs.existsSync(SAMPLES), 'The LDtk samples are not in ../shared.');
  const easel = await Easel.open();
  const shares = [];
  for (const name of fs.readdirSync(SAMPLES).filter((file) => file.endsWith('.ldtk'))) {
    const project = new DiskFiles(temporaryFolder());
    const source = new DiskSource(join(SAMPLES, name), project.root);
    project.write(planImport({ source, map: source.map, project, scene: 'a.worldmap' }).writes);
    const { levels, defs, defaultGridSize: pixelsPerUnit } = readJson(name);
    for (const listed of levels) {
      const level = listed.layerInstances ? listed : readJson(listed.externalRelPath);
      // The picture is of tiles, so the entities go.
      const file = join(project.root, `${level.identifier}.scene`);
      const scene = JSON.parse(fs.readFileSync(file, 'utf8'));
      const placed = new Set(scene.entities.filter(({ prefab }) => prefab).map(({ id }) => id));
      const entities = scene.entities.filter(({ id, parent }) => !placed.has(id) && !placed.has(parent));
      fs.writeFileSync(file, JSON.stringify({ ...scene, entities }));
      await easel.showFile(project.root, `${level.identifier}.scene`, { mode: 'play' });
      expect(await easel.run((page) => page.scene.ready().then(() => page.scene.problems))).toEqual([]);
      const [width, height] = [level.pxWid, level.pxHei];
      const centre = [width / 2 / pixelsPerUnit, -height / 2 / pixelsPerUnit] as const;
      const { image } = await easel.draw({ centre, pixelsPerUnit, width, height });
      shares.push(compare(image, compose(level, defs)).share);
      expect.soft(shares.at(-1), `${name} ${level.identifier}`).toBeGreaterThanOrEqual(0.995);
    }
  }
  console.log(`${shares.length} levels, the least at ${(Math.min(...shares) * 100).toFixed(2)}%`);
  expect([shares.length > 30, easel.errors]).toEqual([true, []]);
  await easel.close();
});
