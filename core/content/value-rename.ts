/** Grids that one rule set reads must call a value by one name, and so must a prefab's grid and its instances. */
import { KilnError, toProblem } from '../base/problem';
import type { Steps } from '../base/steps';
import { isRuleLayer } from '../build/rule-layers/layer';
import { readLayer } from '../build/rule-layers/reading';
import { valueGrid } from '../components';
import { instanceRootOf } from '../prefab';
import { fileKindOf } from '../project';
import { readRules, valuesNamed } from '../rules';
import { displayName, type Entity, type World } from '../world';
import { authoredPaths } from './exported';
import { layerTest, looseTextOf, rulesPathOf } from './layer-check';
import type { Mention } from './mentions';
import type { Project } from './project';
import type { Rewrite } from './rewrite';

interface Sharer {
  readonly file: string;
  readonly id: string;
  readonly name: string;
  /** The saved entities that may hold its values, as `holderOf` spells them. */
  readonly holders: readonly string[];
  /** Its values come from code. */
  readonly isBuilt: boolean;
}

export interface Sharers {
  readonly rules: ReadonlySet<string>;
  readonly grids: readonly Sharer[];
}

const ABOUT_GRIDS = /kiln\.grid|\.rules"/i;

const nodeOf = (file: string, id: string): string => `${file}\0${id}`;

function holderOf({ entity, path = [] }: Mention): string {
  if (path[0] === 'editor') return `edits ${entity?.id}`;
  return path[0] === 'prefab' ? `${entity?.id}/${path[2]}` : `${entity?.id}`;
}

function sharerOf(world: World, file: string, grid: Entity): Sharer {
  const { id = '', link, editor } = grid;
  const root = link && instanceRootOf(world, grid.handle);
  const common = { file, id, name: displayName(grid), isBuilt: !root && editor.buildOwner !== undefined };
  if (!root) return { ...common, holders: [id] };
  const keys = [link.key, root.instance.prefab.tree.aliases.get(link.key) ?? []].flat();
  const edited = [root.id, id, root.editor.buildOwner].filter((each) => typeof each === 'string');
  return {
    ...common,
    holders: [...keys.map((key) => `${root.id}/${key}`), ...edited.map((each) => `edits ${each}`)],
  };
}

/** The rule sets and grids that are tied to one grid by its value `name`. Throws if one of them could not follow. */
export function* sharersOf(project: Project, home: string, id: string, name: string): Steps<Sharers> {
  const { index, files } = project;
  const ties = new Map<string, string[]>();
  const grids = new Map<string, Sharer>();
  const tie = (...pair: [string, string]): void =>
    pair.forEach((node, side) => (ties.get(node) ?? ties.set(node, []).get(node)!).push(pair[1 - side]));
  const naming = new Map<string, boolean>();
  const namesIt = (path: string): boolean => {
    if (!naming.has(path)) {
      const rules = unlessUnrelated(
        project,
        path,
        (text) => text.includes(name),
        () => readRules(files.read(path) ?? '', path),
      );
      naming.set(path, !!rules && valuesNamed(rules).has(name));
    }
    return naming.get(path)!;
  };

  const documents = [...new Set([home, ...authoredPaths(project)])].filter((path) =>
    ['scene', 'prefab'].includes(fileKindOf(path)),
  );
  const mayHoldLayer = layerTest(project, documents);
  const matters = (text: string): boolean => text.includes(valueGrid.type) || mayHoldLayer(text);
  for (const [done, file] of documents.entries()) {
    yield done / documents.length;
    // Any prefab may pass a grid on. A scene matters only if it says something of one, or has a layer.
    if (fileKindOf(file) === 'scene' && file !== home && !matters(looseTextOf(project, file))) continue;
    const world = unlessUnrelated(
      project,
      file,
      (text) => ABOUT_GRIDS.test(text) && text.includes(name),
      () => project.scenes.load(file),
    );
    for (const entity of world?.entities() ?? []) {
      const { components, link, handle } = entity;
      if (isRuleLayer(entity)) {
        const path = rulesPathOf(project, entity, file);
        if (path !== undefined && namesIt(path))
          for (const grid of readLayer(world!, entity).grid) tie(path, nodeOf(file, grid.id!));
      }
      if (!Object.hasOwn(valueGrid.of(components)?.values ?? {}, name)) continue;
      grids.set(nodeOf(file, entity.id!), sharerOf(world!, file, entity));
      const prefab = link && index.resolve(link.source, file)?.path;
      const inner = link && instanceRootOf(world!, handle)?.instance.prefab.tree.entities.get(link.key);
      if (prefab && inner) tie(nodeOf(file, entity.id!), nodeOf(prefab, inner.id));
    }
  }

  const reached = new Set([nodeOf(home, id)]);
  for (const node of reached) for (const other of ties.get(node) ?? []) reached.add(other);
  const found = [...reached].flatMap((node) => grids.get(node) ?? []);
  const built = found.find(({ isBuilt }) => isBuilt);
  if (built) {
    const cause = `"${built.name}" in ${built.file} needs the same name, but a builder gives it its values.`;
    throw new KilnError('value-shared', `${cause} Add a value instead.`, {
      file: built.file,
      entity: built.id,
    });
  }
  return { rules: new Set([...reached].filter((node) => naming.has(node))), grids: found };
}

/** A file that does not open stops the renaming only if it may have to follow. */
function unlessUnrelated<T>(
  project: Project,
  file: string,
  isRelated: (text: string) => boolean,
  open: () => T,
): T | undefined {
  try {
    return open();
  } catch (error) {
    if (!isRelated(looseTextOf(project, file))) return undefined;
    const { message, line, column } = toProblem(error);
    const cause = `Nothing was changed: ${file} may have the same value, but does not open. ${message}`;
    throw new KilnError('broken-reference-holder', cause, { file, line, column });
  }
}

export function valueRename({ rules, grids }: Sharers, from: string, to: string): Rewrite {
  const holders = new Set(grids.flatMap(({ file, holders }) => holders.map((each) => nodeOf(file, each))));
  const files = new Set([...rules, ...grids.map(({ file }) => file)]);
  return {
    fields: true,
    names: [from],
    concerns: (file) => files.has(file) || fileKindOf(file) === 'script',
    rewrite(mention, file) {
      const isShared = rules.has(file) || holders.has(nodeOf(file, holderOf(mention)));
      return mention.kind === 'value' && mention.value === from && isShared ? to : undefined;
    },
    doubts: ({ value, partial }) => !partial && value === from,
  };
}
