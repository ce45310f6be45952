import type { Project } from '../../content';
import { gridOf } from '../../fields';
import { cellOutline } from '../../grid';
import type { Vec2 } from '../../math';
import { rectAround, rectAt, type Rect } from '../../rooms';
import { ExportFiles } from '../level/assets';
import { placed, rectOfDrawn } from '../level/cells';
import { flatten } from '../level/flatten';
import { Losses, type Level, type LevelEntity } from '../level/model';
import type { Mark } from '../picture-plan';
import type { Differences } from './changes';

/** By id, the box round what each entity and the members of its instance show, or else round its place. */
function outlinesOf({ entities, drawn, shapes }: Level): (id: string) => Vec2[] {
  const owned = new Map<string, Rect>();
  const add = ({ id, source }: LevelEntity, rect: Rect): void => {
    const owner = source.link?.instance ?? id;
    owned.set(owner, rectAround([rect, owned.get(owner) ?? rect])!);
  };
  for (const part of drawn) add(part.entity, rectOfDrawn(part));
  for (const { entity, points } of shapes) for (const point of points) add(entity, rectAt(point, [0, 0]));
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  return (id) => {
    const entity = byId.get(id);
    if (!entity) return [];
    const [x, y] = placed(entity, [0, 0]);
    const { left, top, right, bottom } = owned.get(id) ?? rectAt([x - 0.25, y - 0.25], [0.5, 0.5]);
    return [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
  };
}

/** Where each difference lies. Each project holds its state of the scene as `file`. */
export function markDifferences({ entities }: Differences, old: Project, now: Project, file: string): Mark[] {
  const [before, after] = [old, now].map((project) =>
    flatten(file, new ExportFiles(project, ''), new Losses()),
  );
  const [was, is] = [outlinesOf(before), outlinesOf(after)];
  return entities.flatMap(({ id, change, fields, cells }): Mark[] => {
    if (change !== 'changed') return [{ change, points: (change === 'added' ? is : was)(id) }];
    if (cells.length === 0) {
      const visible = fields.some(({ path }) => path[0] !== 'editor');
      const moved = fields.some(({ path }) => path[0] === 'position');
      return [
        ...(moved ? [{ change: 'removed' as const, points: was(id) }] : []),
        ...(visible ? [{ change, points: is(id) }] : []),
      ];
    }
    const entity = after.entities.find((each) => each.id === id)!;
    const grid = gridOf(entity.source.components)!;
    const layout = grid.codec.layout(entity.source.components);
    return cells.map((cell) => ({
      change: cell.old === null ? 'added' : cell.new === null ? 'removed' : 'changed',
      points: cellOutline(layout, [cell.column - grid.left, cell.row - grid.top]).map((point) =>
        placed(entity, point),
      ),
    }));
  });
}
