import type { LiveBuilds } from '../builders/live-builds';
import type { Session } from '../session';
import { addRuleLayer, createRules, editRules } from './layers';
import { shareValue, updateUsers } from './users';
import { deleteValue, renameValue } from './values';

export function installRules(session: Session): void {
  const buildsOf = (document: number): LiveBuilds => session.builders.of(session.document(document));
  session.handle('rules.create', ({ document, name, text }) =>
    createRules(session, buildsOf(document), name, text),
  );
  session.handle('rules.addLayer', ({ document, path, grid }) =>
    addRuleLayer(session, buildsOf(document), path, grid),
  );
  session.handle('rules.edit', ({ document, ...edit }) => editRules(session, buildsOf(document), edit));
  session.handle('rules.renameValue', ({ document, entity, name, to }) =>
    renameValue(session, buildsOf(document), entity, name, to),
  );
  session.handle('rules.deleteValue', ({ document, entity, name }) =>
    deleteValue(session, buildsOf(document), entity, name),
  );
  session.handle('rules.shareValue', ({ document, entity, name }) =>
    shareValue(session, buildsOf(document), entity, name),
  );
  session.handle('rules.updateUsers', ({ document, layer }) =>
    updateUsers(session, buildsOf(document), layer),
  );
}
