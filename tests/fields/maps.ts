/** Maps of unit cells as a person sees them: which sprite shows where in the world. It knows nothing of origins. */
import fc from 'fast-check';
import type { TestEditor } from '../support/editor';

/** By `x,y`, counted right and down. `''` is an erased cell, and `name!` a flipped one. */
export type Cells = Map<string, string>;

export function seen({ world }: Pick<TestEditor, 'world'>, id: string): Record<string, string> {
  const handle = world.require(id);
  const { components } = world.get(handle);
  const map = components['sindri.tilemap'] as {
    columns: number;
    palette: string[];
    tiles: (number | null)[];
  };
  const flips = (components['kiln.tilemap'] as { flips?: number[] } | undefined)?.flips ?? [];
  const [x, y] = world.worldTransform(handle).position;
  const cells = map.tiles.flatMap((tile, index) => {
    const at = `${x + (index % map.columns)},${Math.floor(index / map.columns) - y}`;
    return tile === null ? [] : [[at, map.palette[tile] + (flips[tile] ? '!' : '')]];
  });
  return Object.fromEntries(cells);
}

export function layered(...layers: Cells[]): Record<string, string> {
  return Object.fromEntries(
    [...new Map(layers.flatMap((layer) => [...layer]))].filter(([, sprite]) => sprite),
  );
}

/** Rows of first letters, from the cell at the top left of the map. */
export function rows(editor: TestEditor, id: string): string {
  const map = editor.entity(id).components['sindri.tilemap'] as {
    columns: number;
    palette: string[];
    tiles: (number | null)[];
  };
  const letters = map.tiles.map((tile) => (tile === null ? '.' : map.palette[tile][0])).join('');
  return letters.match(new RegExp(`.{${map.columns}}`, 'g'))!.join(' ');
}

export function tilemap(picture: string, palette = ['grass', 'dirt']) {
  const lines = picture.split(' ');
  const tiles = [...lines.join('')].map((letter) =>
    letter === '.' ? null : palette.findIndex((name) => name[0] === letter),
  );
  return { texture: 'procedural:checkerboard', columns: lines[0].length, rows: lines.length, palette, tiles };
}

export interface Stroke {
  sprite: string;
  from: [number, number];
  to?: [number, number];
}

/** One cell, or a rectangle that is dragged through a larger size first, as the window sends it. */
export async function paint(editor: TestEditor, entity: string, { sprite, from, to }: Stroke): Promise<void> {
  const point = ([x, y]: number[]) => [x + 0.5, -y - 0.5, 0] as const;
  const tile = { frame: sprite.replace('!', ''), flips: sprite.endsWith('!') ? 1 : 0 };
  const ink = sprite
    ? { kind: 'stamp' as const, stamp: { columns: 1, rows: 1, tiles: [tile] } }
    : { kind: 'erase' as const };
  const common = { entity, label: 'Paint', origin: point(from), ink, terrains: [] };
  if (!to) return editor.send('tiles.paint', { ...common, shape: 'path', points: [point(from)] });
  await editor.send('gesture.begin');
  for (const end of [from, [to[0] + 1, to[1] - 1], to])
    await editor.send('tiles.paint', { ...common, shape: 'rectangle', replace: true, points: [point(end)] });
  await editor.send('gesture.end');
}

export function cellsOf({ from, to = from }: Stroke): string[] {
  const between = (a: number, b: number) =>
    Array.from({ length: Math.abs(a - b) + 1 }, (_, i) => Math.min(a, b) + i);
  return between(from[0], to[0]).flatMap((x) => between(from[1], to[1]).map((y) => `${x},${y}`));
}

const cell = fc.tuple(fc.integer({ min: -3, max: 7 }), fc.integer({ min: -3, max: 6 }));

export const strokes: fc.Arbitrary<Stroke> = fc.record({
  sprite: fc.constantFrom('grass', 'dirt', 'lava', 'lava!', 'deep water/2', ''),
  from: cell,
  to: fc.option(cell, { nil: undefined, freq: 2 }),
});
