import { ListTree } from 'lucide-vue-next';
import { defineFeature } from '../../shell/app';
import { addActions, OTHER_ADD_ACTIONS } from './add-actions';
import { EDIT_ACTIONS } from './edit-actions';
import HierarchyPanel from './HierarchyPanel.vue';

export default defineFeature(() => ({
  panels: [{ id: 'hierarchy', title: 'Hierarchy', icon: ListTree, component: HierarchyPanel }],
  actions: [...addActions(), ...OTHER_ADD_ACTIONS, ...EDIT_ACTIONS],
}));
