import { KilnError } from '../../../core/base/problem';
import { fileNameOf } from '../../../core/project';
import type { DocumentStatus } from '../../../core/protocol/features/documents';
import { navigation, request, runAction, useDocuments } from '../../shell/app';
import { chooseDialog, confirmDialog } from '../../kit';

type Save = (upgrade: boolean) => Promise<void>;

let saving: Promise<boolean> | undefined;

/** Asks what to do about a file that changed on disk. True if the save may be tried again. */
async function settleOutsideChange(error: KilnError, path: string): Promise<boolean> {
  const document = useDocuments().all.find((open) => open.path === path)!;
  const choice = await chooseDialog({
    title: `${fileNameOf(path)} has changed on disk`,
    message: `${error.message} Nothing has been saved.`,
    choices: [
      { value: 'overwrite', label: 'Overwrite', variant: 'danger' },
      { value: 'copy', label: 'Save As…' },
      { value: 'merge', label: 'Merge', variant: 'primary' },
    ],
  });
  if (choice === 'merge') await runAction('merge.outside', path);
  if (choice === 'copy') return request('shell.saveAs', { path });
  if (choice === 'overwrite') await request('files.keepMine', { document: document.id });
  return choice === 'overwrite';
}

async function offerSaveAs(error: KilnError, path: string): Promise<boolean> {
  const choice = await chooseDialog({
    title: `${fileNameOf(path)} was not saved`,
    message: `${error.message}\nYour edits are still here, and the files on disk are as they were.`,
    choices: [
      { value: 'retry', label: 'Try Again' },
      { value: 'elsewhere', label: 'Save As…', variant: 'primary' },
    ],
  });
  if (choice === 'elsewhere') await request('shell.saveAs', { path });
  return choice === 'retry';
}

async function saveAsking(save: Save): Promise<boolean> {
  for (let upgrade = false; ;) {
    try {
      await save(upgrade);
      return true;
    } catch (error) {
      const path = error instanceof KilnError ? error.place.file : undefined;
      if (!(error instanceof KilnError) || path === undefined) throw error;
      if (error.code === 'script-changed') {
        navigation.showCode.emit({ path });
        throw error;
      }
      if (error.code === 'old-version') {
        const question = { title: `Upgrade ${fileNameOf(path)}?`, message: error.message };
        upgrade = await confirmDialog({ ...question, confirmLabel: 'Upgrade and Save' });
        if (!upgrade) return false;
      } else if (!(await (error.code === 'file-changed' ? settleOutsideChange : offerSaveAs)(error, path)))
        return false;
    }
  }
}

/** Saves run one after another, and those behind one that failed are dropped: a held key asks only once. */
function inTurn(save: Save): Promise<boolean> {
  const turn = saving ? saving.then((saved) => saved && saveAsking(save)) : saveAsking(save);
  const done = (): void => void (saving === turn && (saving = undefined));
  turn.then(done, done);
  return (saving = turn);
}

/** Saves a document and the edited scripts. False if that did not happen, which the user has been told. */
export function saveDocument(document: DocumentStatus | undefined): Promise<boolean> {
  return inTurn((upgrade) => request('files.save', { document: document?.id, upgrade }));
}

export function saveAll(): Promise<boolean> {
  return inTurn((upgrade) => request('files.saveAll', { upgrade }));
}

/** Whether the unsaved files may be closed: the user has saved them or given them up. */
export async function confirmClosing(
  paths: readonly string[],
  save: () => Promise<boolean>,
): Promise<boolean> {
  const choice = await chooseDialog({
    title: `Save changes to ${paths.length === 1 ? fileNameOf(paths[0]) : `${paths.length} files`}?`,
    message: 'Unsaved edits are lost if you do not save them.',
    details: paths.length > 1 ? paths : undefined,
    choices: [
      { value: 'discard', label: "Don't Save", variant: 'danger' },
      { value: 'save', label: 'Save', variant: 'primary' },
    ],
  });
  return choice === 'discard' || (choice === 'save' && save());
}
