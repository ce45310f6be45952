import { ref } from 'vue';
import { defineFeature, on, request } from '../../shell/app';

export default defineFeature(() => {
  const inRepository = ref(false);
  const look = (): void =>
    void request('shell.inRepository', {}).then(
      (answer) => (inRepository.value = answer),
      () => (inRepository.value = false),
    );
  on('project.opened', look);
  // `git init` is run in another program.
  globalThis.addEventListener?.('focus', look);
  return {
    actions: [
      {
        id: 'file.setUpGit',
        label: 'Set Up Git Merging',
        menu: 'File',
        order: 790,
        enabled: () => inRepository.value,
        run: () => request('shell.setUpGit', {}),
      },
    ],
  };
});
