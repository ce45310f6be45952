import { BUILT_IN_COMPONENTS, camera, kilnParallax, shape } from '../../components';
import type { SceneDocument } from '../../document';
import { gridBox } from '../../grid';
import { isEmptyObject, setKey, type Json, type JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import type { Described, Layer } from '../tiled/model';
import { faded, type Conversion, type Look } from './conversion';
import { plus } from './geometry';
import { imageLayerPieces } from './image-layers';
import { addObjects } from './objects';
import { tileLayerPieces, type Piece } from './tile-layers';

/** What a group hands down. `origin` is its place on the map, in pixels. */
type Inherited = Omit<Look, 'layer'> & { readonly parent: string; readonly origin: Vec2 };

const CAMERA_CELLS = 32;
const spell = (components: JsonObject): JsonObject => BUILT_IN_COMPONENTS.spellAll(components);

/** The map is one entity, with a child for each layer. Each layer that shows something is a draw layer too. */
export function convertMap(name: string, conversion: Conversion): SceneDocument {
  const { map, geometry } = conversion;
  const drawLayers: string[] = [];
  const [cameraId, root] = [conversion.newId('camera'), conversion.newId(name)];
  const shift = parallaxShift(conversion);
  const tilesets = tilesetData(conversion);
  conversion.add({
    id: root,
    name,
    transform: geometry.transform(shift),
    components: {
      ...conversion.dataOf(map),
      ...(!isEmptyObject(tilesets) && { 'tiled.tilesets': tilesets }),
    },
    editor: { order: 0 },
  });
  addLayers(
    map.layers,
    { parent: root, origin: [0, 0], tint: [1, 1, 1, 1], opacity: 1 },
    drawLayers,
    conversion,
  );
  addBackground(root, conversion);

  const height = Math.min(Math.max(geometry.units(geometry.centre[1] * 2), 1), CAMERA_CELLS);
  conversion.add({
    id: cameraId,
    name: 'Camera',
    transform: geometry.transform(plus(geometry.centre, shift), { z: 10 }),
    components: spell({
      [camera.type]: { projection: 'orthographic', vertical_size: height, near: 0.1, far: 100 },
    }),
    editor: { order: 1 },
  });
  const layers = Object.fromEntries(drawLayers.entries());
  // An export to Tiled gives the map its size back, and shows its shapes. An infinite map has no size.
  const [x, y] = geometry.point(shift);
  const [left, top, right, bottom] = (
    map.orientation === 'oblique'
      ? gridBox(geometry.layout)
      : [0, 0, map.size[0] * map.tileSize[0], -map.size[1] * map.tileSize[1]]
  ).map((pixels) => geometry.units(pixels));
  const tiledArea = map.infinite ? [] : [x + left, y + bottom, x + right, y + top];
  return {
    kind: 'scene',
    metadata: {
      name,
      editor: { pixelsPerUnit: geometry.pixelsPerUnit, drawOrder: 'hierarchy', layers, tiledArea },
    },
    entities: conversion.entities,
  };
}

function addLayers(
  layers: readonly Layer[],
  group: Inherited,
  drawLayers: string[],
  conversion: Conversion,
): void {
  const { geometry } = conversion;
  layers.forEach((layer, order) => {
    const name = layer.name || 'Layer';
    const id = conversion.newId(name);
    const origin = plus(group.origin, layer.offset);
    const [red, green, blue, alpha] = layer.tint.map((value, channel) => value * group.tint[channel]);
    const colours = { tint: [red, green, blue, alpha] as const, opacity: group.opacity * layer.opacity };
    const look = { ...colours, layer: layer.kind === 'group' ? 0 : drawLayers.push(name) - 1 };
    const pieces = layer.at.guard((): Piece[] => {
      if (layer.kind === 'tilelayer') return tileLayerPieces(layer, look, conversion);
      if (layer.kind === 'imagelayer') return imageLayerPieces(layer, origin, look, conversion);
      if (layer.kind === 'objectgroup') addObjects(layer, id, look, conversion);
      else addLayers(layer.layers, { ...colours, parent: id, origin }, drawLayers, conversion);
      return [];
    });

    const only = pieces.length === 1 ? pieces[0] : undefined;
    // Outlines never show in play, so a layer of them can stay in the game and be hidden in the editor alone.
    const guides =
      layer.kind === 'objectgroup' &&
      layer.objects.every(({ shape: { kind } }) => kind !== 'tile' && kind !== 'text');
    conversion.add({
      id,
      name,
      parent: group.parent,
      transform: geometry.transform(plus(layer.offset, only?.position ?? [0, 0]), only?.pose),
      components: spell({
        ...only?.components,
        ...(hasParallax(layer) && { [kilnParallax.type]: { factor: layer.parallax } }),
        ...conversion.dataOf(layer),
      }),
      disabled: !layer.visible && !guides,
      editor: {
        order,
        ...(!layer.visible && guides && { hidden: true }),
        ...(layer.locked && { locked: true }),
      },
    });
    (only ? [] : pieces).forEach((piece, index) =>
      conversion.add({
        id: conversion.newId(`${name} ${piece.name}`),
        name: piece.name,
        parent: id,
        transform: geometry.transform(piece.position, piece.pose),
        components: spell(piece.components),
        editor: { order: index },
      }),
    );
  });
}

function hasParallax({ parallax }: Layer): boolean {
  return parallax[0] !== 1 || parallax[1] !== 1;
}

/** In Kiln, layers line up while the camera is over the world's origin. So the map's parallax origin goes there. */
function parallaxShift({ map, notes }: Conversion): Vec2 {
  const scrolls = (layer: Layer): boolean =>
    hasParallax(layer) || (layer.kind === 'group' && layer.layers.some(scrolls));
  if (!map.layers.some(scrolls)) return [0, 0];
  const [x, y] = map.parallaxOrigin.map(
    (pixels, axis) => Math.round(pixels / map.tileSize[axis]) * map.tileSize[axis],
  );
  if (x !== map.parallaxOrigin[0] || y !== map.parallaxOrigin[1])
    notes.add(
      `The parallax origin is moved to the nearest cell corner, (${x}, ${y}), to keep the map on the grid.`,
      map.at,
    );
  return [-x, -y];
}

function addBackground(parent: string, conversion: Conversion): void {
  const { map, geometry, notes } = conversion;
  if (!map.background) return;
  notes.add('A scene has no background colour. Enable the entity "Background" to show the map\'s.', map.at);
  const [x, y] = geometry.centre;
  conversion.add({
    id: conversion.newId('background colour'),
    name: 'Background',
    parent,
    transform: geometry.transform([x, y], { size: [x * 2 || 1, y * 2 || 1] }),
    components: spell({ [shape.type]: { kind: 'rect', fill: faded(map.background, 1), layer: -1 } }),
    disabled: true,
    editor: { order: -1 },
  });
}

/** The classes and properties of the tilesets, and of all their tiles by id. */
function tilesetData(conversion: Conversion): JsonObject {
  const describe = (described: Described): JsonObject => {
    const [{ className }, properties] = [described, conversion.details.dataOf(described)];
    return {
      ...(className !== '' && { class: className }),
      ...(!isEmptyObject(properties) && { properties }),
    };
  };
  const data: Record<string, Json> = {};
  conversion.map.tilesets.forEach((tileset, index) => {
    const tiles = [...tileset.tiles]
      .map(([id, tile]) => [id, describe(tile)] as const)
      .filter(([, each]) => !isEmptyObject(each));
    const own = { ...describe(tileset), ...(tiles.length > 0 && { tiles: Object.fromEntries(tiles) }) };
    if (!isEmptyObject(own))
      setKey(data, Object.hasOwn(data, tileset.name) ? `${tileset.name} ${index + 1}` : tileset.name, own);
  });
  return data;
}
