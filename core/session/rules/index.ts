import type { Session } from '../session';
import { replaceValue } from './values';

export function installRules(session: Session): void {
  session.handle('rules.replaceValue', ({ document, entity, from, to }) =>
    session
      .document(document)
      .edit({ label: to === undefined ? 'Delete value' : 'Rename value' }, (tx) =>
        replaceValue(tx, tx.world.require(entity), from, to),
      ),
  );
}
