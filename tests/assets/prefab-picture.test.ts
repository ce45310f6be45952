import { expect, test } from 'vitest';
import { pictureOfPrefab } from '../../renderer/shell/assets/prefab-picture';
import { TestEditor } from '../support/editor';
import { aseprite, cel, layer } from '../support/aseprite';

const file = (...entities: object[]) => JSON.stringify({ format_version: 1, entities });

test("a prefab's picture is found past a nested prefab that has none", async () => {
  const editor = TestEditor.with({
    'level.scene': JSON.stringify({ format_version: 10, entities: [] }),
    'hero.aseprite': aseprite([1, 1], [[1, layer(), cel(0, [1, 1], [0, 0, 0, 255])]]),
    'hitbox.prefab': file({ id: 'hitbox' }),
    'hero.prefab': file(
      { id: 'hero' },
      { id: 'a', parent: 'hero', prefab: { source: 'hitbox.prefab' } },
      { id: 'b', parent: 'hero', components: { 'sindri.sprite': { texture: 'hero.aseprite' } } },
    ),
  });
  await editor.openWindow();
  expect(await pictureOfPrefab('hero.prefab')).toMatchObject({ path: 'hero.aseprite' });
  expect(await pictureOfPrefab('hitbox.prefab')).toBeUndefined();
});
