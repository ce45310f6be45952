import { Code, Dices, FileType, OctagonX, Pause, RefreshCw, Unlink, WandSparkles } from 'lucide-vue-next';
import { isTarget } from '../../../core/build/ownership';
import { BUILDER } from '../../../core/build/state';
import { fileKindOf } from '../../../core/project';
import type { Entity } from '../../../core/world';
import {
  defineFeature,
  notify,
  request,
  useDocuments,
  useProject,
  useSelection,
  type Action,
  type EditorDocument,
} from '../../shell/app';
import { builtBadge, targetBadge } from './badges';
import BuilderEditor from './BuilderEditor.vue';
import BuiltBy from './BuiltBy.vue';
import * as commands from './commands';
import { debugLayer } from './debug-layer';
import { editedCells } from './edited-cells';
import FieldMark from './FieldMark.vue';
import HandEdits from './HandEdits.vue';
import { paramGizmo } from './handles';
import { targetsInView } from './in-view';
import { useBuildProgress } from './progress';
import { useBuilders } from './store';

function isOneBuilt(entities: readonly Entity[], { live }: EditorDocument): boolean {
  return entities.length === 1 && commands.originOf(entities[0], live) !== undefined;
}

export default defineFeature(() => {
  const builders = useBuilders();
  const progress = useBuildProgress();
  const documents = useDocuments();
  const selection = useSelection();
  const canEdit = (): boolean => documents.editable;
  const isBuilt = (): boolean => commands.originOf(selection.primary) !== undefined;
  const hasTarget = (): boolean => commands.targetOfSelection() !== undefined;

  const builderMenu: Omit<Action, 'menu' | 'submenu' | 'order'>[] = [
    {
      id: 'builder.rebuild',
      label: 'Rebuild',
      icon: RefreshCw,
      shortcuts: ['Ctrl+Enter'],
      enabled: builders.hasTargets,
      run: () => commands.rebuild(commands.targetOfSelection()?.id),
    },
    {
      id: 'builder.rebuildAll',
      label: 'Rebuild All',
      enabled: builders.hasTargets,
      run: () => commands.rebuild(),
    },
    {
      id: 'builder.stop',
      label: 'Stop Building',
      icon: OctagonX,
      enabled: progress.isLong,
      run: () => request('builders.stop', { document: documents.activeId! }),
    },
    {
      id: 'builder.reroll',
      label: 'Reroll Seed',
      icon: Dices,
      enabled: hasTarget,
      run: () => commands.reroll(commands.targetOfSelection()!.id),
    },
    {
      id: 'builder.pause',
      label: 'Pause Live Rebuilds',
      icon: Pause,
      enabled: () => useProject().name !== undefined,
      checked: () => builders.paused,
      run: () => request('builders.pause', { paused: !builders.paused }),
    },
    {
      id: 'builder.showSpawnLine',
      label: 'Go to Spawn Line',
      icon: Code,
      contextMenus: ['entity'],
      enabled: isBuilt,
      run: () => commands.showSpawnLine(selection.primary!.id!),
    },
    {
      id: 'builder.detach',
      label: 'Detach from Builder',
      icon: Unlink,
      contextMenus: ['entity'],
      enabled: isBuilt,
      run: commands.detachSelection,
    },
    {
      id: 'builder.release',
      label: 'Convert to Plain Entities',
      enabled: () => selection.primary !== undefined && isTarget(selection.primary),
      run: () =>
        request('builders.release', { document: documents.activeId!, target: selection.primary!.id! }),
    },
  ];

  return {
    actions: [
      {
        id: 'builder.new',
        label: 'New Builder…',
        icon: WandSparkles,
        menu: 'Entity',
        order: 600,
        enabled: canEdit,
        run: () => commands.newBuilder(),
      },
      ...builderMenu.map((action, index): Action => ({
        ...action,
        menu: 'Entity',
        submenu: 'Builder',
        order: 610 + index,
      })),
      {
        id: 'builder.attach',
        label: 'Add to Scene as Builder',
        icon: WandSparkles,
        contextMenus: ['asset'],
        order: 600,
        enabled: (path) =>
          canEdit() && path !== undefined && fileKindOf(path) === 'script' && !path.endsWith('.d.ts'),
        run: (path) => commands.attachBuilder(path!),
      },
      {
        id: 'scripts.writeTypings',
        label: 'Write Script Typings',
        icon: FileType,
        menu: 'Tools',
        order: 600,
        enabled: () => useProject().name !== undefined,
        run: async () => notify(`Wrote ${(await request('scripts.writeTypings', {})).join(' and ')}.`),
      },
    ],
    componentEditors: [{ type: BUILDER, placement: 'replace', component: BuilderEditor }],
    inspectorSections: [
      { id: 'built-by', order: -20, component: BuiltBy, applies: isOneBuilt },
      {
        id: 'hand-edits',
        order: 100,
        component: HandEdits,
        applies: (entities, document) =>
          isOneBuilt(entities, document) || (entities.length === 1 && isTarget(entities[0])),
      },
    ],
    fieldDecorators: [{ component: FieldMark, applies: isOneBuilt }],
    hierarchyBadges: [targetBadge, builtBadge],
    layers: [debugLayer, targetsInView()],
    gizmos: [paramGizmo],
    areas: [editedCells],
  };
});
