import type { Session } from '../session';
import { applyAdded, applyOverrides } from './apply';
import { describeInstance } from './describe';
import { place, replace, revert, unpack } from './instance-edits';
import { requireInstance } from './lookup';
import { createVariant, makePrefab, variantFromInstance } from './new-prefabs';
import { restorePrefabs } from './restore';

export function installPrefabs(session: Session): void {
  session.handle('prefabs.place', (args) => place(session, session.document(args.document), args));
  session.handle('prefabs.make', ({ document, entities, path }) =>
    session.alone(`Making ${path}`, () => makePrefab(session, session.document(document), entities, path)),
  );
  session.handle('prefabs.createVariant', ({ base, path }) => createVariant(session, base, path));
  session.handle('prefabs.variantFromInstance', ({ document, instance, path }) =>
    variantFromInstance(session, session.document(document), instance, path),
  );
  session.handle('prefabs.describe', ({ document, instance }) => {
    const { world } = session.document(document);
    return describeInstance(world, requireInstance(world, instance));
  });
  session.handle('prefabs.describeEach', ({ document, instances }) => {
    const { world } = session.document(document);
    return instances.map((id) => describeInstance(world, requireInstance(world, id)));
  });
  session.handle('prefabs.revert', ({ document, scopes }) => revert(session.document(document), scopes));
  session.handle('prefabs.apply', (args) =>
    applyOverrides(session, session.document(args.document), [args, ...(args.others ?? [])], args.receiver),
  );
  session.handle('prefabs.applyAdded', ({ document, entity }) => ({
    id: applyAdded(session, session.document(document), entity),
  }));
  session.handle('prefabs.unpack', ({ document, instances, completely }) =>
    unpack(session, session.document(document), instances, completely),
  );
  session.handle('prefabs.replace', ({ document, instances, path }) =>
    replace(session, session.document(document), instances, path),
  );
  session.handle('prefabs.restore', ({ document }) => restorePrefabs(session, session.document(document)));
  session.handle('prefabs.update', ({ document }) => session.reloads.update(session.document(document)));
}
