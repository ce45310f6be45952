/** The clipboard holds an ordinary scene, so it can go through any text editor, and any scene can be pasted. */
import { isGeneratedId } from '../base/ids';
import { KilnError } from '../base/problem';
import { eachInSteps, mapInSteps, SMALL_ITEMS, stage, type Steps } from '../base/steps';
import { remapBuilds } from '../build';
import {
  f,
  readValue,
  respellAsset,
  roomReference,
  type ComponentRegistry,
  type ValueOf,
} from '../components';
import { DocumentWriter, readDocument, type EntityDocument, type SceneDocument } from '../document';
import type { Transaction } from '../history';
import { concatBytes, decodeText } from '../json/text';
import { getKey, withKey } from '../json/value';
import { IDENTITY } from '../math';
import { isInner, type PrefabSource } from '../prefab';
import { insertInSteps } from '../prefab/load';
import { fileKindOf, type FileIndex } from '../project';
import { isUiElement } from '../ui';
import { topmost, type Handle, type World } from '../world';
import { extract, withNewIds } from './copy';
import { compareSiblings, placeBeside, sortedChildren } from './order';
import { transformUnder } from './reparent';
import { rewriteEntity } from './saved-form';

/** Kept in the copied scene's `metadata.editor.clipboard`. */
const ORIGIN = f.object({
  /** The document that asset paths were written for. */
  path: f.optional(f.text()),
  keepIds: f.boolean(),
  /** The ids of the roots from first to last, if they are screen UI, whose layout goes by order. */
  order: f.list(f.text()),
  /** By the id of each root, the world pose of the parent that it had. */
  parents: f.map(
    f.object({
      position: f.vector(3),
      rotation: f.vector(4, { default: [0, 0, 0, 1] }),
      scale: f.vector(3, { default: [1, 1, 1] }),
    }),
  ),
});

export interface ClipboardContext {
  /** The document being copied from or pasted into. */
  readonly path: string;
  readonly registry: ComponentRegistry;
  readonly index: FileIndex;
  readonly prefabs: PrefabSource;
}

export function* copyText(
  world: World,
  { path, registry }: ClipboardContext,
  handles: readonly Handle[],
  cut = false,
): Steps<string> {
  const roots = topmost(world, handles);
  const parents = new Map(
    roots.map((root) => {
      const { position, rotation, scale } = world.worldTransform(world.get(root).parent);
      return [world.get(root).id!, { position, rotation, scale }];
    }),
  );
  const entities = extract(world, registry, roots).map((entity) =>
    parents.has(entity.id)
      ? { ...entity, parent: undefined, editor: withKey(entity.editor, 'order', undefined) }
      : entity,
  );
  const keepIds = cut && !roots.some((root) => isInner(world.get(root)));
  const elements = roots.map((root) => world.get(root)).filter(({ components }) => isUiElement(components));
  const order = elements.sort(compareSiblings).map(({ id }) => id!);
  const clipboard = {
    path,
    keepIds,
    parents: Object.fromEntries(parents),
    ...(order.length > 1 && { order }),
  };
  yield;
  const pieces: Uint8Array[] = [];
  for (const piece of new DocumentWriter().text({
    kind: 'scene',
    metadata: { editor: { clipboard } },
    entities,
  })) {
    pieces.push(piece);
    yield;
  }
  return decodeText(concatBytes(pieces));
}

export function readClipboard(text: string): SceneDocument {
  let cause = '';
  try {
    const { document } = readDocument(text, { file: 'clipboard', kind: 'scene' });
    if (document.entities.length > 0) return document;
  } catch (error) {
    if (!(error instanceof KilnError)) throw error;
    if (text.includes('"entities"')) cause = ` ${error.message}`;
  }
  throw new KilnError('not-entities', `The clipboard holds no entities to paste.${cause}`);
}

