/** A map's records as TMX, where plain members are attributes and the rest are elements. */
import type { Image, Layer, MapObject, Point, Property, Tile, TiledMap, Tileset } from './format';

/** XML 1.0 has no way to write these, not even escaped. */
export const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escaped(text: string): string {
  return text
    .replace(NOT_IN_XML, '\ufffd')
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `content` is child lines, or one text that is already escaped. */
function element(name: string, members: object, content: readonly string[] | string = []): string[] {
  const attributes = Object.entries(members).flatMap(([key, value]: [string, unknown]) => {
    if (typeof value === 'string') return ` ${key}="${escaped(value)}"`;
    return typeof value === 'number' || typeof value === 'boolean' ? ` ${key}="${Number(value)}"` : [];
  });
  const start = `<${name}${attributes.join('')}`;
  if (typeof content === 'string') return [`${start}>${content}</${name}>`];
  return content.length === 0
    ? [`${start}/>`]
    : [`${start}>`, ...content.map((line) => ` ${line}`), `</${name}>`];
}

function propertiesXml(properties: readonly Property[] = []): string[] {
  const lines = properties.flatMap((property) =>
    element('property', { ...property, value: String(property.value) }),
  );
  return lines.length > 0 ? element('properties', {}, lines) : [];
}

function imageXml({ image: source, imagewidth: width, imageheight: height }: Partial<Image>): string[] {
  return source === undefined ? [] : element('image', { source, width, height });
}

const WITHOUT_IMAGE = { image: undefined, imagewidth: undefined, imageheight: undefined };

function objectXml({ point, ellipse, polygon, polyline, text, ...members }: MapObject): string[] {
  const through = (name: string, points?: readonly Point[]): string[] =>
    points ? element(name, { points: points.map(({ x, y }) => `${x},${y}`).join(' ') }) : [];
  return element('object', members, [
    ...propertiesXml(members.properties),
    ...(point ? ['<point/>'] : ellipse ? ['<ellipse/>'] : []),
    ...through('polygon', polygon),
    ...through('polyline', polyline),
    ...(text ? element('text', { ...text, text: undefined }, escaped(text.text)) : []),
  ]);
}

function layerXml(layer: Layer): string[] {
  const { type: _type, x: _x, y: _y, ...members } = layer;
  const properties = propertiesXml(layer.properties);
  if (layer.type === 'objectgroup')
    return element(layer.type, members, properties.concat(layer.objects.flatMap(objectXml)));
  const { width, height, data } = layer;
  const rows = Array.from({ length: height }, (_, row) => data.slice(row * width, (row + 1) * width).join());
  return element('layer', members, [
    ...properties,
    ...element('data', { encoding: 'csv' }, `\n${rows.join(',\n')}\n`),
  ]);
}

function tileXml(tile: Tile): string[] {
  const { properties, objectgroup, animation } = tile;
  return element('tile', { ...tile, ...WITHOUT_IMAGE }, [
    ...propertiesXml(properties),
    ...imageXml(tile),
    ...(objectgroup ? layerXml(objectgroup) : []),
    ...(animation
      ? element(
          'animation',
          {},
          animation.flatMap((step) => element('frame', step)),
        )
      : []),
  ]);
}

function tilesetXml(tileset: Tileset): string[] {
  const { tileoffset, tiles = [] } = tileset;
  const head = [...(tileoffset ? element('tileoffset', tileoffset) : []), ...imageXml(tileset)];
  return element('tileset', { ...tileset, ...WITHOUT_IMAGE }, head.concat(tiles.flatMap(tileXml)));
}

export function mapXml({ type: _type, ...map }: TiledMap): string {
  const content = propertiesXml(map.properties).concat(
    map.tilesets.flatMap(tilesetXml),
    map.layers.flatMap(layerXml),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('map', map, content).join('\n')}\n`;
}
