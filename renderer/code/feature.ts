import { Code } from 'lucide-vue-next';
import { defineFeature, navigation, showError } from '../app';
import CodePanel from './CodePanel.vue';
import { followSelection } from './follow-selection';
import { useConsole } from './console';
import { useScripts } from './store';

export default defineFeature(() => {
  const scripts = useScripts();
  useConsole();
  followSelection();
  navigation.showCode.on((location) => {
    navigation.showPanel.emit('code');
    scripts.goTo(location).catch(showError);
  });
  return { panels: [{ id: 'code', title: 'Code', icon: Code, component: CodePanel }] };
});
