import { gridPlacement } from '../../components';
import { setField, setMetadata, setSceneSetting } from '../../edit';
import type { Transaction } from '../../history';
import { IDENTITY, type Transform3D } from '../../math';
import type { Handle } from '../../world';
import type { Session } from '../session';
import { editEach } from './hand-edit';

const FLAG_VERBS = { hidden: ['Show', 'Hide'], locked: ['Unlock', 'Lock'], disabled: ['Enable', 'Disable'] };

/** A mirror does not see a transform's unknown keys, so they are taken from the one that is replaced. */
function setLocal(
  tx: Transaction,
  handle: Handle,
  { position, rotation, scale, zLocked }: Transform3D,
): void {
  const current = tx.world.get(handle).transform;
  tx.setTransform(handle, {
    ...current,
    position,
    rotation,
    scale,
    zLocked: (zLocked ?? current?.zLocked) || undefined,
  });
}

export function installPropertyEdits(session: Session): void {
  session.handle('edit.rename', (args) =>
    editEach(session, args, 'Rename', (tx, handle) => tx.setName(handle, args.name)),
  );

  session.handle('edit.setTransforms', ({ transforms, space, ...args }) => {
    const entities = transforms.map(({ entity }) => entity);
    return editEach(session, { ...args, entities }, 'Move', (tx, handle, index) => {
      const { transform, position, cell } = transforms[index];
      if (cell) setField(tx, session.components.registry, handle, gridPlacement.type, ['cell'], cell);
      if (position) tx.setTransform(handle, { ...(tx.world.get(handle).transform ?? IDENTITY), position });
      else if (transform === null) tx.setTransform(handle, undefined);
      else if (transform && space === 'world') tx.setWorldTransform(handle, transform);
      else if (transform) setLocal(tx, handle, transform);
    });
  });

  session.handle('edit.setFlag', ({ flag, value, ...args }) =>
    editEach(session, args, FLAG_VERBS[flag][Number(value)], (tx, handle) => {
      if (flag === 'disabled') tx.setFields(handle, { disabled: value });
      else tx.setEditorKey(handle, flag, value || undefined);
    }),
  );

  session.handle('edit.setSceneName', ({ document, name }) =>
    session.document(document).edit({ label: 'Rename the scene' }, (tx) => setMetadata(tx, { name })),
  );

  session.handle('edit.setSceneSetting', ({ document, path, value }) =>
    session
      .document(document)
      .edit({ label: 'Change scene settings' }, (tx) => setSceneSetting(tx, path, value)),
  );
}
