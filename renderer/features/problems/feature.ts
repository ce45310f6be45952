import { TriangleAlert } from 'lucide-vue-next';
import { watch } from 'vue';
import { defineFeature, useProblems } from '../../shell/app';
import { dock } from '../../shell/workbench/dock/dock';
import ProblemsPanel from './ProblemsPanel.vue';

/** Errors come and go while a script is being typed. */
const LINGER_MS = 3000;

export default defineFeature(() => {
  const problems = useProblems();
  watch([dock, () => problems.all.length > 0], ([shown, any], _, onCleanup) => {
    if (any || !shown) return shown?.bringForward('problems');
    const timer = setTimeout(() => shown.putAway('problems'), LINGER_MS);
    onCleanup(() => clearTimeout(timer));
  });
  return { panels: [{ id: 'problems', title: 'Problems', icon: TriangleAlert, component: ProblemsPanel }] };
});
