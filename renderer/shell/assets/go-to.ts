import { nextTick } from 'vue';
import type { Place } from '../../../core/base/problem';
import { attempt, navigation, useDocuments, useProject, useSelection } from '../app';
import { opensAsDocument, opensAsText } from './kinds';

/** Opens a document or a script, and points out any other file in Assets. */
export async function goToAsset(path: string): Promise<void> {
  if (opensAsDocument(path)) await attempt('files.open', { path });
  else if (opensAsText(path)) navigation.showCode.emit({ path });
  else navigation.showAsset.emit(path);
}

/** Opens the problem's document and selects its entity, or shows its line, or else its file. */
export async function goToProblem({ file, line, column, entity }: Place): Promise<void> {
  const documents = useDocuments();
  const path = file !== undefined && useProject().index.has(file) ? file : undefined;
  const isDocument = path !== undefined && opensAsDocument(path);
  if (isDocument && documents.active?.path !== path) await attempt('files.open', { path });
  // An id names an entity only within its own document.
  const isElsewhere = file !== undefined && opensAsDocument(file) && documents.active?.path !== file;
  if (isElsewhere) return;

  if (entity !== undefined && documents.world?.find(entity) !== undefined) {
    useSelection().select([entity]);
    // The panels follow the new selection first, so that they do not undo the jump below.
    await nextTick();
    navigation.frame.emit([entity]);
  }
  if (path === undefined || isDocument) return;
  if (opensAsText(path)) navigation.showCode.emit({ path, line, column });
  else navigation.showAsset.emit(path);
}
