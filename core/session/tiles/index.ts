import { paint } from '../../tiles';
import type { Session } from '../session';

export function installTiles(session: Session): void {
  session.handle('tiles.paint', ({ document, entity, label, replace, ...stroke }) =>
    session
      .document(document)
      .edit({ label, restart: replace }, (tx) => paint(tx, tx.world.require(entity), stroke)),
  );
}
