import { KilnError } from '../../base/problem';
import { labelOf } from '../../components';
import { addComponent, checkedPayload, setField } from '../../edit';
import { returnToCorner } from '../../prefab/corners';
import type { Session } from '../session';
import { editEntities } from './hand-edit';

export function installComponentEdits(session: Session): void {
  const { components } = session;
  const titleOf = (key: string): string => components.registry.get(key)?.label ?? key;

  session.handle('edit.addComponent', ({ component, another, ...args }) =>
    editEntities(session, args, `Add ${titleOf(component)} to`, (tx, handles) =>
      addComponent(tx, components.registry, handles, component, another),
    ),
  );

  session.handle('edit.setComponent', ({ component, payload, ...args }) =>
    editEntities(session, args, `Set ${titleOf(component)} of`, (tx, handles) => {
      const checked = checkedPayload(components.registry, component, payload);
      for (const handle of handles) tx.setComponent(handle, component, checked);
    }),
  );

  session.handle('edit.removeComponent', ({ component, ...args }) =>
    editEntities(session, args, `Remove ${titleOf(component)} from`, (tx, handles) => {
      for (const handle of handles) {
        returnToCorner(tx, handle, component);
        tx.removeComponent(handle, component);
      }
    }),
  );

  session.handle('edit.setField', ({ component, path, value, values, ...args }) => {
    if (values && values.length !== args.entities.length)
      throw new KilnError('bad-request', 'Each entity needs one value.');
    const key = path.findLast((step) => typeof step === 'string');
    editEntities(
      session,
      args,
      `Set ${key === undefined ? titleOf(component) : labelOf(key)} of`,
      (tx, handles) => {
        handles.forEach((handle, index) =>
          setField(tx, components.registry, handle, component, path, values ? values[index].value : value),
        );
      },
    );
  });
}
