import { expect, it } from 'vitest';
import { sortedChildren } from '../../core/edit';
import { openScene } from './support';

it('lists ordered siblings, then authored ones by id, then built ones with their numbers in order', () => {
  const built = (number: number) => ({
    id: `plank-${number}`,
    editor: { buildOwner: 'z', buildKey: `plank_${number}` },
  });
  const entities = [built(10), built(2), { id: 'z' }, { id: 'a' }, { id: 'first', editor: { order: 0 } }];
  expect(sortedChildren(openScene(entities).world, undefined).map(({ id }) => id)).toEqual([
    'first',
    'a',
    'z',
    'plank-2',
    'plank-10',
  ]);
});
