import { Grid2x2Check, WandSparkles } from 'lucide-vue-next';
import { isRuleLayer, paintedBy } from '../../../core/build/rule-layers/layer';
import { kilnBuilder } from '../../../core/components';
import { gridOf } from '../../../core/fields';
import type { Entity } from '../../../core/world';
import { defineFeature, navigation, notify, useDocuments, useProject, useSelection } from '../../shell/app';
import { openDialog } from '../../kit';
import { newGrid, showLayer } from './commands';
import NewLayerDialog from './NewLayerDialog.vue';
import { ruleOverlay } from './overlay';
import RulesPanel from './RulesPanel.vue';
import { useRules } from './store';

export default defineFeature(() => {
  const [documents, project, selection, rules] = [useDocuments(), useProject(), useSelection(), useRules()];

  /** The selected entity, if rules could read it: a grid, or a builder or layer that makes one. */
  function readable(): Entity | undefined {
    const entity = documents.editable && selection.ids.length === 1 ? selection.primary : undefined;
    if (!entity) return undefined;
    const { placeless: world } = documents.active!;
    const makesGrid = (): boolean =>
      [...world.childrenOf(entity.handle)].some((child) => gridOf(world.get(child).components));
    return paintedBy(world, entity) || (kilnBuilder.of(entity.components) && makesGrid())
      ? entity
      : undefined;
  }

  /** A file is edited through a layer that uses it, which shows what each change does. */
  function editFile(path: string): void {
    const { world, path: viewer = '' } = documents.active ?? {};
    const uses = ({ components }: Entity): boolean =>
      project.index.resolve(kilnBuilder.of(components)!.source, viewer)?.path === path;
    const layer = world?.entities().filter(isRuleLayer).find(uses);
    if (layer) return showLayer(layer.id!);
    notify('No layer of this scene uses these rules, so they open as text.');
    navigation.showCode.emit({ path });
  }

  navigation.editRules.on(showLayer);

  return {
    panels: [{ id: 'rules', title: 'Rules', icon: WandSparkles, component: RulesPanel }],
    layers: [ruleOverlay()],
    actions: [
      {
        id: 'rules.newGrid',
        label: 'Value Grid',
        icon: Grid2x2Check,
        menu: 'Entity',
        submenu: 'Add',
        order: 103,
        enabled: () => documents.editable,
        run: newGrid,
      },
      {
        id: 'rules.newLayer',
        label: 'Rule Layer…',
        icon: WandSparkles,
        menu: 'Entity',
        submenu: 'Add',
        order: 104,
        enabled: () => readable() !== undefined,
        async run() {
          const id = await openDialog<string>(NewLayerDialog, { grid: readable() });
          if (id !== undefined) showLayer(id);
        },
      },
      {
        id: 'rules.edit',
        label: 'Edit Rules',
        icon: WandSparkles,
        menu: 'Entity',
        order: 605,
        enabled: (path) => path !== undefined || rules.selected.length > 0,
        run(path) {
          if (path !== undefined) editFile(path);
          else showLayer((rules.selected.find(({ id }) => id === rules.layer?.id) ?? rules.selected[0]).id!);
        },
      },
    ],
  };
});
