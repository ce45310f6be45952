import { Command, FileSearch, House, Keyboard, Redo2, Undo2 } from 'lucide-vue-next';
import { request, useDocuments, useProject, type Action } from '../app';
import { openDialog, themePreference } from '../../kit';
import ShortcutSheet from './keys/ShortcutSheet.vue';
import { showCommandPalette, showQuickOpen } from './palette/show';
import { welcomeShown } from './welcome';

const THEMES = [
  ['dark', 'Dark'],
  ['light', 'Light'],
  ['system', 'Follow the System'],
] as const;

export function generalActions(): Action[] {
  const documents = useDocuments();
  const project = useProject();
  const stepBetweenTabs = (by: number) => (): Promise<void> => {
    const { all, activeId } = documents;
    const next = all[(all.findIndex(({ id }) => id === activeId) + by + all.length) % all.length];
    return request('document.activate', { document: next.id });
  };
  const hasOtherTabs = (): boolean => documents.all.length > 1;

  return [
    {
      id: 'edit.undo',
      label: 'Undo',
      icon: Undo2,
      shortcuts: ['Ctrl+Z'],
      menu: 'Edit',
      order: 100,
      enabled: () => documents.active?.undoLabel !== undefined,
      run: () => request('history.undo', { document: documents.activeId! }),
    },
    {
      id: 'edit.redo',
      label: 'Redo',
      icon: Redo2,
      shortcuts: ['Ctrl+Shift+Z', 'Ctrl+Y'],
      menu: 'Edit',
      order: 110,
      enabled: () => documents.active?.redoLabel !== undefined,
      run: () => request('history.redo', { document: documents.activeId! }),
    },
    {
      id: 'view.commandPalette',
      label: 'Command Palette…',
      icon: Command,
      shortcuts: ['Ctrl+Shift+P', 'Ctrl+K'],
      whileTyping: true,
      menu: 'View',
      order: 10,
      run: showCommandPalette,
    },
    {
      id: 'view.quickOpen',
      label: 'Go to File…',
      icon: FileSearch,
      shortcuts: ['Ctrl+P'],
      whileTyping: true,
      menu: 'View',
      order: 20,
      enabled: () => project.name !== undefined,
      run: showQuickOpen,
    },
    {
      id: 'view.nextDocument',
      label: 'Next Document',
      shortcuts: ['Ctrl+PageDown', 'Control+Tab'],
      whileTyping: true,
      menu: 'View',
      order: 30,
      enabled: hasOtherTabs,
      run: stepBetweenTabs(1),
    },
    {
      id: 'view.previousDocument',
      label: 'Previous Document',
      shortcuts: ['Ctrl+PageUp', 'Control+Shift+Tab'],
      whileTyping: true,
      menu: 'View',
      order: 40,
      enabled: hasOtherTabs,
      run: stepBetweenTabs(-1),
    },
    ...THEMES.map(([theme, label], index): Action => ({
      id: `view.theme.${theme}`,
      label,
      menu: 'View',
      submenu: 'Theme',
      order: 990 + index,
      checked: () => themePreference.value === theme,
      run: () => (themePreference.value = theme),
    })),
    {
      id: 'help.shortcuts',
      label: 'Keyboard Shortcuts',
      icon: Keyboard,
      shortcuts: ['F1', '?'],
      menu: 'Help',
      order: 10,
      run: () => openDialog(ShortcutSheet),
    },
    {
      id: 'help.welcome',
      label: 'Welcome Screen',
      icon: House,
      menu: 'Help',
      order: 20,
      run: () => (welcomeShown.value = true),
    },
  ];
}
