/**
 * A rule layer is a target whose source is a `.rules` file. It reads a grid: the one that its param names, or else its
 * parent. Its tiles lie in its own space, with the cell 0, 0 at its origin. A tile painted on it is a pin on its back
 * map, and a pinned cell gets nothing from the rules in any of its maps.
 */
import { f, readValue, valueGrid, type ValueOf } from '../../components';
import { asCellPatch, cellsField, gridOf, type CellPatch } from '../../fields';
import { tilemapCodec } from '../../fields/tilemap';
import { getPath, type Json, type JsonObject } from '../../json/value';
import { fileKindOf } from '../../project';
import { BASE_MAP } from '../../rules';
import type { Entity, World } from '../../world';
import { nameOf } from '../fields';
import { builtId } from '../keys';
import { builderOf, entityById } from '../ownership';
import { BUILDER } from '../state';

export const LAYER_PARAMS = f.object({
  grid: f.entity({
    default: '',
    doc: 'The value grid, tilemap or rule layer that the rules read. Without it, the parent.',
  }),
  except: f.entity({ default: '', doc: 'A cell in which this tilemap or layer has a tile draws nothing.' }),
  groups: f.list(f.text(), {
    default: [],
    label: 'Optional groups',
    doc: 'The optional groups that run here.',
  }),
  biomes: f.list(f.text(), { default: [], doc: 'Groups that ask for these biomes run here.' }),
  layer: f.int({ default: 0, control: 'layer', doc: 'A higher layer is drawn in front.' }),
  opacity: f.fraction({ default: 1 }),
});

export const ENTITY_PARAMS = ['grid', 'except'] as const;

export type LayerParams = ValueOf<typeof LAYER_PARAMS>;

export const PINNED_CELLS = nameOf(cellsField(tilemapCodec.key));

export function layerParams(params: Json | undefined): LayerParams {
  return readValue(LAYER_PARAMS, params) as LayerParams;
}

/** A layer's params, as JSON text, for its hash. What it reads of entities is stamped anyway, whatever their ids. */
export function withoutEntities(params: string): string {
  return JSON.stringify(JSON.parse(params), (key, value: Json) =>
    ENTITY_PARAMS.some((name) => name === key) ? undefined : value,
  );
}

export function isRuleLayer({ components }: Pick<Entity, 'components'>): boolean {
  const source = getPath(components[BUILDER], ['source']);
  return typeof source === 'string' && fileKindOf(source) === 'rules';
}

/** The entity itself, or the layer that made it. */
export function ruleLayerOf(world: World, entity: Entity): Entity | undefined {
  return [entity, entityById(world, builderOf(world, entity))].find((layer) => layer && isRuleLayer(layer));
}

/** The map that takes what is painted on a layer. */
export function baseMapOf(world: World, layer: Entity): Entity | undefined {
  const { id, link } = layer;
  const likely =
    entityById(world, partId(id!, BASE_MAP)) ??
    (link && entityById(world, `${link.instance}/${partId(link.key, BASE_MAP)}`));
  if (likely?.parent === layer.handle) return likely;
  const handle = [...world.childrenOf(layer.handle)].find((child) => world.get(child).name === BASE_MAP);
  return handle === undefined ? undefined : world.get(handle);
}

/** The grid that the tile tools paint while an entity is selected, if there is one. */
export function paintedBy(world: World, entity: Entity): Entity | undefined {
  const layer = valueGrid.of(entity.components) ? undefined : ruleLayerOf(world, entity);
  const painted = layer ? baseMapOf(world, layer) : entity;
  return painted && gridOf(painted.components) ? painted : undefined;
}

/** The id that a layer's map or sprite is made with. */
export function partId(layer: string, name: string): string {
  return builtId(name, layer, name, () => false);
}

export function pinnedCells(editor: JsonObject): CellPatch {
  return asCellPatch(getPath(editor, ['build', 'pins', BASE_MAP, PINNED_CELLS, 'value']));
}
