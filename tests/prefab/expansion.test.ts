import { describe, expect, test } from 'vitest';
import { readDocument, writeDocument, type SceneDocument } from '../../core/document';
import { Transaction } from '../../core/history';
import {
  collapseWorld,
  expandDocument,
  loadWorld,
  prefabProblems,
  projectLibrary,
  resolveEntityReference,
  spawnPrefab,
  syncWorld,
  type PrefabLibrary,
} from '../../core/prefab';
import { FileIndex, MemoryFiles } from '../../core/project';
import { World } from '../../core/world';
import { pose } from '../support/worlds';
import { at, chest, coin, instance, prefab, scene, stats, type Saved } from './files';

const PREFABS = { 'coin.prefab': coin(), 'chest.prefab': chest() };

function library(prefabs: Record<string, string> = PREFABS): PrefabLibrary {
  const files = new MemoryFiles(prefabs);
  return projectLibrary(files, new FileIndex(files.list()), 'level.scene');
}

const read = (...entities: Saved[]): SceneDocument =>
  readDocument(scene(...entities), { file: 'level.scene' }).document;

/** The expanded entities as the file spells them, by id. */
function expand(prefabs: Record<string, string>, ...entities: Saved[]): Record<string, Saved> {
  const text = writeDocument(expandDocument(read(...entities), library(prefabs)));
  return Object.fromEntries(
    (JSON.parse(text) as { entities: Saved[] }).entities.map((entity) => [entity.id, entity]),
  );
}

function chain(length: number, copies: number): Record<string, string> {
  const level = (n: number): string => {
    const inner = Array.from({ length: n + 1 < length ? copies : 0 }, (_, i) =>
      instance(`i${i}`, `${n + 1}.prefab`, {}, { parent: 'r' }),
    );
    return prefab({ id: 'r' }, ...inner);
  };
  return Object.fromEntries(Array.from({ length }, (_, n) => [`${n}.prefab`, level(n)]));
}

describe('expansion', () => {
  test('nested ids are paths, an override reaches inside, and the scene may hang its own entity there', () => {
    const overrides = {
      'loot/sparkle': { name: 'Glint', disabled: true, editor: { hidden: true }, ...stats({ glow: 5 }) },
    };
    const all = expand(PREFABS, instance('c', 'chest.prefab', { overrides }), {
      id: 'own',
      parent: 'c/loot/sparkle',
    });
    expect(Object.values(all).map(({ id, parent }) => [id, parent])).toEqual([
      ['c', undefined],
      ['c/lid', 'c'],
      ['c/loot', 'c'],
      ['c/loot/sparkle', 'c/loot'],
      ['own', 'c/loot/sparkle'],
    ]);
    expect(all['c/loot/sparkle']).toMatchObject({
      ...overrides['loot/sparkle'],
      ...stats({ glow: 5, size: 1 }),
    });
  });

  test('removing takes descendants, and neither the root nor an unknown key', () => {
    const all = expand(PREFABS, instance('c', 'chest.prefab', { removed: ['loot', 'chest', 'nothing'] }));
    expect(Object.keys(all)).toEqual(['c', 'c/lid']);
  });

  test("the instance's own fields win on the root, and the prefab's editor state stays behind", () => {
    const prefabs = {
      'a.prefab': prefab(
        { id: 'a', name: 'A', editor: { x: 1 } },
        { id: 'b', parent: 'a', editor: { x: 1 }, transform_3d: { scale: [2, 2, 2] } },
      ),
    };
    const overrides = { a: { name: 'Override', disabled: false, ...at(1) }, b: at(3) };
    const all = expand(
      prefabs,
      instance('i', 'a.prefab', { overrides }, { name: 'Own', disabled: true, ...at(2) }),
    );
    expect(all.i).toMatchObject({ name: 'Own', disabled: true, ...at(2) });
    expect(all['i/b'].transform_3d).toEqual({
      position: [3, 0, 0],
      rotation: [0, 0, 0, 1],
      scale: [1, 1, 1],
    });
    expect([all.i.editor, all['i/b'].editor]).toEqual([undefined, undefined]);
  });

  test('precedence rises from base through variant and enclosing prefab to the scene', () => {
    const says = (who: string, ...fields: string[]): object =>
      stats(Object.fromEntries(fields.map((field) => [field, who])));
    const prefabs = {
      'base.prefab': prefab(
        { id: 'base' },
        { id: 'part', parent: 'base', ...says('base', 'a', 'b', 'c', 'd') },
      ),
      'variant.prefab': prefab(
        instance('gold', 'base.prefab', { overrides: { part: says('variant', 'b', 'c', 'd') } }),
      ),
      'box.prefab': prefab(
        { id: 'box' },
        instance('v', 'variant.prefab', { overrides: { part: says('box', 'c', 'd') } }, { parent: 'box' }),
      ),
    };
    const all = expand(prefabs, instance('i', 'box.prefab', { overrides: { 'v/part': says('scene', 'd') } }));
    expect(all['i/v/part']).toMatchObject(stats({ a: 'base', b: 'variant', c: 'box', d: 'scene' }));
  });

  test("a variant's inner ids are its base's, and the longer spelling is understood and kept", () => {
    const prefabs = {
      ...PREFABS,
      'gold.prefab': prefab(instance('gold', 'coin.prefab'), { id: 'halo', parent: 'gold/sparkle' }),
    };
    const entities = [
      instance('g', 'gold.prefab', { overrides: { 'gold/sparkle': { name: 'Long' } } }),
      { id: 'own', parent: 'g/gold/sparkle' },
    ];
    const all = expand(prefabs, ...entities);
    expect([all['g/sparkle'].name, all['g/halo'].parent, all.own.parent]).toEqual([
      'Long',
      'g/sparkle',
      'g/sparkle',
    ]);
    expect(writeDocument(collapseWorld(loadWorld(read(...entities), library(prefabs)), 'scene'))).toBe(
      scene(...entities),
    );
  });

  test('instances share the payloads that they do not override', () => {
    const world = loadWorld(read(instance('a', 'coin.prefab'), instance('b', 'coin.prefab')), library());
    expect(world.get(world.require('a/sparkle')).components).toBe(
      world.get(world.require('b/sparkle')).components,
    );
  });

  test('an id in a payload is looked up in the innermost instance first', () => {
    const world = loadWorld(
      read(instance('c', 'chest.prefab'), { id: 'sparkle' }, { id: 'player' }),
      library(),
    );
    const meant = (from: string, id: string): string | undefined =>
      world.get(resolveEntityReference(world, world.require(from), id)!).id;
    expect(['coin', 'sparkle', 'lid', 'chest', 'player'].map((id) => meant('c/loot/sparkle', id))).toEqual([
      'c/loot',
      'c/loot/sparkle',
      'c/lid',
      'c',
      'player',
    ]);
    expect(meant('c/lid', 'sparkle')).toBe('sparkle');
  });

  test('a chain 10,000 deep loads and turns round, whatever its order', () => {
    const ids = Array.from({ length: 10_000 }, (_, i) => `e${i}`);
    const world = loadWorld(read(...ids.map((id, i) => ({ id, parent: ids[i + 1] }))), library());
    const reversed = read(...ids.map((id, i) => ({ id, parent: ids[i - 1] })));
    const handle = world.require('e5');
    Transaction.run(world, (tx) => syncWorld(tx, reversed, library()));
    expect(writeDocument(collapseWorld(world, 'scene'))).toBe(writeDocument(reversed));
    expect(world.require('e5')).toBe(handle);
  });

  test('syncing with an equal document takes no command', () => {
    const entities = [
      instance('c', 'chest.prefab', { overrides: { lid: stats({ open: true }) }, removed: ['loot'] }, at(1)),
    ];
    const world = loadWorld(read(...entities), library());
    expect(Transaction.run(world, (tx) => syncWorld(tx, read(...entities), library())).undo).toEqual([]);
  });
});

