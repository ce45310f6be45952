import { BUILT_IN_COMPONENTS, kilnOutline, worldText } from '../../components';
import { writeDocument, type EntityDocument } from '../../document';
import { EMPTY_OBJECT, isEmptyObject, type JsonObject } from '../../json/value';
import { updateMembers } from '../../prefab/merge-patch';
import { stemOf } from '../../project';
import type { Colour } from '../tiled/entry';
import {
  FLIPPED_DIAGONALLY,
  TURNED_120,
  type MapObject,
  type ObjectLayer,
  type TextShape,
} from '../tiled/model';
import { faded, nameOf, type Content, type Conversion, type Look } from './conversion';
import { cornersOf, CURVE_POINTS, plus, tidy, turned } from './geometry';
import { tileSprite } from './tile-sprite';

/** A layer's look, the colour of its shapes, and one object's depth in it. */
type ObjectLook = Look & { readonly colour: Colour; readonly z: number };

const GREY: Colour = [160 / 255, 160 / 255, 164 / 255, 1];
const PLAIN: ObjectLook = { layer: 0, tint: [1, 1, 1, 1], opacity: 1, colour: GREY, z: 0 };
const LINE_PIXELS = 2;
const ROOT = 'root';

/** Adds a layer's objects. Each lies a little in front of the one that Tiled draws before it. */
export function addObjects(layer: ObjectLayer, parent: string, look: Look, conversion: Conversion): void {
  const objects = layer.topDown
    ? [...layer.objects].sort((a, b) => a.position[1] - b.position[1])
    : layer.objects;
  const steps = 10 ** Math.max(3, String(objects.length).length);
  objects.forEach((object, order) => {
    const content = contentOf(
      object,
      { ...look, colour: layer.colour ?? GREY, z: order / steps },
      conversion,
    );
    const entity = {
      id: conversion.idOf(object),
      parent,
      disabled: !object.visible,
      editor: { order },
      ...content,
    };
    if (!object.template) return conversion.add({ ...entity, name: nameOf(object) });
    const { source, root } = prefabOf(object.template, conversion);
    const components = updateMembers(EMPTY_OBJECT, root.components, content.components);
    conversion.add({
      ...entity,
      name: nameOf(object) === root.name ? undefined : nameOf(object),
      components: EMPTY_OBJECT,
      prefab: { source, overrides: isEmptyObject(components) ? {} : { [ROOT]: { components } }, removed: [] },
    });
  });
}

function prefabOf(template: MapObject, conversion: Conversion): { source: string; root: EntityDocument } {
  const { prefabs, output } = conversion;
  if (!prefabs.has(template)) {
    const { transform, components } = contentOf(template, PLAIN, conversion);
    const root: EntityDocument = {
      id: ROOT,
      name: nameOf(template),
      transform: { ...transform!, position: [0, 0, 0] },
      components,
      disabled: false,
      editor: EMPTY_OBJECT,
    };
    const text = writeDocument({ kind: 'prefab', metadata: { editor: EMPTY_OBJECT }, entities: [root] });
    prefabs.set(template, {
      source: output.addText('prefabs', stemOf(template.at.file), '.prefab', text),
      root,
    });
  }
  return prefabs.get(template)!;
}

function contentOf(object: MapObject, layerLook: ObjectLook, conversion: Conversion): Content {
  const { shape } = object;
  const look = { ...layerLook, opacity: layerLook.opacity * object.opacity };
  const tile = shape.kind === 'tile' ? shape.tile : undefined;
  const data = conversion.dataOf({
    className: object.className || (tile?.className ?? ''),
    properties: tile?.properties.size
      ? new Map([...tile.properties, ...object.properties])
      : object.properties,
  });
  const { transform, components } = drawn(object, look, conversion);
  return { transform, components: BUILT_IN_COMPONENTS.spellAll({ ...components, ...data }) };
}

