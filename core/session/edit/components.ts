import { KilnError } from '../../base/problem';
import { labelOf } from '../../components';
import { addComponent, checkedPayload, setField } from '../../edit';
import { returnToCorner } from '../../prefab/corners';
import type { Session } from '../session';
import { editEach } from './hand-edit';

export function installComponentEdits(session: Session): void {
  const { components } = session;
  const titleOf = (key: string): string => components.registry.get(key)?.label ?? key;

  session.handle('edit.addComponent', ({ component, another, ...args }) =>
    editEach(session, args, `Add ${titleOf(component)} to`, (tx, handle) =>
      addComponent(tx, components.registry, [handle], component, another),
    ),
  );

  session.handle('edit.setComponent', ({ component, payload, ...args }) => {
    const checked = checkedPayload(components.registry, component, payload);
    return editEach(session, args, `Set ${titleOf(component)} of`, (tx, handle) =>
      tx.setComponent(handle, component, checked),
    );
  });

  session.handle('edit.removeComponent', ({ component, ...args }) =>
    editEach(session, args, `Remove ${titleOf(component)} from`, (tx, handle) => {
      returnToCorner(tx, handle, component);
      tx.removeComponent(handle, component);
    }),
  );

  session.handle('edit.setField', ({ component, path, value, values, ...args }) => {
    if (values && values.length !== args.entities.length)
      throw new KilnError('bad-request', 'Each entity needs one value.');
    const key = path.findLast((step) => typeof step === 'string');
    const verb = `Set ${key === undefined ? titleOf(component) : labelOf(key)} of`;
    return editEach(session, args, verb, (tx, handle, index) =>
      setField(tx, components.registry, handle, component, path, values ? values[index].value : value),
    );
  });
}
