/** What rule layers read, and what a build would refuse them for, found without one. */
import { KilnError, toProblem } from '../base/problem';
import { isRuleLayer } from '../build/rule-layers/layer';
import { readLayer } from '../build/rule-layers/reading';
import { checkCircle, checkGrid, checkTiles, type RulesFile } from '../build/rule-layers/run';
import { kilnBuilder, tilemap } from '../components';
import { decodeLoosely, decodeText } from '../json/text';
import { fileKindOf } from '../project';
import { readRules } from '../rules';
import type { Entity, World } from '../world';
import { authoredPaths } from './exported';
import type { Finding } from './findings';
import type { Project } from './project';

/** The textures of the tilemaps that a rule set reads, each with its document. Its patterns then name their frames. */
export function texturesReadBy(project: Project, rules: string): [texture: string, file: string][] {
  const documents = authoredPaths(project).filter((path) => ['scene', 'prefab'].includes(fileKindOf(path)));
  const mayHoldLayer = layerTest(project, documents);
  return documents.flatMap((file) => {
    const world = mayHoldLayer(looseTextOf(project, file)) ? project.scenes.tryLoad(file) : undefined;
    const layers = world
      ?.entities()
      .filter((each) => isRuleLayer(each) && rulesPathOf(project, each, file) === rules);
    return (layers ?? [])
      .flatMap((layer) => readLayer(world!, layer).grid)
      .flatMap(({ components }) => tilemap.of(components)?.texture ?? [])
      .map((texture): [string, string] => [texture, file]);
  });
}

export function rulesPathOf({ index }: Project, { components }: Entity, viewer: string): string | undefined {
  return index.resolve(kilnBuilder.of(components)!.source, viewer)?.path;
}

/** For a first look, which spares parsing. A file that is missing or damaged is no error here. */
export function looseTextOf({ files }: Project, file: string): string {
  return decodeLoosely(files.read(file) ?? new Uint8Array());
}

/** Tells by its text whether one of `documents` may hold a rule layer: its own, or one in a prefab that it places. */
export function layerTest(project: Project, documents: readonly string[]): (text: string) => boolean {
  const namesRules = (text: string): boolean => /\.rules"/i.test(text);
  const inPrefabs = documents.some(
    (file) => fileKindOf(file) === 'prefab' && namesRules(looseTextOf(project, file)),
  );
  return (text) => namesRules(text) || (inPrefabs && text.includes('"prefab"'));
}

export function layerFindings(project: Project, world: World, viewer: string): Finding[] {
  const files = new Map<string, RulesFile>();
  const check = (layer: Entity): void => {
    const path = rulesPathOf(project, layer, viewer);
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
