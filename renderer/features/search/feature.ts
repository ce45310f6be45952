import { Search } from 'lucide-vue-next';
import type { SearchHit } from '../../../core/protocol/features/rooms';
import { openDialog } from '../../kit';
import { defineFeature, useProject } from '../../shell/app';
import { goToProblem } from '../../shell/assets/go-to';
import { SearchDialog } from '../../shell/fields';

export default defineFeature(() => {
  const project = useProject();
  let search = { query: '', scope: 'all', file: '' };

  async function run(): Promise<void> {
    if (!project.index.has(search.file)) search.file = '';
    const hit = await openDialog<SearchHit>(SearchDialog, {
      title: 'Search Project',
      search,
      remember: (now: typeof search) => (search = now),
    });
    if (hit) await goToProblem(hit);
  }

  return {
    actions: [
      {
        id: 'edit.searchProject',
        label: 'Search Project…',
        icon: Search,
        shortcuts: ['Ctrl+Shift+F'],
        whileTyping: true,
        menu: 'Edit',
        order: 400,
        enabled: () => project.name !== undefined,
        run,
      },
    ],
  };
});
