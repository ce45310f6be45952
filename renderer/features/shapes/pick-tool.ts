import { displayName } from '../../../core/world';
import { useEntityPick } from '../../shell/fields';
import { candidatesAt } from '../../shell/tools/picking';
import { clickOrDrag, type Pointer, type Tool, type ToolContext } from '../../shell/tools/tool';

/** An instance as a whole, or with Alt its part. The entity that asks comes last. */
function targetAt(context: ToolContext, { screen, alt }: Pointer): string | undefined {
  const all = candidatesAt(context, screen);
  const others = all.filter((id) => !context.selection.idSet.has(id));
  return (alt ? others.find((id) => id.startsWith(`${all[0]}/`)) : undefined) ?? others[0] ?? all[0];
}

/** Gives the clicked entity to the field that waits for one. */
export const pickTool: Tool = {
  yields: true,
  press: (context, start) =>
    clickOrDrag(start, {
      click: () => useEntityPick().finish(targetAt(context, start)),
      drag: () => undefined,
    }),
  key(_context, key) {
    if (key === 'Escape') useEntityPick().finish();
    return key === 'Escape';
  },
  cursor: () => 'crosshair',
  draw(context, pen, hover) {
    const { world, scene, projection, selection } = context;
    if (!hover) return;
    const owner = world.find(selection.ids[0] ?? '');
    const from = owner === undefined ? undefined : projection.toScreen(world.worldTransform(owner).position);
    if (from) pen.arrow(from, hover.screen, pen.colours.hot);
    const target = world.find(targetAt(context, hover) ?? '');
    if (target === undefined) return;
    pen.line(scene.outlineOf(target), pen.colours.hot, { closed: true, width: 2, halo: true });
    pen.label(hover.screen, displayName(world.get(target)));
  },
};
