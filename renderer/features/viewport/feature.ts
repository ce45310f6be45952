import { Map as MapIcon, MousePointer2, Move, RotateCcw, Scaling, Stamp } from 'lucide-vue-next';
import { defineAsyncComponent, watch, type Component } from 'vue';
import {
  contributions,
  defineFeature,
  navigation,
  useProject,
  useViewport,
  type ViewportTool,
} from '../../shell/app';
import { painted } from '../../kit/painted';
import { arrangeActions } from './arrange-actions';
import { currentStage } from './current';
import { moveGizmo } from './tools/move-gizmo';
import { rotateGizmo } from './tools/rotate-gizmo';
import { scaleGizmo } from './tools/scale-gizmo';
import { SelectTool } from './tools/select-tool';
import { StampTool } from './tools/stamp-tool';
import { viewActions } from './view-actions';

/** It brings Pixi, which the Hierarchy need not wait for. */
const loadPanel = (): Promise<{ default: Component }> => import('./ViewportPanel.vue');

const TOOLS: readonly ViewportTool[] = [
  {
    id: 'tool.select',
    label: 'Select',
    icon: MousePointer2,
    shortcut: 'Q',
    order: 100,
    tool: new SelectTool(),
    hint: 'Drag a box round entities · Click again for what is behind',
  },
  { id: 'tool.move', label: 'Move', icon: Move, shortcut: 'W', order: 101, tool: new SelectTool(moveGizmo) },
  {
    id: 'tool.rotate',
    label: 'Rotate',
    icon: RotateCcw,
    shortcut: 'E',
    order: 102,
    tool: new SelectTool(rotateGizmo),
    hint: 'Shift snaps the angle',
  },
  {
    id: 'tool.scale',
    label: 'Scale',
    icon: Scaling,
    shortcut: 'R',
    order: 103,
    tool: new SelectTool(scaleGizmo),
    hint: 'Shift keeps proportions',
  },
  {
    id: 'tool.stamp',
    label: 'Stamp',
    icon: Stamp,
    shortcut: 'S',
    order: 104,
    tool: new StampTool(),
    hint: 'Each click places the prefab or image selected in Assets',
  },
];

export default defineFeature(() => {
  const viewport = useViewport();
  const project = useProject();
  // Fetched as the Hierarchy is drawn, where there is a page.
  if (globalThis.window)
    watch(
      () => project.known,
      () => void painted().then(loadPanel),
      { once: true },
    );
  navigation.frame.on((ids) => currentStage.value?.frame(ids));
  navigation.fit.on((ids) => currentStage.value?.frame(ids, { onlyOut: true }));
  navigation.look.on((camera) => currentStage.value?.setCamera(camera));
  watch(
    () => {
      // Read first: there are no tools yet when this first runs, and it would then follow nothing.
      const { tool } = viewport;
      return (
        contributions('tools')
          .find(({ id }) => id === tool)
          ?.available?.() === false
      );
    },
    (gone) => gone && (viewport.tool = 'tool.move'),
  );
  return {
    panels: [
      { id: 'viewport', title: 'Viewport', icon: MapIcon, component: defineAsyncComponent(loadPanel) },
    ],
    tools: TOOLS,
    actions: [...viewActions(), ...arrangeActions()],
  };
});
