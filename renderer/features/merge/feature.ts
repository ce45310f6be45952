import { GitMerge } from 'lucide-vue-next';
import { attempt, defineFeature } from '../../shell/app';
import ConflictBanner from './ConflictBanner.vue';
import MergeHost from './MergeHost.vue';
import { useMerge } from './store';

export default defineFeature(() => {
  const merge = useMerge();
  return {
    dialogs: [MergeHost],
    banners: [ConflictBanner],
    actions: [
      {
        id: 'merge.markers',
        label: 'Resolve Git Conflicts…',
        icon: GitMerge,
        menu: 'Tools',
        order: 800,
        enabled: (path) => path !== undefined || merge.marked.length > 0,
        run: (path = merge.marked[0].file) => attempt('merge.markers', { path }),
      },
      {
        id: 'merge.outside',
        label: 'Merge with the File on Disk',
        icon: GitMerge,
        enabled: (path) => path !== undefined,
        run: (path) => path !== undefined && attempt('merge.outside', { path }),
      },
    ],
  };
});
