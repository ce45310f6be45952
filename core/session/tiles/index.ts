import { finish } from '../../base/steps';
import { addLayer, copyPiece, deleteEntities, duplicateEntities, moveLayer, pastePiece } from '../../edit';
import { putDown, resizeLayer, writeLayers, type Piece } from '../../tiles';
import type { Handle, World } from '../../world';
import { editEntities } from '../edit/hand-edit';
import { clipboardContext } from '../edit/structure';
import type { Session } from '../session';
import { paintStroke } from './stroke';

function entitiesOf(world: World, { entities }: Piece): Handle[] {
  return entities.map(({ entity }) => world.require(entity));
}

export function installTiles(session: Session): void {
  session.handle('tiles.paint', (args) => paintStroke(session, args));

  session.handle('tiles.put', ({ label, replace, piece, under, duplicate, ...args }) => {
    const document = session.document(args.document);
    return document.edit({ label, restart: replace }, (tx) => {
      writeLayers(tx, under);
      if (!duplicate) return putDown(tx, piece);
      const { registry, prefabs } = clipboardContext(session, document);
      const copies = finish(duplicateEntities(tx, registry, prefabs, entitiesOf(tx.world, piece)));
      const entities = piece.entities.map(({ pose }, index) => ({
        entity: tx.world.get(copies[index]).id!,
        pose,
      }));
      return putDown(tx, { ...piece, entities });
    });
  });

  session.handle('tiles.remove', ({ label, piece, under, ...args }) => {
    const document = session.document(args.document);
    document.edit({ label }, (tx) => {
      writeLayers(tx, under);
      deleteEntities(tx, document.kind, entitiesOf(tx.world, piece));
    });
  });

  session.handle('tiles.copy', ({ piece, cut, ...args }) => {
    const document = session.document(args.document);
    return copyPiece(document.world, clipboardContext(session, document), piece, cut);
  });

  session.handle('tiles.paste', ({ entity, text, at, ...args }) => {
    const document = session.document(args.document);
    const context = { ...clipboardContext(session, document), kind: document.kind };
    return document.edit({ label: 'Paste tiles' }, (tx) =>
      pastePiece(tx, context, text, tx.world.require(entity), at),
    );
  });

  session.handle('tiles.resize', ({ document, entity, edges, together }) =>
    session
      .document(document)
      .edit({ label: 'Resize map' }, (tx) => resizeLayer(tx, tx.world.require(entity), edges, together)),
  );

  session.handle('tiles.addLayer', ({ document, entity }) =>
    editEntities(
      session,
      { document, entities: [entity], label: 'Add layer' },
      'Add',
      (tx, [like], kind) => tx.world.get(addLayer(tx, kind, like)).id!,
    ),
  );

  session.handle('tiles.moveLayer', ({ document, entity, place }) =>
    editEntities(session, { document, entities: [entity] }, 'Reorder', (tx, [handle]) =>
      moveLayer(tx, handle, place),
    ),
  );
}
