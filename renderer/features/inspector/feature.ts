import { Braces, Plus, Settings, SlidersHorizontal } from 'lucide-vue-next';
import { defineFeature, navigation, useDocuments, useProject, useSelection } from '../../shell/app';
import { useComponents } from '../../shell/fields';
import { editDeclarations } from './declarations/open';
import InspectorPanel from './InspectorPanel.vue';
import { choosingComponent } from './state';

export default defineFeature(() => {
  // Made now, so that it hears the project's definitions.
  useComponents();
  const project = useProject();
  const documents = useDocuments();
  const selection = useSelection();

  return {
    panels: [{ id: 'inspector', title: 'Inspector', icon: SlidersHorizontal, component: InspectorPanel }],
    actions: [
      {
        id: 'entity.addComponent',
        label: 'Add Component…',
        icon: Plus,
        shortcuts: ['Shift+A'],
        menu: 'Entity',
        contextMenus: ['entity'],
        order: 130,
        enabled: () => selection.ids.length > 0,
        run() {
          navigation.showPanel.emit('inspector');
          choosingComponent.value = true;
        },
      },
      {
        id: 'scene.settings',
        label: 'Scene Settings',
        icon: Settings,
        menu: 'Tools',
        order: 800,
        enabled: () => documents.active !== undefined,
        run() {
          selection.clear();
          navigation.showPanel.emit('inspector');
        },
      },
      {
        id: 'project.components',
        label: 'Project Components…',
        icon: Braces,
        menu: 'Tools',
        order: 810,
        enabled: () => project.name !== undefined,
        run: () => editDeclarations(),
      },
    ],
  };
});
