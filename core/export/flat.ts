import { cellCentre, cellOutline, gridSteps } from '../grid';
import { angle2d, type Vec2 } from '../math';
import { artPoint, shapeOutline, tileProperties, type TileProperties } from '../sheet';
import type { FlatLevel } from './flat-format';
import { pixelsOf, type ExportFiles } from './level/assets';
import { cornersOf, placed } from './level/cells';
import type { Art, Corners, Drawn, Level, LevelEntity, Tiles, Value, ValueCells } from './level/model';
import { plainValue } from './level/values';

type FlatDrawn = FlatLevel['draw'][number];
type FlatTile = Extract<FlatDrawn, { kind: 'tiles' }>['tiles'][number];

/** To a millionth, which hides the noise of 32-bit transforms. */
const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;
const tidyAll = (values: readonly number[]): number[] => values.map(tidy);
const plainFields = (fields: ReadonlyMap<string, Value>): Record<string, unknown> =>
  Object.fromEntries([...fields].map(([key, value]) => [key, plainValue(value)]));

/** The entity without its position, which places directions. */
const unmoved = ({ pose }: LevelEntity): Pick<LevelEntity, 'pose'> => ({
  pose: { ...pose, position: [0, 0, 0] },
});

function gridOf(
  { entity, layout }: Tiles | ValueCells,
  cells: Iterable<number>,
): Omit<FlatLevel['grids'][number], 'entity' | 'values'> {
  const { origin, column, row, shift } = gridSteps(layout);
  const sized = ([x, y]: Vec2): Vec2 => [x * layout.cellSize[0], y * layout.cellSize[1]];
  const step = (cell: Vec2): number[] => tidyAll(placed(unmoved(entity), sized(cell)));
  return {
    ...{ columns: layout.columns, rows: layout.rows, first: tidyAll(placed(entity, sized(origin))) },
    ...{ column_step: step(column), row_step: step(row) },
    ...(layout.kind === 'staggered' && {
      stagger: {
        axis: layout.stagger.axis,
        parity: layout.stagger.index === 'odd' ? 1 : 0,
        shift: step(shift),
      },
    }),
    cells: [...cells],
  };
}

/** A level as `--format json` states it. */
export function flatLevelOf(level: Level, files: ExportFiles): FlatLevel {
  const frames: FlatLevel['frames'] = [];
  const indices = new Map<string, number>();
  const frameOf = (art: Art, name: string): number => {
    const key = JSON.stringify([art.path, name]);
    if (!indices.has(key))
      indices.set(key, frames.push({ image: files.add(art), name, rect: pixelsOf(art, name)! }) - 1);
    return indices.get(key)!;
  };
  const pictureOf = (
    art: Art,
    frame: string,
    [origin, right, below]: Corners,
    steps: TileProperties['animation'],
  ) => {
    const [, , width, height] = pixelsOf(art, frame)!;
    const per = (corner: Vec2, pixels: number): number[] =>
      corner.map((at, axis) => Number((tidy(at - origin[axis]) / pixels).toPrecision(8)));
    const animation = steps.filter((step) => pixelsOf(art, step.frame));
    return {
      frame: frameOf(art, frame),
      matrix: [...per(right, width), ...per(below, height), ...tidyAll(origin)],
      animation: animation.map((step) => ({ frame: frameOf(art, step.frame), seconds: tidy(step.seconds) })),
    };
  };

  function tileOf(
    { entity, art, layout, box, options }: Tiles,
    { frame, flips }: Tiles['palette'][number],
  ): FlatTile {
    const { collision, animation, tags, data } = tileProperties(art.sheet, frame, options);
    const [space, centre] = [unmoved(entity), cellCentre(layout, [0, 0])];
    const shapes = collision.map((shape) => {
      const points =
        shape.shape === 'full'
          ? cellOutline(layout, [0, 0]).map(([x, y]): Vec2 => [x - centre[0], y - centre[1]])
          : shapeOutline(shape).map((point) => artPoint(box, flips, point));
      const traits = {
        closed: shape.shape !== 'line',
        one_way: shape.one_way ?? false,
        data: shape.data ?? {},
      };
      return { points: points.map((point) => tidyAll(placed(space, point))), ...traits };
    });
    return {
      ...pictureOf(art, frame, cornersOf(space, box, flips), animation),
      flips,
      collision: shapes,
      tags,
      data,
    };
  }

  function drawnOf(drawn: Drawn): FlatDrawn {
    const { entity, layer, tint, hidden, sortsByY = false } = drawn;
    const shown = {
      entity: entity.id,
      layer,
      visible: entity.enabled && !hidden,
      tint: tidyAll(tint),
      parallax: tidyAll(entity.parallax),
      sort_y: sortsByY,
    };
    if (drawn.kind === 'text')
      return {
        kind: 'text',
        ...shown,
        style: { ...drawn.style, font: files.asset(drawn.style.font, level.file).path },
      };
    if (drawn.kind === 'sprite')
      return {
        kind: 'sprite',
        ...shown,
        ...pictureOf(drawn.art, drawn.frame, drawn.corners, drawn.animation),
      };
    const used = [...new Set(drawn.cells)].filter((entry) => entry >= 0).sort((a, b) => a - b);
    const renumbered = new Map(used.map((entry, index) => [entry, index]));
    const cells = drawn.cells.map((entry) => renumbered.get(entry) ?? -1);
    return {
      kind: 'tiles',
      ...shown,
      tiles: used.map((entry) => tileOf(drawn, drawn.palette[entry])),
      ...gridOf(drawn, cells),
    };
  }

  const [left, bottom, right, top] = tidyAll([
    level.bounds.left,
    level.bounds.bottom,
    level.bounds.right,
    level.bounds.top,
  ]);
  return {
    ...{ format: 'kiln-level', format_version: 1, name: level.name, pixels_per_unit: level.pixelsPerUnit },
    ...{ bounds: { left, bottom, right, top }, background: level.background, frames },
    entities: level.entities.map(({ id, name, parent, enabled, pose, tags, prefab, fields }) => ({
      ...{ id, name, parent: parent?.id ?? null, enabled, position: tidyAll(pose.position) },
      ...{ rotation: tidy(angle2d(pose)), scale: tidyAll(pose.scale.slice(0, 2)), tags, prefab },
      components: plainFields(fields),
    })),
    draw: level.drawn.map(drawnOf),
    shapes: level.shapes.map(({ entity, role, field, kind, centre, rotation, size, points, fields }) => ({
      ...{
        entity: entity.id,
        role,
        field,
        kind,
        centre: tidyAll(centre),
        rotation: tidy(rotation),
        size: tidyAll(size),
      },
      ...{ points: points.map(tidyAll), fields: plainFields(fields) },
    })),
    grids: level.grids.map((grid) => ({
      entity: grid.entity.id,
      values: grid.values,
      ...gridOf(grid, grid.cells),
    })),
  };
}
