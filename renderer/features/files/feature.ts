import { FilePlus, FolderOpen, FolderPlus, History, Save, SaveAll, X } from 'lucide-vue-next';
import type { RecoveryOffer } from '../../../core/protocol/features/files';
import {
  attempt,
  defineFeature,
  on,
  request,
  showError,
  useDocuments,
  useProject,
  type Action,
} from '../../shell/app';
import { askForNewPath, unusedStem } from '../../shell/assets/new-path';
import { chooseDialog } from '../../kit';
import OutsideBanner from './OutsideBanner.vue';
import { confirmClosing, saveAll, saveDocument } from './saving';
import { useFiles } from './store';

async function newScene(): Promise<void> {
  const path = await askForNewPath('scene', {
    title: 'New Scene',
    label: 'Name',
    message: 'A name such as levels/cave puts the scene in a folder.',
    value: unusedStem('level', 'scene'),
  });
  if (path !== undefined) await request('files.create', { path });
}

async function closeTab(path?: string): Promise<void> {
  const documents = useDocuments();
  const document = path === undefined ? documents.active : documents.all.find((open) => open.path === path);
  if (!document) return;
  if (document.dirty && !(await confirmClosing([document.path], () => saveDocument(document)))) return;
  await request('files.close', { document: document.id, discard: document.dirty });
}

async function answerLeaving(): Promise<void> {
  const proceed = await request('files.unsaved', {})
    .then((paths) => confirmClosing(paths, saveAll))
    .catch(showError);
  await attempt('shell.leave', { proceed: proceed ?? false });
}

async function offerRecovery(offers: readonly RecoveryOffer[]): Promise<void> {
  const choice = await chooseDialog({
    title: 'Recover unsaved work?',
    message: 'Kiln closed before these edits were saved. Recovering them changes no file until you save.',
    details: offers.map(({ path, time }) => `${path} (${new Date(time).toLocaleString()})`),
    cancelLabel: 'Later',
    choices: [
      { value: 'discard', label: 'Discard', variant: 'danger' },
      { value: 'restore', label: 'Recover', variant: 'primary' },
    ],
  });
  if (choice) await attempt('files.recover', { restore: choice === 'restore' });
}

export default defineFeature(() => {
  const project = useProject();
  const documents = useDocuments();
  const files = useFiles();
  const inProject = (): boolean => project.name !== undefined;
  const editable = (): boolean => documents.editable;

  on('shell.leaving', () => void answerLeaving());
  // What stays on offer after an answer is not asked about again.
  let asked = false;
  on('project.opened', () => (asked = false));
  on('files.recovery', ({ offers }) => {
    if (offers.length > 0 && !asked) void offerRecovery(offers);
    asked = true;
  });

  const actions: Action[] = [
    {
      id: 'file.newScene',
      label: 'New Scene…',
      icon: FilePlus,
      shortcuts: ['Ctrl+N'],
      order: 100,
      enabled: inProject,
      run: newScene,
    },
    {
      id: 'file.newProject',
      label: 'New Project…',
      icon: FolderPlus,
      shortcuts: ['Ctrl+Shift+N'],
      order: 110,
      run: () => request('shell.newProject', {}),
    },
    {
      id: 'file.openFolder',
      label: 'Open Folder…',
      icon: FolderOpen,
      shortcuts: ['Ctrl+O'],
      order: 200,
      run: () => request('shell.openFolder', {}),
    },
    { id: 'file.openFile', label: 'Open Scene…', order: 210, run: () => request('shell.openFile', {}) },
    {
      id: 'file.save',
      label: 'Save',
      icon: Save,
      shortcuts: ['Ctrl+S'],
      order: 300,
      enabled: inProject,
      run: () => saveDocument(documents.active),
    },
    {
      id: 'file.saveAs',
      label: 'Save As…',
      shortcuts: ['Ctrl+Shift+S'],
      order: 310,
      enabled: editable,
      run: () => request('shell.saveAs', { path: documents.active!.path }),
    },
    {
      id: 'file.saveAll',
      label: 'Save All',
      icon: SaveAll,
      shortcuts: ['Ctrl+Alt+S'],
      order: 320,
      enabled: inProject,
      run: saveAll,
    },
    {
      id: 'file.revert',
      label: 'Revert to File',
      order: 330,
      enabled: () => documents.active?.dirty ?? false,
      run: () => request('files.revert', { document: documents.active!.id }),
    },
    {
      id: 'file.recover',
      label: 'Recover Unsaved Work…',
      icon: History,
      order: 340,
      enabled: () => files.offers.length > 0,
      run: () => offerRecovery(files.offers),
    },
    {
      id: 'file.close',
      label: 'Close Tab',
      icon: X,
      shortcuts: ['Ctrl+W'],
      order: 400,
      enabled: () => documents.active !== undefined,
      run: closeTab,
    },
    {
      id: 'file.closeProject',
      label: 'Close Project',
      order: 410,
      enabled: inProject,
      run: () => request('shell.closeProject', {}),
    },
    {
      id: 'file.quit',
      label: 'Quit',
      shortcuts: ['Ctrl+Q'],
      order: 900,
      run: () => request('shell.quit', {}),
    },
  ];
  return {
    actions: actions.map((action) => ({ ...action, menu: 'File', whileTyping: true })),
    banners: [OutsideBanner],
  };
});
