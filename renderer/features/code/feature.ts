import { Code } from 'lucide-vue-next';
import { watch } from 'vue';
import { defineFeature, navigation, showError } from '../../shell/app';
import { dock } from '../../shell/workbench/dock/dock';
import CodePanel from './CodePanel.vue';
import { followSelection } from './follow-selection';
import { useConsole } from './console';
import { useScripts } from './store';

export default defineFeature(() => {
  const scripts = useScripts();
  useConsole();
  followSelection();
  watch(
    () => scripts.activePath,
    (path) => path === undefined && dock.value?.putAway('code'),
  );
  navigation.showCode.on((location) => {
    navigation.showPanel.emit('code');
    scripts.goTo(location).catch(showError);
  });
  return {
    panels: [{ id: 'code', title: 'Code', icon: Code, component: CodePanel }],
    actions: [
      {
        id: 'code.closeTab',
        label: 'Close Script',
        shortcuts: ['Ctrl+W'],
        whileTyping: true,
        // Anywhere else the key closes the document's tab.
        enabled: () =>
          scripts.activePath !== undefined && document.activeElement?.closest('[data-panel=code]') != null,
        run: () => scripts.close(scripts.activePath!),
      },
    ],
  };
});
