import {
  ArrowLeft,
  Box,
  Focus,
  GitBranch,
  PackageOpen,
  PackagePlus,
  RefreshCw,
  Replace,
  Search,
  Undo2,
  Upload,
} from 'lucide-vue-next';
import { isInner } from '../../../core/prefab/instances';
import { fileKindOf } from '../../../core/project';
import { defineFeature, useDocuments, useProject, useSelection, type Action } from '../../shell/app';
import { prefabBadge } from './badges';
import PrefabBanners from './PrefabBanners.vue';
import * as commands from './commands';
import { useInPlace } from './in-place';
import InstanceSection from './InstanceSection.vue';
import { lostOutlines } from './lost';
import { editInPlace, goBack, openPrefab, prefabFile } from './opening';
import OverrideMark from './OverrideMark.vue';
import PrefabTrail from './PrefabTrail.vue';
import { usePrefabs } from './store';
import { showUses } from '../../shell/assets/uses';

export default defineFeature(() => {
  const documents = useDocuments();
  const project = useProject();
  const selection = useSelection();
  const prefabs = usePrefabs();
  const inPlace = useInPlace();

  const hasInstances = (): boolean => prefabs.instances.length > 0;
  const allCurrent = (): boolean => prefabs.allCurrent;
  /** The file that was clicked in Assets, else the selected instance's prefab, else the prefab being edited. */
  const subject = (path?: string): string | undefined =>
    path ??
    prefabFile(prefabs.instance?.link?.source) ??
    (documents.active?.kind === 'prefab' ? documents.active.path : undefined);
  const inMenu = { menu: 'Entity', submenu: 'Prefab', contextMenus: ['entity'] } as const;

  const actions: Action[] = [
    {
      id: 'prefabs.make',
      label: 'Make Prefab…',
      icon: PackagePlus,
      menu: 'Entity',
      contextMenus: ['entity'],
      order: 500,
      enabled: () => selection.ids.length > 0,
      run: commands.makePrefab,
    },
    {
      id: 'prefabs.editInPlace',
      label: 'Edit Prefab in Place',
      icon: Focus,
      shortcuts: ['P'],
      menu: 'Entity',
      contextMenus: ['entity'],
      order: 501,
      enabled: () => selection.primary?.link !== undefined,
      run: () => editInPlace(selection.primary!),
    },
    {
      ...inMenu,
      id: 'prefabs.back',
      label: 'Back from Prefab',
      icon: ArrowLeft,
      shortcuts: ['Shift+P'],
      contextMenus: [],
      order: 512,
      enabled: () => inPlace.trailTo(documents.active).length > 0,
      run: () => goBack(),
    },
    {
      ...inMenu,
      id: 'prefabs.open',
      label: 'Open Prefab',
      icon: Box,
      order: 510,
      enabled: () => prefabs.instance !== undefined,
      run: () => openPrefab(prefabs.instance!.link!.source, selection.primary?.link?.key),
    },
    {
      ...inMenu,
      id: 'prefabs.selectRoot',
      label: 'Select Instance Root',
      order: 511,
      enabled: () => selection.entities.some(isInner),
      run: () => selection.select(prefabs.instances.map(({ id }) => id!)),
    },
    {
      ...inMenu,
      id: 'prefabs.revert',
      label: 'Revert All Overrides',
      icon: Undo2,
      order: 520,
      enabled: hasInstances,
      run: () => commands.revert(commands.selectedScopes()),
    },
    {
      ...inMenu,
      id: 'prefabs.apply',
      label: 'Apply All Overrides',
      icon: Upload,
      order: 521,
      enabled: allCurrent,
      run: () => commands.apply(commands.selectedScopes()),
    },
    {
      ...inMenu,
      id: 'prefabs.variantFromInstance',
      label: 'Create Variant from Overrides…',
      icon: GitBranch,
      order: 522,
      enabled: () => prefabs.instance !== undefined && allCurrent(),
      run: commands.variantFromInstance,
    },
    {
      ...inMenu,
      id: 'prefabs.replace',
      label: 'Replace Prefab…',
      icon: Replace,
      order: 530,
      enabled: hasInstances,
      run: commands.replacePrefab,
    },
    {
      ...inMenu,
      id: 'prefabs.unpack',
      label: 'Unpack',
      icon: PackageOpen,
      order: 540,
      enabled: allCurrent,
      run: () => commands.unpack(false),
    },
    {
      ...inMenu,
      id: 'prefabs.unpackCompletely',
      label: 'Unpack Completely',
      order: 541,
      enabled: allCurrent,
      run: () => commands.unpack(true),
    },
    {
      id: 'prefabs.createVariant',
      label: 'Create Variant…',
      icon: GitBranch,
      menu: 'Entity',
      contextMenus: ['asset'],
      order: 550,
      enabled: (path) => fileKindOf(subject(path) ?? '') === 'prefab',
      run: (path) => commands.createVariant(subject(path)!),
    },
    {
      id: 'prefabs.findUses',
      label: 'Find Uses',
      icon: Search,
      menu: 'Entity',
      contextMenus: ['asset'],
      order: 551,
      enabled: (path) => project.index.has(subject(path) ?? ''),
      run: (path) => showUses(subject(path)!),
    },
    {
      ...inMenu,
      id: 'prefabs.update',
      label: 'Update Instances',
      icon: RefreshCw,
      contextMenus: [],
      order: 560,
      enabled: () => [...prefabs.placed.values()].some(({ behind }) => behind > 0),
      run: commands.update,
    },
  ];

  return {
    actions,
    banners: [PrefabTrail, PrefabBanners],
    surroundings: [inPlace.surroundingsOf],
    outlines: [lostOutlines],
    hierarchyBadges: [prefabBadge],
    fieldDecorators: [
      {
        component: OverrideMark,
        applies: (entities) => entities.some(({ link }) => link),
      },
    ],
    inspectorSections: [
      {
        id: 'prefab',
        order: -20,
        component: InstanceSection,
        applies: (entities) => entities.some(({ link }) => link),
      },
    ],
  };
});
