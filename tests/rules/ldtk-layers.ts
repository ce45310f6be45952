import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeValues } from '../../core/fields';
import { convertRules, groupNames, savedTiles, valueNames } from '../../core/import/ldtk/rules';
import { readRules, writeRules } from '../../core/rules';

const FOLDER = join(import.meta.dirname, '../../../shared/samples/ldtk');
export const hasSamples = existsSync(FOLDER);

/** Every auto-layer of every level in LDtk's samples, with its rules as they come back from a file. */
export function* sampleLayers() {
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith('.ldtk'))) {
    const { defs, levels, worlds = [] } = JSON.parse(readFileSync(join(FOLDER, file), 'utf8'));
    const definition = (uid) => defs.layers.find((layer) => layer.uid === uid);
    for (const level of [...levels, ...worlds.flatMap((world) => world.levels)]) {
      for (const layer of level.layerInstances ?? []) {
        const own = definition(layer.layerDefUid);
        if (own.autoRuleGroups.length === 0) continue;
        const source = definition(own.autoSourceLayerDefUid ?? own.uid);
        const tileset = defs.tilesets.find(({ uid }) => uid === own.tilesetDefUid);
        if (!tileset) continue;
        const { intGridCsv, __cWid, __cHei } = level.layerInstances.find(
          (other) => other.layerDefUid === source.uid,
        );
        const names = valueNames(source);
        const cells = encodeValues(__cWid, __cHei, (x, y) => names.get(intGridCsv[y * __cWid + x]));
        const biome = level.fieldInstances.find(({ defUid }) => defUid === own.biomeFieldUid)?.__value;
        yield {
          name: `${file} ${level.identifier} ${own.identifier}`,
          rules: readRules(writeRules(convertRules(own, source, tileset, 'tiles.png'))),
          components: { 'kiln.grid': cells },
          settings: {
            seed: layer.seed,
            groups: layer.optionalRules.map((uid) => groupNames(own).get(uid)),
            biomes: [biome ?? []].flat(),
          },
          saved: savedTiles(layer.autoLayerTiles, layer.__cWid, own.gridSize),
        };
      }
    }
  }
}
