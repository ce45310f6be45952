import type { Notes } from '../notes';
import type { MapSource } from '../source';
import { readChunks } from './cells';
import { readClasses } from './classes';
import type { Entry } from './entry';
import { MapFiles } from './files';
import type { Layer, MapObject, TiledMap } from './model';
import { readObject, type TileLookup } from './objects';
import { describe } from './properties';
import { readTilesets } from './tilesets';

interface Reading {
  readonly files: MapFiles;
  readonly tileOf: TileLookup;
  readonly infinite: boolean;
}

/** Reads a `.tmx` or `.tmj` with all that it names. Throws a KilnError with the place of the first fault. */
export function readMap(source: MapSource, path: string, notes: Notes): TiledMap {
  const files = new MapFiles(source, notes);
  const at = files.openMap(path);
  if (!at.has('orientation') && !at.has('layers')) at.fail('This is not a Tiled map.');
  const orientation = at.choice('orientation', [
    'orthogonal',
    'isometric',
    'staggered',
    'hexagonal',
    'oblique',
  ]);
  const skew = [at.number('skewx', 0), at.number('skewy', 0)] as const;
  const side = at.int('hexsidelength', 0, 0);
  const infinite = at.flag('infinite');
  const { tilesets, tileOf } = readTilesets(at.list('tilesets', 'tileset'), files);
  const classes = readClasses(source, path, files);
  const map: TiledMap = {
    ...describe(at, notes),
    orientation,
    skew: orientation === 'oblique' ? skew : [0, 0],
    renderOrder: at.choice('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']),
    size: [at.int('width', 0), at.int('height', 0)],
    tileSize: [at.int('tilewidth', 1), at.int('tileheight', 1)],
    infinite,
    stagger: {
      axis: at.choice('staggeraxis', ['y', 'x']),
      index: at.choice('staggerindex', ['odd', 'even']),
      side: orientation === 'hexagonal' ? side : 0,
    },
    parallaxOrigin: [at.number('parallaxoriginx', 0), at.number('parallaxoriginy', 0)],
    background: at.colour('backgroundcolor'),
    layers: readLayers(at, { files, tileOf, infinite }),
    tilesets: [...new Set([...tilesets, ...files.tilesets.values()])],
    propertiesOf: (described) => classes.propertiesOf(described),
    tileOf,
  };
  if (map.skew[0] * map.skew[1] === map.tileSize[0] * map.tileSize[1])
    at.fail('This skew leaves the cells no area.');
  files.ledger.report(notes);
  return map;
}

function readLayers(parent: Entry, reading: Reading): Layer[] {
  return parent.list('layers', 'layer').map((at) => readLayer(at, reading));
}

function readLayer(at: Entry, reading: Reading): Layer {
  const { files, tileOf, infinite } = reading;
  files.spend('entities', 1, at);
  at.pass('id', 'x', 'y', 'width', 'height');
  const mode = at.text('mode', 'normal');
  if (mode !== 'normal') files.notes.add(`The blend mode "${mode}" is drawn as normal.`, at);
  const base = {
    ...describe(at, files.notes),
    name: at.text('name'),
    offset: [at.number('offsetx', 0), at.number('offsety', 0)] as const,
    parallax: [at.number('parallaxx', 1), at.number('parallaxy', 1)] as const,
    tint: at.colour('tintcolor') ?? ([1, 1, 1, 1] as const),
    opacity: at.number('opacity', 1),
    visible: at.flag('visible', true),
    locked: at.flag('locked'),
  };
  const kind = at.choice('type', ['tilelayer', 'objectgroup', 'imagelayer', 'group']);
  switch (kind) {
    case 'tilelayer':
      return { ...base, kind, chunks: readChunks(at, files, infinite) };
    case 'group':
      return { ...base, kind, layers: readLayers(at, reading) };
    case 'imagelayer': {
      // Before Tiled 0.15, an image layer had a position and no offset.
      const offset =
        at.has('offsetx') || at.has('offsety')
          ? base.offset
          : ([at.number('x', 0), at.number('y', 0)] as const);
      const repeat = [at.flag('repeatx'), at.flag('repeaty')] as const;
      return { ...base, kind, offset, repeat, image: files.image(at, base.name) };
    }
    case 'objectgroup': {
      const entries = at.list('objects', 'object');
      files.spend('entities', entries.length, at);
      const objects = entries.map((entry) =>
        readObject(entry, files.notes, tileOf, templateOf(entry, files)),
      );
      const topDown = at.choice('draworder', ['topdown', 'index']) === 'topdown';
      return { ...base, kind, objects, topDown, colour: at.colour('color') };
    }
  }
}

function templateOf(object: Entry, files: MapFiles): MapObject | undefined {
  if (!object.has('template')) return undefined;
  const path = files.resolve(object, 'template');
  if (!files.templates.has(path)) {
    const at = files.open(path, 'template', object);
    files.templates.set(path, at && readTemplate(at, files));
  }
  const template = files.templates.get(path);
  if (!template)
    files.notes.add(
      `The template "${object.text('template')}" is missing. Its object keeps only its own settings.`,
      object,
    );
  // Each object gets a copy of its template's properties.
  files.spend('jsonParts', template?.properties.size ?? 0, object);
  return template;
}

function readTemplate(at: Entry, files: MapFiles): MapObject {
  const tileset = at.child('tileset', 'tileset');
  const object = at.child('object', 'object') ?? at.fail('This template has no object.');
  if (object.has('template')) object.fail('A template cannot use another template.');
  return readObject(object, files.notes, readTilesets(tileset ? [tileset] : [], files).tileOf);
}
