import { distance2d, type Vec2 } from '../../../../core/math';
import { closest } from '../../../../core/world';
import type { ScreenRect } from '../../../drawing/view/projection';
import { isNearPolyline, type Gizmo, type Grip } from './gizmo';
import { moveGizmo } from './move-gizmo';
import { candidatesAt, enclosedBy } from '../../../shell/tools/picking';
import { pivotOf, spaceOf, subjectsOf } from './subjects';
import { clickOrDrag, type Drag, type Pointer, type Tool, type ToolContext } from '../../../shell/tools/tool';
import { duplicateSelection, transformDrag } from './transform-drag';
import type { Pen } from '../../../shell/tools/pen';

const GRIP_REACH = 8;
const SAME_SPOT = 4;

/** Selects by click and box. With a gizmo it also drags its grips, and the entities themselves. */
export class SelectTool implements Tool {
  private lastClick: Vec2 | undefined;

  constructor(private readonly gizmo?: Gizmo) {}

  press(context: ToolContext, start: Pointer): Drag {
    const grip = gripAt(this.grips(context), start);
    return clickOrDrag(start, {
      click: () => this.click(context, start),
      drag: () =>
        grip === undefined ? this.dragScene(context, start) : dragGrip(context, this.gizmo!, grip, start),
    });
  }

  cursor(context: ToolContext, pointer: Pointer): string | undefined {
    return gripAt(this.grips(context), pointer) === undefined ? undefined : 'move';
  }

  draw(context: ToolContext, pen: Pen, hover: Pointer | undefined): void {
    const grips = this.grips(context);
    const hovered = hover && gripAt(grips, hover);
    for (const [grip, points] of grips) {
      const colour = grip === 'free' ? pen.colours.accent : pen.colours.axes[grip];
      this.gizmo?.drawGrip(pen, grip, points, grip === hovered ? pen.colours.hot : colour);
    }
  }

  private grips(context: ToolContext): [Grip, Vec2[]][] {
    const subjects = this.gizmo ? subjectsOf(context, context.selection.ids) : [];
    return subjects.length > 0
      ? this.gizmo!.grips(spaceOf(context, subjects), subjects, pivotOf(context, context.selection.ids))
      : [];
  }

  private isAtLastClick({ screen }: Pointer): boolean {
    return this.lastClick !== undefined && distance2d(this.lastClick, screen) <= SAME_SPOT;
  }

  private click(context: ToolContext, pointer: Pointer): void {
    const { selection } = context;
    const candidates = candidatesAt(context, pointer.screen);
    const cycling = this.isAtLastClick(pointer) && selection.ids.length === 1;
    this.lastClick = pointer.screen;
    if (pointer.shift || pointer.ctrl) return selection.select(candidates.slice(0, 1), 'toggle');
    const next = cycling ? (candidates.indexOf(selection.ids[0]) + 1) % candidates.length : 0;
    selection.select(candidates.slice(next, next + 1));
  }

  private dragScene(context: ToolContext, start: Pointer): Drag {
    const { world, selection } = context;
    const candidates = this.gizmo ? candidatesAt(context, start.screen) : [];
    const isSelected = (id: string): boolean =>
      closest(world, world.find(id), (entity) => selection.idSet.has(entity.id!)) !== undefined;
    // What was reached by cycling lies behind something else, and must still be what a drag takes.
    const reachable = this.isAtLastClick(start) ? candidates : candidates.slice(0, 1);
    if (!reachable.some(isSelected)) {
      if (candidates.length === 0 || start.shift) return boxSelect(context, start);
      selection.select([candidates[0]]);
    }
    return dragGrip(context, moveGizmo, 'free', start);
  }
}

function gripAt(grips: readonly [Grip, Vec2[]][], { screen }: Pointer): Grip | undefined {
  return grips.find(([, points]) => isNearPolyline(screen, points, GRIP_REACH))?.[0];
}

function dragGrip(context: ToolContext, gizmo: Gizmo, grip: Grip, start: Pointer): Drag {
  const copying = start.alt ? { label: 'Duplicate', create: duplicateSelection(context) } : {};
  return transformDrag(context, { gizmo, grip, start, ...copying });
}

function boxSelect(context: ToolContext, start: Pointer): Drag {
  let box: ScreenRect = { x: start.screen[0], y: start.screen[1], width: 0, height: 0 };
  return {
    move({ screen: [x, y] }) {
      const [fromX, fromY] = start.screen;
      box = {
        x: Math.min(x, fromX),
        y: Math.min(y, fromY),
        width: Math.abs(x - fromX),
        height: Math.abs(y - fromY),
      };
    },
    end: () =>
      context.selection.select(enclosedBy(context, box), start.shift || start.ctrl ? 'add' : 'replace'),
    cancel: () => undefined,
    draw: (pen) => pen.box(box, pen.colours.accent),
  };
}
