import { expect, it } from 'vitest';
import { sortedChildren } from '../../core/edit';
import { MemoryFiles } from '../../core/project';
import { createSession } from '../../core/session';

it('lists ordered siblings, then authored ones by id, then built ones with their numbers in order', async () => {
  const built = (number: number) => ({
    id: `plank-${number}`,
    editor: { buildOwner: 'z', buildKey: `plank_${number}` },
  });
  const entities = [built(10), built(2), { id: 'z' }, { id: 'a' }, { id: 'first', editor: { order: 0 } }];
  const session = createSession(
    new MemoryFiles({ 'level.scene': JSON.stringify({ format_version: 10, entities }) }),
  );
  await session.request('files.open', { path: 'level.scene' });
  expect(sortedChildren(session.active!.world, undefined).map(({ id }) => id)).toEqual([
    'first',
    'a',
    'z',
    'plank-2',
    'plank-10',
  ]);
});
