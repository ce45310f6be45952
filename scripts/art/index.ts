// Draws the examples' art. Run with `npx tsx scripts/art/index.ts`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { coin, hero, slime } from './actors';
import { blocks } from './blocks';
import { clouds, forest, mountains, sky } from './backdrop';
import type { Artwork } from './picture';
import { cottage, props, trees } from './props';
import { tiles } from './tiles';
import { bridge, meadow, woodlandTrees } from './woodland';

const EXAMPLES = join(dirname(fileURLToPath(import.meta.url)), '../../resources/examples');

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
