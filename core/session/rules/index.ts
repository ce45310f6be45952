import type { LiveBuilds } from '../builders/live-builds';
import type { Session } from '../session';
import { addRuleLayer, createRules, editRules } from './layers';
import { replaceValue } from './values';

export function installRules(session: Session): void {
  const buildsOf = (document: number): LiveBuilds => session.builders.of(session.document(document));
  session.handle('rules.create', ({ document, name, text }) =>
    createRules(session, buildsOf(document), name, text),
  );
  session.handle('rules.addLayer', ({ document, path, grid }) =>
    addRuleLayer(session, buildsOf(document), path, grid),
  );
  session.handle('rules.edit', ({ document, ...edit }) => editRules(session, buildsOf(document), edit));
  session.handle('rules.replaceValue', ({ document, entity, from, to }) =>
    replaceValue(session, buildsOf(document), entity, from, to),
  );
}