describe('bad prefabs', () => {
  test('a loop is named in full', () => {
    const holding = (source: string): string =>
      prefab({ id: 'r' }, instance('i', source, {}, { parent: 'r' }));
    const prefabs = {
      'top.prefab': holding('a.prefab'),
      'a.prefab': holding('b.prefab'),
      'b.prefab': holding('a.prefab'),
    };
    expect(() => expand(prefabs, instance('x', 'top.prefab'))).toThrow(
      'loop: a.prefab → b.prefab → a.prefab',
    );
  });

  test('16 levels expand and 17 do not', () => {
    expect(Object.keys(expand(chain(16, 1), instance('x', '0.prefab')))).toHaveLength(16);
    expect(() => expand(chain(17, 1), instance('x', '0.prefab'))).toThrow(/more than 16 levels/);
  });

  test('ten nested prefabs of ten instances each are refused unexpanded, as are too many of a large one', () => {
    expect(() => expand(chain(10, 10), instance('x', '0.prefab'))).toThrow(/1,111,111,111 entities/);
    const many = Array.from({ length: 1000 }, (_, i) => instance(`x${i}`, '0.prefab'));
    expect(() => loadWorld(read(...many), library(chain(4, 10)))).toThrow(/1,111,000 entities/);
  });

  test('a broken prefab is reported in its own file, and a missing one at its instance', () => {
    const document = read(instance('a', 'broken.prefab'), instance('b', 'gone.prefab'));
    expect(
      prefabProblems(document, library({ 'broken.prefab': '{\n  "format_version": oops' })),
    ).toMatchObject([
      { severity: 'error', file: 'broken.prefab', line: 2 },
      { severity: 'error', code: 'prefab-missing', entity: 'b' },
    ]);
  });

  test('ids must be unique, and parents present, after expansion', () => {
    expect(() => expand(PREFABS, instance('c', 'coin.prefab'), { id: 'c/sparkle' })).toThrow(/used twice/);
    expect(() => expand(PREFABS, instance('c', 'coin.prefab'), { id: 'x', parent: 'c/gone' })).toThrow(
      /"c\/gone"/,
    );
  });
});

describe('spawnPrefab', () => {
  test('answers with the root, every entity and their authored ids, and gives them no id', () => {
    const world = new World();
    const parent = world.spawn();
    const { root, entities, byAuthoredId } = spawnPrefab(world, 'chest.prefab', library(), {
      parent,
      transform: pose(4),
    });
    spawnPrefab(world, 'chest.prefab', library());
    expect([...byAuthoredId.keys()].sort()).toEqual(['chest', 'lid', 'loot', 'loot/sparkle']);
    expect(new Set(entities)).toEqual(new Set(world.subtree(root)));
    expect(world.get(root).parent).toBe(parent);
    expect(world.worldTransform(byAuthoredId.get('loot/sparkle')).position).toEqual([4, 1, 0]);
    expect(world.entities().map(({ id }) => id)).toEqual(Array(9).fill(undefined));
  });

  test('makes nothing if any part cannot be made', () => {
    const world = new World();
    const gone = world.spawn();
    world.despawn(gone);
    expect(() => spawnPrefab(world, 'chest.prefab', library({ 'chest.prefab': chest() }))).toThrow(
      /coin.prefab/,
    );
    expect(() => spawnPrefab(world, 'chest.prefab', library(), { parent: gone })).toThrow(/no longer exists/);
    expect(world.size).toBe(0);
  });
});
