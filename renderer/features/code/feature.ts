import { Code, SquareArrowOutUpRight } from 'lucide-vue-next';
import { watch } from 'vue';
import { defineFeature, navigation, notify, request, showError } from '../../shell/app';
import { opensAsText } from '../../shell/assets/kinds';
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
        id: 'code.openInOwnEditor',
        label: 'Open in My Editor',
        icon: SquareArrowOutUpRight,
        whileTyping: true,
        menu: 'File',
        contextMenus: ['asset'],
        order: 810,
        enabled: (path = scripts.activePath) => path !== undefined && opensAsText(path),
        async run(path = scripts.activePath) {
          await request('shell.openInOwnEditor', { path: path! });
          if (scripts.buffers.get(path!)?.dirty)
            notify(`Your editor shows ${path} as saved, without the edits made here.`, 'warning');
        },
      },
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