/** The ids of what was copied, not cut, from the document at `path`. None if the clipboard holds anything else. */
export function idsCopiedFrom({ metadata, entities }: SceneDocument, path: string): string[] {
  const origin = readValue(ORIGIN, metadata.editor.clipboard) as ValueOf<typeof ORIGIN>;
  return origin.path === path && !origin.keepIds ? entities.map(({ id }) => id) : [];
}

/** Respells the asset paths that would find another file, or none, from the new document's folder. */
function moveAssets(
  { path, registry, index }: ClipboardContext,
  from: string,
  entity: EntityDocument,
): EntityDocument {
  const respell = (reference: string): string => respellAsset(index, reference, from, path);
  const moved = rewriteEntity(registry, entity, ({ kind, value }) =>
    kind === 'asset' ? respell(value) : undefined,
  );
  return moved.prefab
    ? { ...moved, prefab: { ...moved.prefab, source: respell(moved.prefab.source) } }
    : moved;
}

/** Declared references to what stayed behind in the scene `from` become references into it. */
function pointBack(
  { path, registry, index }: ClipboardContext,
  from: string,
  entities: readonly EntityDocument[],
): EntityDocument[] {
  const ids = new Set(entities.map(({ id }) => id));
  const scene = index.referenceTo(from, path);
  return entities.map((entity) =>
    rewriteEntity(registry, entity, ({ kind, value, component }) => {
      const [root] = value.split('/');
      // In an override, a plain word may be an entity of the instance itself.
      const stayed = !ids.has(root) && (!entity.prefab || isGeneratedId(root));
      const isDeclared = registry.get(component)?.category === 'Project';
      return kind === 'entity' && stayed && isDeclared ? roomReference({ scene, entity: value }) : undefined;
    }),
  );
}

/** Adds the clipboard's entities under `parent`, at the world poses they were copied at. Returns the topmost. */
export function* pasteEntities(
  tx: Transaction,
  context: ClipboardContext,
  { metadata, entities }: SceneDocument,
  parent: Handle | undefined,
): Steps<Handle[]> {
  const { world } = tx;
  const origin = readValue(ORIGIN, metadata.editor.clipboard) as ValueOf<typeof ORIGIN>;
  const moved = (entity: EntityDocument): EntityDocument =>
    moveAssets(context, origin.path ?? context.path, entity);
  const originals = yield* stage(0, 0.15, mapInSteps(entities, moved, SMALL_ITEMS));
  // What was cut comes back under its own ids, so that references to it hold again.
  const keepIds = origin.keepIds && entities.every(({ id }) => world.find(id) === undefined);
  const copies = keepIds
    ? remapBuilds(originals, new Map())
    : yield* stage(0.15, 0.7, withNewIds(world, context.registry, originals));
  const source = origin.path === context.path ? undefined : origin.path;
  const isFromRoom =
    source !== undefined && fileKindOf(source) === 'scene' && fileKindOf(context.path) === 'scene';
  const moves = origin.keepIds && isFromRoom && context.index.has(source);
  const arriving = moves ? pointBack(context, source, copies) : copies;
  if (moves)
    copies.forEach(({ id }, index) => tx.formerly.push({ id, was: entities[index].id, path: source }));
  const pasted = yield* stage(0.7, 0.95, insertInSteps(tx, arriving, context.prefabs, parent));
  const byId = new Map(entities.map(({ id }, index) => [id, pasted[index]]));
  const elements = origin.order.flatMap((id) => byId.get(id) ?? []);
  if (elements.length > 1) placeBeside(tx, elements, 'after', sortedChildren(world, parent).at(-1)!.handle);
  const roots: Handle[] = [];
  const placing = eachInSteps(pasted, (handle, index) => {
    if (entities[index].parent !== undefined) return;
    const from = getKey(origin.parents, entities[index].id) ?? IDENTITY;
    tx.setTransform(handle, transformUnder(world.get(handle), from, world.worldTransform(parent)), {
      force: true,
    });
    roots.push(handle);
  });
  yield* stage(0.95, 1, placing);
  return roots;
}
