import fs from 'node:fs';
import { timed, type Figures } from '../figures';

/** What `kiln bake` makes of `builderText`, by a script that checks nothing, written as durably. */
export async function plainBake(count: number): Promise<Figures> {
  const plain = await timed(() => {
    const entities: object[] = [];
    for (let i = 0; i < count; i++) {
      entities.push({
        id: `s${i}-${Math.imul(i, 0x9e3779b9) >>> 0}`,
        name: `s${i}`,
        parent: 'target',
        transform_3d: {
          position: [i % 100, Math.floor(i / 100) + 0.002, 0],
          rotation: [0, 0, 0, 1],
          scale: [1, 1, 1],
        },
        components: { 'game.value': { points: i }, 'sindri.sprite': { texture: 'a.png' } },
        editor: { buildKey: `s${i}`, buildOwner: 'target' },
      });
    }
    const file = fs.openSync('plain.json', 'w');
    fs.writeFileSync(file, JSON.stringify({ format_version: 10, entities }, null, 2));
    fs.fsyncSync(file);
    fs.closeSync(file);
  });
  fs.rmSync('plain.json');
  return { plain };
}
