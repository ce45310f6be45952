// Draws the examples' art and writes their sounds. Run with `npx tsx scripts/art/index.ts`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../root';
import { coin, hero, slime } from './actors';
import { overland, stone } from './adventure-ground';
import { crag, gate, things, walker } from './adventure-things';
import { blocks } from './blocks';
import { clouds, forest, mountains, sky } from './backdrop';
import type { Artwork } from './picture';
import { cottage, props, trees } from './props';
import { SOUNDS, toWav } from './sounds';
import { tiles } from './tiles';
import { bridge, meadow, woodlandTrees } from './woodland';

const EXAMPLES = fromRoot('resources/examples');

function write(example: string, artworks: Readonly<Record<string, () => Artwork>>): void {
  const folder = join(EXAMPLES, example, 'art');
  mkdirSync(folder, { recursive: true });
  for (const [name, draw] of Object.entries(artworks)) {
    const { picture, sheet } = draw();
    writeFileSync(join(folder, `${name}.png`), picture.toPng());
    if (sheet) writeFileSync(join(folder, `${name}.sheet`), `${JSON.stringify(sheet, null, 2)}\n`);
  }
}

write('platformer', { tiles, hero, slime, coin, props, trees, cottage, sky, clouds, mountains, forest });
write('island', { blocks, sky, clouds });
write('woodland', { meadow, trees: woodlandTrees, bridge, cottage });
write('adventure', {
  overland,
  stone,
  hero: walker,
  things,
  gate,
  crag,
  trees: woodlandTrees,
  cottage,
  props,
  slime,
  coin,
});

mkdirSync(join(EXAMPLES, 'adventure/sounds'), { recursive: true });
for (const [name, voices] of Object.entries(SOUNDS))
  writeFileSync(join(EXAMPLES, `adventure/sounds/${name}.wav`), toWav(voices));
