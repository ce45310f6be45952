import { mapInSteps, type Steps } from '../../base/steps';
import { Transaction } from '../../history';
import { replaceEntities } from '../../prefab/sync';
import type { Handle } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

/** A long hand edit. Its parts are made and guarded one by one on a fork, and what they come to lands as one step. */
export function* editInParts(
  session: Session,
  document: OpenDocument,
  label: string,
  parts: readonly ((tx: Transaction) => void)[],
): Steps {
  const { world } = document;
  const fork = world.fork();
  const touched = new Set<Handle>();
  yield* mapInSteps(parts, (part) => {
    Transaction.run(fork, (tx) => {
      part(tx);
      if (!tx.isEmpty) session.guardEdit(document, tx);
      for (const { handle } of tx.changes()) touched.add(handle);
    });
  });
  yield 1;
  const current = [...touched].flatMap((handle) => world.tryGet(handle) ?? []);
  const wanted = [...touched]
    .flatMap((handle) => fork.tryGet(handle) ?? [])
    .map(({ parent, ...entity }) => ({
      ...entity,
      id: entity.id!,
      parent: parent === undefined ? undefined : fork.get(parent).id,
    }));
  document.sync({ label, origin: 'hand', mergeKey: document.gestureKey }, (tx) =>
    replaceEntities(tx, current, wanted),
  );
}
