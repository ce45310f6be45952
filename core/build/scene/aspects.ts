/** What can be read of an entity. A query is an aspect, with an argument after `=` for some, and a selector. */
import { componentType, tags, tilemap } from '../../components';
import { gridOf, readCellValue, type CellValue, type Grid } from '../../fields';
import { getKey, type JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import { tileProperties, type TileProperties } from '../../sheet';
import type { Entity } from '../../world';
import { CHUNK, FIRST_LETTER, type Chunk, type Frame, type PlacedGrid } from '../guest/scene-wire';
import { digest } from '../keys';
import { layerAnswer, RULES_ASPECT } from '../rule-layers/reading';
import { shapeOf } from './shapes';
import type { SceneView } from './view';

export interface Aspect {
  /** What the inspector calls it. */
  readonly label: (argument: string) => string;
  /** Plain data. Its digest is saved, so it must be the same on every machine, and before and after a save. */
  readonly answer: (entity: Entity, view: SceneView, argument: string) => unknown;
}

export const ASPECTS: Readonly<Record<string, Aspect>> = {
  id: { label: () => 'which', answer: (entity, view) => view.idOf(entity) },
  name: { label: () => 'name', answer: ({ name }) => name ?? '' },
  parent: {
    label: () => 'parent',
    answer: ({ parent }, view) => (parent === undefined ? null : view.idOf(view.state.world.get(parent))),
  },
  tag: {
    label: (tag) => `tag ${tag}`,
    answer: ({ components }, _, tag) => !!tags.of(components)?.tags.includes(tag),
  },
  component: {
    label: (type) => type,
    answer({ components }, { state }, type) {
      const parts = Object.keys(components).filter((key) => componentType(key) === type);
      const payload = getKey(components, type) ?? getKey(components, parts.sort()[0] ?? type);
      return payload === undefined ? null : (state.sources.registry.get(type)?.read(payload) ?? payload);
    },
  },
  position: { label: () => 'position', answer: (entity, view) => frameOf(entity, view)[0] },
  shape: { label: () => 'shape', answer: (entity, view) => shapeOf(view, entity) },
  grid: {
    label: () => 'grid',
    answer(entity, view): PlacedGrid | null {
      const layout = gridOf(entity.components)?.codec.layout(entity.components);
      return layout ? { layout, frame: frameOf(entity, view) } : null;
    },
  },
  /** All of them, or a rectangle: `left,top,right,bottom`, counted from the first cell. */
  cells: { label: () => 'cells', answer: ({ components }, _, area) => cellsDigest(components, area) },
  [RULES_ASPECT]: { label: () => 'its grid and pins', answer: layerAnswer },
  tileTags: { label: () => 'tile tags', answer: (...query) => tileOf(...query).tags },
  tileData: { label: () => 'tile data', answer: (...query) => tileOf(...query).data },
};

function frameOf(entity: Entity, view: SceneView): Frame {
  const { pose, carry } = view.placeOf(entity);
  const origin = carry(pose, [0, 0]);
  // A long axis keeps its digits far from the origin.
  const axis = ([x, y]: Vec2): Vec2 => {
    const end = carry(pose, [x * 4096, y * 4096]);
    return [Math.fround((end[0] - origin[0]) / 4096), Math.fround((end[1] - origin[1]) / 4096)];
  };
  return [origin, axis([1, 0]), axis([0, 1])];
}

function tileOf({ components }: Entity, { state }: SceneView, name: string): TileProperties {
  const texture = tilemap.of(components)?.texture;
  return tileProperties(texture === undefined ? undefined : state.sources.sheetOf?.(texture), name);
}

const digests = new WeakMap<JsonObject, Map<string, string>>();

function cellsDigest(components: JsonObject, area: string): string | null {
  const grid = gridOf(components);
  if (!grid) return null;
  if (!digests.has(components)) digests.set(components, new Map());
  const known = digests.get(components)!;
  if (!known.has(area)) known.set(area, digestCells(grid, area));
  return known.get(area)!;
}

function digestCells(grid: Grid, area: string): string {
  const [left = 0, top = 0, right = Infinity, bottom = Infinity] = area ? area.split(',').map(Number) : [];
  const [first, last] = [grid.left + Math.max(0, left), Math.min(grid.left + right, grid.right - 1)];
  const rows: string[] = [];
  for (let row = grid.top + Math.max(0, top); row <= Math.min(grid.top + bottom, grid.bottom - 1); row++) {
    let text = '';
    let run: CellValue | undefined;
    for (let column = first; column <= last; column++) {
      const value = grid.at(column, row);
      if (value !== run) text += ` ${column - first}=${(run = value)}`;
    }
    rows.push(digest(text));
  }
  return digest(`${last - first} ${rows.join('')}`);
}

export function chunkOf({ components }: Entity, [left, top]: readonly number[]): Chunk {
  const grid = gridOf(components);
  const indices = new Map<CellValue, number>([['', 0]]);
  const cells: number[] = [];
  for (let row = 0; grid && row < Math.min(CHUNK, grid.bottom - grid.top - top); row++) {
    for (let column = 0; column < CHUNK; column++) {
      const value = grid.at(grid.left + left + column, grid.top + top + row) ?? '';
      if (!indices.has(value)) indices.set(value, indices.size);
      cells.push(FIRST_LETTER + indices.get(value)!);
    }
  }
  const names = Array.from(indices.keys(), (value) => readCellValue(value)?.name ?? null);
  return { names, cells: String.fromCharCode(...cells) };
}
