/** What a build would refuse a document's rule layers for, found without one. */
import { KilnError, toProblem } from '../base/problem';
import { isRuleLayer } from '../build/rule-layers/layer';
import { readLayer } from '../build/rule-layers/reading';
import { checkCircle, checkGrid, checkTiles, type RulesFile } from '../build/rule-layers/run';
import { kilnBuilder } from '../components';
import { decodeText } from '../json/text';
import { readRules } from '../rules';
import type { Entity, World } from '../world';
import type { Finding } from './findings';
import type { Project } from './project';

export function layerFindings(project: Project, world: World, viewer: string): Finding[] {
  const files = new Map<string, RulesFile>();
  const check = (layer: Entity): void => {
    const path = project.index.resolve(kilnBuilder.of(layer.components)!.source, viewer)?.path;
    // A missing file is met where it is named.
    if (path === undefined) return;
    if (!files.has(path)) {
      const text = decodeText(project.files.read(path) ?? new Uint8Array(), path);
      files.set(path, { path, text, rules: readRules(text, path) });
    }
    const file = files.get(path)!;
    checkCircle(world, layer);
    // A prefab's layer may find its grid only where it is placed, and any layer only after a bake.
    const reading = readLayer(world, layer);
    if (reading.grid.length > 0) checkGrid(file, reading, reading.grid[0]);
    const image = project.index.resolveTexture(file.rules.texture, viewer);
    const sheet = image && project.sheetOf(image.path);
    if (sheet !== 'broken') checkTiles(file, sheet);
  };
  return world
    .entities()
    .filter(isRuleLayer)
    .flatMap((layer): Finding[] => {
      try {
        check(layer);
        return [];
      } catch (error) {
        if (!(error instanceof KilnError)) throw error;
        return [error.place.file ? toProblem(error) : { ...toProblem(error), entity: layer.id }];
      }
    });
}
