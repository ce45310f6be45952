import { TriangleAlert } from 'lucide-vue-next';
import { defineFeature } from '../../shell/app';
import ProblemsPanel from './ProblemsPanel.vue';

export default defineFeature(() => ({
  panels: [{ id: 'problems', title: 'Problems', icon: TriangleAlert, component: ProblemsPanel }],
}));
