import { Pentagon, Pipette, Spline, SquareDashed } from 'lucide-vue-next';
import { watch } from 'vue';
import { defineFeature, useDocuments, useViewport, type Action, type ViewportTool } from '../../shell/app';
import { useEntityPick } from '../../shell/fields';
import { settings } from '../../shell/tools/settings';
import { drawing, DrawTool } from './draw-tool';
import { fieldLayer } from './field-layer';
import { fieldGizmo } from './field-places';
import { outlineGizmo } from './outline-gizmo';
import { pickTool } from './pick-tool';

const POINTS_HINT = 'Click points · Enter finishes · Backspace takes one back · Esc gives up';
const KINDS = [
  { kind: 'Path', icon: Spline, hint: POINTS_HINT },
  { kind: 'Polygon', icon: Pentagon, hint: POINTS_HINT },
  { kind: 'Area', icon: SquareDashed, hint: 'Drag a rectangle, or click two corners · Esc gives up' },
] as const;

export default defineFeature(() => {
  const [documents, viewport, pick] = [useDocuments(), useViewport(), useEntityPick()];
  watch(
    () => viewport.tool,
    (tool) => tool.startsWith('tool.draw') || (drawing.value = undefined),
  );
  watch(
    () => documents.activeId,
    () => (drawing.value = undefined),
  );
  const drawn = KINDS.map((row) => ({ ...row, tool: new DrawTool(row.kind) }));

  return {
    gizmos: [outlineGizmo, fieldGizmo],
    layers: [fieldLayer],
    tools: [
      ...drawn.map(({ kind, ...rest }): ViewportTool => ({
        ...rest,
        id: `tool.draw${kind}`,
        label: `Draw ${kind}`,
        order: 190,
        passing: true,
        available: () => drawing.value === kind,
      })),
      {
        id: pick.toolId,
        label: 'Pick Entity',
        icon: Pipette,
        order: 191,
        tool: pickTool,
        hint: 'Click the target · Alt takes a part of an instance · Esc gives up',
        passing: true,
        available: () => pick.waiting !== undefined,
      },
    ],
    actions: [
      ...drawn.map(({ kind, icon, tool }, index): Action => ({
        id: `entity.add${kind}`,
        label: kind,
        icon,
        menu: 'Entity',
        submenu: 'Add',
        order: 105 + index,
        enabled: () => documents.editable,
        run: () => tool.begin(),
      })),
      {
        id: 'view.fields',
        label: 'Show All Fields',
        menu: 'View',
        order: 391,
        checked: () => settings.fields,
        run: () => (settings.fields = !settings.fields),
      },
    ],
  };
});
