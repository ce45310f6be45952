import { gridPlacement } from '../../components';
import { setField, setMetadata, setSceneSetting } from '../../edit';
import type { Transaction } from '../../history';
import type { Transform3D } from '../../math';
import type { Handle } from '../../world';
import type { Session } from '../session';
import { editEntities } from './hand-edit';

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
    editEntities(session, args, 'Rename', (tx, handles) =>
      handles.forEach((handle) => tx.setName(handle, args.name)),
    ),
  );

  session.handle('edit.setTransforms', ({ transforms, space, ...args }) =>
    editEntities(
      session,
      { ...args, entities: transforms.map(({ entity }) => entity) },
      'Move',
      (tx, handles) => {
        transforms.forEach(({ transform, cell }, index) => {
          if (cell)
            setField(tx, session.components.registry, handles[index], gridPlacement.type, ['cell'], cell);
          if (!transform) tx.setTransform(handles[index], undefined);
          else if (space === 'world') tx.setWorldTransform(handles[index], transform);
          else setLocal(tx, handles[index], transform);
        });
      },
    ),
  );

  session.handle('edit.setFlag', ({ flag, value, ...args }) =>
    editEntities(session, args, FLAG_VERBS[flag][Number(value)], (tx, handles) => {
      for (const handle of handles) {
        if (flag === 'disabled') tx.setFields(handle, { disabled: value });
        else tx.setEditorKey(handle, flag, value || undefined);
      }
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
