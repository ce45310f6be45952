import { FolderTree, Grid2x2 } from 'lucide-vue-next';
import { fileKindOf } from '../../../core/project';
import { defineFeature, navigation } from '../../shell/app';
import AssetsPanel from './AssetsPanel.vue';
import { sliceImage } from './open';
import { useAssets } from './store';

export default defineFeature(() => {
  const assets = useAssets();
  navigation.showAsset.on((path) => {
    navigation.showPanel.emit('assets');
    assets.reveal(path);
  });
  navigation.assetAdded.on(assets.reveal);
  return {
    panels: [{ id: 'assets', title: 'Assets', icon: FolderTree, component: AssetsPanel }],
    actions: [
      {
        id: 'assets.slice',
        label: 'Slice Sprite Sheet…',
        icon: Grid2x2,
        menu: 'Tools',
        contextMenus: ['asset'],
        order: 800,
        enabled: (path = assets.selected?.path) => path !== undefined && fileKindOf(path) === 'image',
        run: (path = assets.selected?.path) => sliceImage(path!),
      },
    ],
  };
});
