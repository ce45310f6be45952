import fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { beforeAll, beforeEach, expect, it, vi } from 'vitest';
import { BUILT_IN_COMPONENTS } from '../../core/components';
import { Project } from '../../core/content';
import { resolveEntityReference } from '../../core/prefab';
import { DiskFiles } from '../../electron/project/disk-files';
import * as understood from '../../renderer/runtime/definitions';
import { buildRuntime } from '../../scripts/build/runtime';
import { fromRoot } from '../../scripts/root';
import { documentText } from '../play/support';
import { temporaryFolder } from '../support/folders';

const bundle = join(temporaryFolder(), 'runtime.mjs');
let load;

beforeAll(async () => {
  await buildRuntime(bundle);
  const { loadLevel } = await import(/* @vite-ignore */ bundle);
  load = (root, scene) => loadLevel(pathToFileURL(join(root, scene)), { root: pathToFileURL(root) });
}, 60_000);
beforeEach(() => {
  vi.stubGlobal('fetch', async (url) =>
    fs.existsSync(new URL(url))
      ? new Response(fs.readFileSync(new URL(url)))
      : new Response(null, { status: 404 }),
  );
});

it('is under 25 kB gzipped, and knows each component whose items have an identity', () => {
  expect(gzipSync(fs.readFileSync(bundle)).length).toBeLessThan(25_000);
  expect(Object.values(understood)).toEqual(
    expect.arrayContaining(BUILT_IN_COMPONENTS.all.filter(({ identity }) => identity)),
  );
});

it("expands the examples and the release's projects as the editor does", async () => {
  let compared = 0;
  for (const folder of ['resources/examples', 'fixtures/release']) {
    const all = new DiskFiles(fromRoot(folder));
    for (const path of all.list().filter((path) => path.endsWith('.scene'))) {
      const [name, ...rest] = path.split('/');
      const world = new Project(new DiskFiles(all.resolve(name))).scenes.load(rest.join('/'));
      const level = await load(all.resolve(name), rest.join('/'));
      expect(level.entities, path).toHaveLength(world.size);
      for (const { id, handle, components, link } of world.entities()) {
        const entity = level.find(id);
        expect(JSON.stringify([entity.components, entity.transform.position]), `${path}: ${id}`).toBe(
          JSON.stringify([components, world.worldTransform(handle).position]),
        );
        if (!link) continue;
        const target = resolveEntityReference(world, handle, link.key);
        expect(level.find(link.key, entity)?.id).toBe(
          target === undefined ? undefined : world.get(target).id,
        );
      }
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(4);
}, 60_000);

it('finds by tag and component, and names a file that is missing or broken', async () => {
  const root = temporaryFolder({
    'a.scene': documentText([{ id: 'x' }, { id: 'k', prefab: { source: 'key.prefab' } }]),
    'key.prefab': documentText(
      [{ id: 'root', components: { 'game.key': {}, 'sindri.tags': { tags: ['loot'] } } }],
      1,
    ),
    'b.scene': documentText([{ id: 'k', prefab: { source: 'gone.prefab' } }]),
    'c.scene': '{',
  });
  const level = await load(root, 'a.scene');
  expect([level.findByTag('loot'), level.findByComponent('game.key')]).toMatchObject([
    [{ id: 'k' }],
    [{ id: 'k' }],
  ]);
  await expect(load(root, 'b.scene')).rejects.toThrow('"gone.prefab" is missing');
  await expect(load(root, 'c.scene')).rejects.toThrow('c.scene" cannot be read');
});