function drawn(object: MapObject, look: ObjectLook, conversion: Conversion): Content {
  const { shape, rotation: degrees } = object;
  if (shape.kind === 'text') return textOf(object, shape, look, conversion);
  if (shape.kind !== 'tile') return outlineOf(object, look, conversion);
  const { geometry, map, notes } = conversion;
  if (shape.gid & (FLIPPED_DIAGONALLY | TURNED_120))
    notes.add('The diagonal flip of a tile object is left out.', object.at);
  const alignment = shape.tile.tileset.alignment ?? [map.orientation === 'isometric' ? 0.5 : 0, 1];
  const { size, components } = tileSprite(
    shape.tile,
    { gid: shape.gid, box: object.size, alignment },
    look,
    conversion,
  );
  return {
    transform: geometry.transform(geometry.project(object.position), { z: look.z, degrees, size }),
    components,
  };
}

function outlineOf(object: MapObject, look: ObjectLook, conversion: Conversion): Content {
  const { geometry, map, notes } = conversion;
  const { shape, position, size, rotation: degrees } = object;
  const origin = geometry.project(position);
  const pose = { z: look.z, degrees };
  const outline = (fields: JsonObject): JsonObject => ({
    [kilnOutline.type]: {
      ...fields,
      color: faded(look.colour, look.opacity),
      line_width: geometry.units(LINE_PIXELS),
      ...(look.layer !== 0 && { layer: look.layer }),
    },
  });
  if (shape.kind === 'point' || (!('points' in shape) && size[0] === 0 && size[1] === 0))
    return { transform: geometry.transform(origin, pose), components: outline({ shape: 'point' }) };

  const boxed = shape.kind === 'rect' || shape.kind === 'ellipse';
  if (boxed && !['isometric', 'oblique'].includes(map.orientation) && size[0] > 0 && size[1] > 0) {
    const centre = plus(origin, turned([size[0] / 2, size[1] / 2], degrees));
    return {
      transform: geometry.transform(centre, { ...pose, size }),
      components: outline({ shape: shape.kind }),
    };
  }
  if (shape.kind === 'ellipse' || shape.kind === 'capsule')
    notes.add(
      `${shape.kind === 'ellipse' ? 'An ellipse' : 'A capsule'} became a polygon of ${CURVE_POINTS} points.`,
      object.at,
    );
  const corners = 'points' in shape ? shape.points : cornersOf(shape.kind, size);
  conversion.spend('jsonValues', corners.length * 8);
  const points = corners.map((corner) =>
    geometry.point(plus(geometry.project(plus(position, corner)), [-origin[0], -origin[1]])),
  );
  const components = outline({ shape: shape.kind === 'polyline' ? 'path' : 'polygon', points });
  return { transform: geometry.transform(origin, pose), components };
}

function textOf(
  object: MapObject,
  shape: TextShape,
  look: ObjectLook,
  { geometry, notes }: Conversion,
): Content {
  const { size, rotation: degrees, at } = object;
  const font = /mono|courier|consol/i.test(shape.family)
    ? 'mono'
    : /^serif|times|georgia/i.test(shape.family)
      ? 'serif'
      : 'sans';
  if (!/^(sans[- ]serif|serif|monospace)$/i.test(shape.family))
    notes.add(`The font "${shape.family}" is replaced by builtin:${font}.`, at);
  if (shape.text.includes('{}')) notes.add('In text, Kiln shows "{}" as a number.', at);
  const side = shape.across === 'justify' ? 'left' : shape.across;
  const share = { left: 0, top: 0, center: 0.5, right: 1, bottom: 1 };
  const anchorPoint = turned([size[0] * share[side], size[1] * share[shape.down]], degrees);
  return {
    transform: geometry.transform(plus(geometry.project(object.position), anchorPoint), {
      z: look.z,
      degrees,
    }),
    components: {
      [worldText.type]: {
        text: shape.text,
        font: `builtin:${font}`,
        font_size: geometry.units(shape.pixelSize),
        line_height: tidy(geometry.units(shape.pixelSize) * 1.2),
        color: faded(shape.colour, look.opacity),
        anchor: [shape.down, side].filter((word) => word !== 'center').join('_') || 'center',
        line_align: shape.across,
        ...(shape.wrap && size[0] > 0 && { wrap: 'word', bounds: [geometry.units(size[0]), 0] }),
        ...(shape.bold && { bold: true }),
        ...(shape.italic && { italic: true }),
        ...(look.layer !== 0 && { layer: look.layer }),
      },
    },
  };
}
