import { noSuchFile } from '../../base/problem';
import { compareUtf8 } from '../../json/text';
import type { Vec2 } from '../../math';
import type { Notes } from '../notes';
import type { MapSource } from '../source';
import { KeyLedger, openEntry, type Entry } from './entry';

/** One map of a world, with its top left corner in pixels, +Y down. */
export interface WorldPart {
  readonly at: Entry;
  /** As the world names it. */
  readonly fileName: string;
  readonly position: Vec2;
}

export interface TiledWorld {
  readonly parts: readonly WorldPart[];
  /** In pixels, where one pattern lays all the maps out. */
  readonly cell?: Vec2;
}

/** With more, or with a repeated group, matching one name could take for ever. */
const MAX_REPEATS = 6;

/** Reads a `.world`: the maps that it lists, and those beside it whose names fit one of its patterns. */
export function readWorld(source: MapSource, path: string, notes: Notes): TiledWorld {
  const bytes = source.read(path);
  if (!bytes) throw noSuchFile(path);
  const ledger = new KeyLedger();
  const world = openEntry(bytes, path, 'world', ledger, notes);
  if (!world.has('maps') && !world.has('patterns')) world.fail('This is not a Tiled world.');
  world.pass('onlyShowAdjacentMaps');
  const parts = world.list('maps', 'world map').map((at): WorldPart => {
    at.pass('width', 'height');
    const fileName = at.text('fileName') || at.fail('This map of the world has no "fileName".');
    return { at, fileName, position: [at.number('x', 0), at.number('y', 0)] };
  });
  const listed = parts.length;
  const taken = new Set(parts.map(({ fileName }) => fileName));
  const patterns = world.list('patterns', 'pattern');
  const names = patterns.length > 0 ? (source.namesBeside?.(path) ?? []).sort(compareUtf8) : [];
  let cell: Vec2 | undefined;
  for (const at of patterns) {
    at.pass('mapWidth', 'mapHeight');
    const pattern = readPattern(at);
    const [step, offset] = [pair(at, 'multiplier', 1), pair(at, 'offset', 0)];
    const before = parts.length;
    for (const fileName of names) {
      const [x, y] = pattern.exec(fileName)?.slice(1).map(Number) ?? [];
      if (!Number.isFinite(x + y) || taken.has(fileName) || !/\.(tm[xj]|json|xml)$/i.test(fileName)) continue;
      taken.add(fileName);
      parts.push({ at, fileName, position: [x * step[0] + offset[0], y * step[1] + offset[1]] });
    }
    if (parts.length === before)
      notes.add(`No map beside the world fits the pattern "${at.text('regexp')}".`, at);
    const isRegular = step.every((side, axis) => Math.abs(side) > 1 && offset[axis] % side === 0);
    if (listed === 0 && patterns.length === 1 && isRegular) cell = [Math.abs(step[0]), Math.abs(step[1])];
  }
  ledger.report(notes);
  return { parts, cell };
}

function pair(at: Entry, key: string, fallback: number): Vec2 {
  return [at.number(`${key}X`, fallback), at.number(`${key}Y`, fallback)];
}

function readPattern(at: Entry): RegExp {
  const text = at.text('regexp');
  const syntax = text.replace(/\\.|\[(?:\\.|[^\\\]])*\]/gs, 'x');
  if (
    /\)[*+{]/.test(syntax) ||
    syntax.split(/[*+{|]/).length > MAX_REPEATS + 1 ||
    syntax.split('?').length > 2 * MAX_REPEATS
  )
    at.fail(`The pattern "${text}" repeats too much to be tried safely. List the maps instead.`);
  let pattern: RegExp;
  try {
    pattern = new RegExp(text);
  } catch {
    return at.fail(`The pattern "${text}" is not a regular expression that Kiln reads.`);
  }
  if (new RegExp(`${text}|`).exec('')!.length !== 3)
    at.fail(`The pattern "${text}" must capture two numbers, x and y.`);
  return pattern;
}
