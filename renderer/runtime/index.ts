// `kiln/runtime`: loads a scene and expands its prefabs, and does nothing else, so that a game can afford it.
import { KilnError } from '../../core/base/problem';
import { getPath } from '../../core/json/value';
import { composeTransforms } from '../../core/math/compose';
import { IDENTITY, type Transform3D } from '../../core/math/transform';
import { expandEntities, visitParentsFirst } from '../../core/prefab/expand';
import type { PrefabLink } from '../../core/world';
import { fetchScene, sceneFiles, type SceneSource } from './files';
import { parseDocument } from './parse';

export type { SceneAsset } from './files';

/** Payloads by component type. The file that `kiln types` writes adds those of your project. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It is there to be added to.
export interface KnownComponents {}

/** An entity that is known to have the components `Has`. */
export interface LevelEntity<Has extends keyof KnownComponents = never> {
  readonly id: string;
  readonly name?: string;
  readonly parent?: LevelEntity;
  readonly children: readonly LevelEntity[];
  /** Neither it nor an ancestor is disabled. */
  readonly enabled: boolean;
  /** In the world. */
  readonly transform: Transform3D;
  /** As saved, with overrides applied. */
  readonly components: Partial<KnownComponents> &
    Pick<KnownComponents, Has> &
    Readonly<Record<string, unknown>>;
}

/** A scene with its prefabs expanded. Lists have parents first. */
export interface Level {
  readonly entities: readonly LevelEntity[];
  /** With `from`, follows a reference in one of that entity's fields, which inside a prefab names its neighbour. */
  find(id: string | null | undefined, from?: LevelEntity): LevelEntity | undefined;
  findByTag(tag: string): LevelEntity[];
  findByComponent<Type extends keyof KnownComponents>(type: Type): LevelEntity<Type>[];
  findByComponent(type: string): LevelEntity[];
}

type Linked = LevelEntity & { readonly children: LevelEntity[]; readonly link?: PrefabLink };

/**
 * Fetches a scene with its prefabs, and rejects if any is missing or broken. `root` is the project's folder, up to
 * which prefabs are looked for.
 */
export async function loadLevel(
  source: SceneSource,
  options: { readonly root?: string | URL } = {},
): Promise<Level> {
  const files = sceneFiles(source, options.root);
  const { scene, library } = await fetchScene(files, parseDocument);
  for (const { prefab } of scene.entities) if (prefab) library.require(prefab.source);
  const expanded = expandEntities(scene.entities, library);
  const byId = new Map<string, Linked>();
  visitParentsFirst(
    expanded,
    (id) => byId.get(id),
    ({ id, name, link, disabled, components, transform = IDENTITY }, parent) => {
      const entity: Linked = {
        ...{ id, name, link, parent, components, children: [] },
        enabled: !disabled && (parent?.enabled ?? true),
        transform: parent ? composeTransforms(parent.transform, transform) : transform,
      };
      byId.set(id, entity);
      parent?.children.push(entity);
    },
  );
  const lost = expanded.find(({ id }) => !byId.has(id));
  if (lost)
    throw new KilnError('missing-parent', `The parent of "${lost.id}" is missing.`, { file: files.file });

  const entities = [...byId.values()];
  return {
    entities,
    find(id, from) {
      if (!id) return undefined;
      const { id: own = '', link } = byId.get(from?.id ?? '') ?? {};
      for (let end = own.length; link && end >= link.instance.length; end = own.lastIndexOf('/', end - 1)) {
        const scope = byId.get(own.slice(0, end));
        const roots = [scope?.link?.nested?.key, scope?.id === link.instance ? scope.link?.key : undefined];
        const found = roots.includes(id) ? scope : roots.some(Boolean) && byId.get(`${scope!.id}/${id}`);
        if (found) return found;
      }
      return byId.get(id);
    },
    findByTag: (tag) =>
      entities.filter(({ components }) =>
        [getPath(components as never, ['sindri.tags', 'tags'])].flat().includes(tag),
      ),
    findByComponent: (type: string) => entities.filter(({ components }) => Object.hasOwn(components, type)),
  };
}
