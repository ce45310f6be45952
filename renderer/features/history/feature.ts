import { History } from 'lucide-vue-next';
import { defineFeature } from '../../shell/app';
import HistoryPanel from './HistoryPanel.vue';

export default defineFeature(() => ({
  panels: [{ id: 'history', title: 'History', icon: History, component: HistoryPanel }],
}));
