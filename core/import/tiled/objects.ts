import type { Vec2 } from '../../math';
import type { Notes } from '../notes';
import { toNumber, type Entry } from './entry';
import { TILE_BITS, type MapObject, type Shape, type TextShape, type Tile } from './model';
import { describe } from './properties';

export type TileLookup = (gid: number) => Tile | undefined;

/** Whatever the object does not say comes from its template. */
export function readObject(at: Entry, notes: Notes, tileOf: TileLookup, template?: MapObject): MapObject {
  const own = describe(at, notes, { typed: true });
  const shape = readShape(at, notes, tileOf) ?? template?.shape ?? { kind: 'rect' };
  const natural = shape.kind === 'tile' ? shape.tile.rect.slice(2) : [0, 0];
  const side = (key: string, axis: number): number =>
    at.number(key, template?.size[axis] ?? 0) || natural[axis];
  return {
    at,
    id: at.int('id', 0, 0),
    name: at.text('name', template?.name),
    className: own.className || (template?.className ?? ''),
    properties: template ? new Map([...template.properties, ...own.properties]) : own.properties,
    position: [at.number('x', 0), at.number('y', 0)],
    size: [side('width', 0), side('height', 1)],
    rotation: at.number('rotation', template?.rotation ?? 0),
    opacity: at.number('opacity', template?.opacity ?? 1),
    visible: at.flag('visible', template?.visible ?? true),
    shape,
    template,
  };
}

function readShape(at: Entry, notes: Notes, tileOf: TileLookup): Shape | undefined {
  at.pass('ellipse', 'point', 'capsule', 'polygon', 'polyline', 'text');
  const gid = at.int('gid', 0, 0);
  if (gid !== 0) {
    const tile = tileOf(gid);
    if (tile) return { kind: 'tile', tile, gid };
    notes.add(`No tileset has tile ${gid & TILE_BITS}. Its object became a point.`, at);
    return { kind: 'point' };
  }
  for (const kind of ['ellipse', 'point', 'capsule'] as const) if (at.flag(kind)) return { kind };
  for (const kind of ['polygon', 'polyline'] as const)
    if (at.has(kind)) return { kind, points: readPoints(at, kind) };
  const text = at.child('text', 'text');
  return text && readText(text, notes);
}

function readPoints(at: Entry, key: string): Vec2[] {
  const written = at.raw(key);
  if (typeof written !== 'string')
    return at.list(key, 'point').map((point) => [point.number('x'), point.number('y')]);
  return (written.match(/\S+/g) ?? []).map((pair) => {
    const [x, y, ...rest] = pair.split(',').map(toNumber);
    const valid = Math.hypot(x, y) < 2 ** 32 && rest.length === 0;
    return valid ? [x, y] : at.fail(`"${pair.slice(0, 40)}" is not a point of a ${key}.`);
  });
}

function readText(at: Entry, notes: Notes): TextShape {
  if (at.flag('underline')) notes.add('Text is not underlined.', at);
  if (at.flag('strikeout')) notes.add('Text is not struck out.', at);
  if (!at.flag('kerning', true)) notes.add('Text is always kerned.', at);
  return {
    kind: 'text',
    text: at.text('text'),
    family: at.text('fontfamily', 'sans-serif'),
    pixelSize: at.int('pixelsize', 1, 16),
    colour: at.colour('color') ?? [0, 0, 0, 1],
    wrap: at.flag('wrap'),
    bold: at.flag('bold'),
    italic: at.flag('italic'),
    across: at.choice('halign', ['left', 'center', 'right', 'justify']),
    down: at.choice('valign', ['top', 'center', 'bottom']),
  };
}
