import type { Vec2 } from '../../../core/math';
import { closest, type Entity, type Handle, type World } from '../../../core/world';
import type { ScreenRect } from '../../drawing/view/projection';
import type { ToolContext } from './tool';

/** A lock covers the entity's descendants too. */
export function isLocked(world: World, handle: Handle): boolean {
  return closest(world, handle, ({ editor }) => editor.locked === true) !== undefined;
}

/** What clicking again and again at a point selects: front to back, an instance before its parts. */
export function candidatesAt({ world, scene }: ToolContext, point: Vec2): string[] {
  const hits = scene.pick(point).filter((handle) => world.has(handle) && !isLocked(world, handle));
  return [...new Set(hits.flatMap((handle) => [wholeOf(world.get(handle)), world.get(handle).id!]))];
}

/** Only what lies wholly in the box, or a backdrop would be caught by every box. */
export function enclosedBy({ world, scene }: ToolContext, box: ScreenRect): string[] {
  const enclosed = scene.pickBox(box, { enclosed: true }).filter((handle) => !isLocked(world, handle));
  return [...new Set(enclosed.map((handle) => wholeOf(world.get(handle))))];
}

export function wholeOf({ id, link }: Entity): string {
  return link?.instance ?? id!;
}
