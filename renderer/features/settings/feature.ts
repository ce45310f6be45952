import { Settings } from 'lucide-vue-next';
import { watch } from 'vue';
import { openDialog, preferences } from '../../kit';
import { attempt, defineFeature } from '../../shell/app';
import SettingsDialog from './SettingsDialog.vue';

export default defineFeature(() => {
  watch(
    () => preferences.scale,
    (scale) => attempt('shell.setScale', { scale }),
    { immediate: preferences.scale !== 1 },
  );
  return {
    actions: [
      {
        id: 'settings.open',
        label: 'Settings…',
        icon: Settings,
        shortcuts: ['Ctrl+,'],
        whileTyping: true,
        menu: 'File',
        order: 800,
        run: () => openDialog(SettingsDialog),
      },
    ],
  };
});
