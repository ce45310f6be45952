import { finish, type Steps } from '../../base/steps';
import { KilnError } from '../../base/problem';
import { sprite, spriteAnimation } from '../../components';
import {
  addEntity,
  bringIntoSight,
  checkedPayload,
  copyText,
  deleteEntities,
  duplicateEntities,
  groupEntities,
  idsCopiedFrom,
  listLast,
  parentForNew,
  pasteEntities,
  pixelsPerUnit,
  placeBeside,
  readClipboard,
  refusePrefabRoot,
  reparent,
  ungroupEntities,
  type ClipboardContext,
} from '../../edit';
import { expandedCount } from '../../prefab/expand';
import { stemOf } from '../../project';
import type { ArgsOf } from '../../protocol/table';
import { topmost, type Handle, type World } from '../../world';
import type { OpenDocument } from '../open-document';
import { duplicateRooms } from '../rooms/new-rooms';
import type { JsonObject } from '../../json/value';
import { isAsepritePath, tagClips } from '../../sheet';
import type { Session } from '../session';
import { editEntities, editMany, editSubtrees } from './hand-edit';

function handleOf(world: World, id: string | undefined): Handle | undefined {
  return id === undefined ? undefined : world.require(id);
}

function idsOf(world: World, handles: readonly Handle[]): string[] {
  return handles.map((handle) => world.get(handle).id!);
}

export function clipboardContext(session: Session, { path }: OpenDocument): ClipboardContext {
  const { registry } = session.components;
  return { path, registry, index: session.index, prefabs: session.prefabs.libraryFor(path) };
}

export function installStructureEdits(session: Session): void {
  const contextOf = (document: OpenDocument): ClipboardContext => clipboardContext(session, document);

  function add({ name = 'Entity', position, scale, ...args }: ArgsOf<'edit.add'>): string {
    const document = session.document(args.document);
    const { world, kind } = document;
    const { registry } = session.components;
    const components = Object.fromEntries(
      Object.entries(args.components ?? {}).map(([key, payload]) => [
        key,
        checkedPayload(registry, key, payload),
      ]),
    );
    const entity = { name, position, scale, components, parent: handleOf(world, args.parent) };
    return document.edit({ label: `Add ${name}` }, (tx) => {
      const handle = addEntity(tx, kind, entity);
      bringIntoSight(tx, handle);
      return world.get(handle).id!;
    });
  }

  session.handle('edit.add', add);

  session.handle('edit.addSprite', ({ path, frame, name, pixels, ...placement }) => {
    const document = session.document(placement.document);
    if (!session.index.has(path))
      throw new KilnError('missing-asset', 'The project has no such image.', { file: path });
    const texture = session.index.referenceTo(path, document.path) + (frame === undefined ? '' : `#${frame}`);
    const unit = pixelsPerUnit(document.world.header.metadata);
    return add({
      ...placement,
      name: name ?? (frame === undefined || /^\d+$/.test(frame) ? stemOf(path) : frame),
      scale: [pixels[0] / unit, pixels[1] / unit, 1],
      components: { [sprite.type]: { texture }, ...animationOf(session, path, frame) },
    });
  });

  session.handle('edit.delete', (args) =>
    editSubtrees(session, args, 'Delete', function* (tx, handles, kind) {
      deleteEntities(tx, kind, handles);
      yield 1;
    }),
  );

  session.handle('edit.reparent', ({ order, ...args }) =>
    editEntities(session, args, order ? 'Reorder' : 'Reparent', (tx, handles, kind) => {
      const { world } = tx;
      const parent = handleOf(world, args.parent);
      const roots = topmost(world, handles);
      reparent(tx, kind, roots, parent);
      if (!order) return;
      const sibling = world.require(order.sibling);
      if (world.get(sibling).parent !== parent)
        throw new KilnError('not-a-sibling', `"${order.sibling}" has another parent.`);
      placeBeside(tx, roots, order.side, sibling);
    }),
  );

  session.handle('edit.duplicate', (args) => {
    const document = session.document(args.document);
    if (document.kind === 'worldmap') return duplicateRooms(session, document, args.entities);
    return editSubtrees(session, args, 'Duplicate', function* (tx, handles) {
      const { registry, prefabs } = contextOf(document);
      refusePrefabRoot(tx.world, document.kind, handles, 'duplicated');
      return idsOf(tx.world, yield* duplicateEntities(tx, registry, prefabs, handles));
    });
  });

  session.handle('edit.group', (args) =>
    editEntities(
      session,
      args,
      'Group',
      (tx, handles, kind) => tx.world.get(groupEntities(tx, kind, handles)).id!,
    ),
  );

  session.handle('edit.ungroup', (args) =>
    editEntities(session, args, 'Ungroup', (tx, handles, kind) =>
      idsOf(tx.world, ungroupEntities(tx, kind, handles)),
    ),
  );

  session.handle('edit.copy', ({ entities, cut, ...args }) => {
    const document = session.document(args.document);
    const { world } = document;
    const copy = (): Steps<string> =>
      copyText(
        world,
        contextOf(document),
        entities.map((id) => world.require(id)),
        cut,
      );
    return session.jobs.isLong(world.size) ? session.alone('Copy', copy) : finish(copy());
  });

  session.handle('edit.paste', ({ text, ...args }) => {
    const document = session.document(args.document);
    const { world, kind } = document;
    const copied = readClipboard(text);
    // A second room needs a scene of its own.
    const rooms = kind === 'worldmap' ? idsCopiedFrom(copied, document.path) : [];
    if (rooms.some((id) => world.find(id) !== undefined)) return duplicateRooms(session, document, rooms);
    const size = expandedCount(copied.entities, contextOf(document).prefabs);
    return editMany(session, { document: document.id, label: 'Paste', size }, function* (tx) {
      const parent = parentForNew(tx.world, kind, handleOf(tx.world, args.parent));
      const pasted = yield* pasteEntities(tx, contextOf(document), copied, parent);
      listLast(tx, pasted);
      return idsOf(tx.world, pasted);
    });
  });
}

/** An Aseprite file's tags as clips, with the one that holds `frame` playing. */
function animationOf({ project, files }: Session, image: string, frame = ''): JsonObject {
  const sheet = isAsepritePath(image) && project.sheetOf(image);
  const clips = typeof sheet === 'object' ? [...tagClips(files.read(image)!, sheet)] : [];
  const playing = clips.find(([, { frames }]) => frames.includes(frame))?.[0] ?? null;
  const payload = spriteAnimation.spell({ playing, clips: Object.fromEntries(clips) });
  return clips.length > 0 ? { [spriteAnimation.type]: payload } : {};
}
