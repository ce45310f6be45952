import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { writeDocument, type SceneDocument } from '../../core/document';
import { float } from '../../core/json/number';
import type { JsonObject } from '../../core/json/value';
import { mergeDocuments, readMarkers } from '../../core/merge';
import { PrefabLibrary } from '../../core/prefab';
import { at, checkedMerge, merge, mergeToText, scene, textOf, type Entities } from './support';

const stats = (payload: JsonObject): JsonObject => ({ components: { 'game.stats': payload } });
const instance = (prefab: JsonObject): JsonObject => ({ prefab: { source: 'chest.prefab', ...prefab } });

function expectClean(base: Entities, ours: Entities, theirs: Entities, expected: Entities): void {
  for (const merged of [merge(base, ours, theirs), merge(base, theirs, ours)]) {
    expect(merged.places).toEqual([]);
    expect(merged.text).toBe(textOf(expected));
  }
}

describe('edits to different fields merge cleanly', () => {
  it('within one entity, one component and one transform', () => {
    expectClean(
      { a: { ...at(0), ...stats({ hp: 1, speed: 1, old: 1 }) } },
      { a: { name: 'A', ...at(5), ...stats({ hp: float(1), speed: 1 }) } },
      {
        a: {
          disabled: true,
          transform_3d: { scale: [2, 2, 1] },
          ...stats({ hp: 1, speed: 2, old: 1 }),
          later: 1,
        },
      },
      {
        a: {
          name: 'A',
          disabled: true,
          transform_3d: { position: [5, 0, 0], scale: [2, 2, 1] },
          ...stats({ hp: float(1), speed: 2 }),
          later: 1,
        },
      },
    );
  });

  it('D6: entities added and deleted on each side', () => {
    expectClean(
      { a: {}, b: {}, c: {} },
      { b: {}, x: {}, same: at(1) },
      { a: {}, y: {}, same: at(1) },
      { x: {}, y: {}, same: at(1) },
    );
  });

  it('within a transform that each side added', () => {
    const [position, scale] = [
      [1, 0, 0],
      [2, 2, 1],
    ];
    expectClean(
      { a: {} },
      { a: at(1) },
      { a: { transform_3d: { scale } } },
      { a: { transform_3d: { position, scale } } },
    );
  });

  it('keys such as __proto__', () => {
    const odd = (json: string): Entities => ({ constructor: stats(JSON.parse(json) as JsonObject) });
    expectClean(
      odd('{}'),
      odd('{"__proto__": 1}'),
      odd('{"toString": 2}'),
      odd('{"__proto__": 1, "toString": 2}'),
    );
  });

  it('overrides, list patches and removed entities', () => {
    const tint = (items: JsonObject): JsonObject => ({ components: { s: { tint: { $items: items } } } });
    expectClean(
      { i: instance({ overrides: { old: { name: 'Old' } }, removed: ['back'] }) },
      { i: instance({ overrides: { lid: tint({ 0: 1 }) }, removed: ['x'] }) },
      {
        i: instance({
          overrides: { lid: tint({ 2: 3 }), old: { name: 'Old', disabled: false } },
          removed: ['back', 'y'],
        }),
      },
      {
        i: instance({
          overrides: { lid: tint({ 0: 1, 2: 3 }), old: { disabled: false } },
          removed: ['x', 'y'],
        }),
      },
    );
  });

  it('tags, and the cells of a tile volume', () => {
    const both = (tags: string[], ...columns: number[]): Entities => ({
      a: {
        components: {
          'sindri.tags': { tags },
          'sindri.tile_volume': { cells: columns.map((column) => ({ position: [column, 0, 0], tile: 't' })) },
        },
      },
    });
    expect(merge(both(['a'], 0), both(['b'], 1), both(['a', 'c'], 0, 2)).text).toBe(
      textOf(both(['b', 'c'], 1, 2)),
    );
  });

  it('metadata', () => {
    const header = (metadata: JsonObject): SceneDocument => scene({}, { metadata });
    const merged = checkedMerge({
      base: header({}),
      ours: header({ name: 'N' }),
      theirs: header({ editor: { k: 1 } }),
    });
    expect(merged.text).toBe(writeDocument(header({ name: 'N', editor: { k: 1 } })));
  });

  it('a deletion against a mere renumbering of siblings', () => {
    expectClean({ a: { editor: { order: 0 } } }, { a: { editor: { order: 1 } } }, {}, {});
  });
});

describe('a real conflict names its entity and field, and either side can be had', () => {
  function expectConflict(base: Entities, ours: Entities, theirs: Entities, places: string[]): void {
    expect(merge(base, ours, theirs).places).toEqual(places);
    expect(merge(base, ours, theirs, 'ours').text).toBe(textOf(ours));
    expect(merge(base, ours, theirs, 'theirs').text).toBe(textOf(theirs));
  }

  it('the same field', () => {
    expectConflict({ a: at(0) }, { a: at(1) }, { a: at(2) }, ['a transform_3d.position']);
    expectConflict({ a: stats({ n: 0 }) }, { a: stats({ n: 1 }) }, { a: stats({ n: float(1) }) }, [
      'a components.game.stats.n',
    ]);
  });

  it('an edit against a delete, of a component, an entity, a branch or an inner entity', () => {
    expectConflict({ a: stats({ n: 0 }) }, { a: stats({ n: 1 }) }, { a: {} }, ['a components.game.stats']);
    expectConflict({ a: at(0) }, {}, { a: at(1) }, ['a transform_3d.position']);
    const branch = { p: {}, c: { parent: 'p' }, d: { parent: 'p' } };
    expectConflict(branch, { ...branch, c: { parent: 'p', name: 'C' } }, {}, ['p']);
    const renamed = instance({ overrides: { lid: { name: 'L' } } });
    expectConflict({ i: instance({}) }, { i: renamed }, { i: instance({ removed: ['lid'] }) }, [
      'i prefab.overrides.lid',
    ]);
  });

  it('an edit under an inner entity that the other side removed', () => {
    const renamed = (key: string): Entities => ({ i: instance({ overrides: { [key]: { name: 'N' } } }) });
    const [before, removed] = [{ i: instance({}) }, { i: instance({ removed: ['lid'] }) }];
    expectConflict(before, renamed('lid/gem'), removed, ['i prefab.overrides.lid']);

    const chest = scene({
      chest: {},
      lid: { parent: 'chest' },
      hinge: { parent: 'lid' },
      lock: { parent: 'chest' },
    });
    const prefabs = new PrefabLibrary(() => ({ ...chest, kind: 'prefab' }));
    const asks = (key: string): number =>
      mergeDocuments({ base: scene(before), ours: scene(renamed(key)), theirs: scene(removed), prefabs })
        .conflicts.length;
    expect([asks('hinge'), asks('lock')]).toEqual([1, 0]);
  });

  it('a child added to, or moved into, what the other side deleted', () => {
    expectConflict({ p: {} }, { p: {}, c: { parent: 'p' }, d: { parent: 'c' } }, {}, ['p']);
    expectConflict({ p: {}, c: at(1) }, { p: {}, c: { parent: 'p', ...at(2) } }, { c: at(1) }, ['p']);
    expectConflict({ i: instance({}) }, { i: instance({}), c: { parent: 'i/lid' } }, {}, ['i']);
    const removed = merge(
      { i: instance({}) },
      { i: instance({}), c: { parent: 'i/lid' } },
      { i: instance({ removed: ['lid'] }) },
      'theirs',
    );
    expect([removed.places, removed.get('c', 'parent')]).toEqual([['i prefab.overrides.lid'], 'i']);
  });

  it('a cycle made by both sides', () => {
    expectConflict({ a: {}, b: {} }, { a: { parent: 'b', ...at(1) }, b: {} }, { a: {}, b: { parent: 'a' } }, [
      'a parent',
    ]);
  });

  it('one id added twice, and an unpacked instance that the other side overrode', () => {
    expectConflict({}, { a: { name: 'A' } }, { a: at(1) }, ['a']);
    expectConflict({ i: instance({}) }, { i: stats({}) }, { i: instance({ removed: ['x'] }) }, ['i']);
  });

  it('an unpacked instance goes or stays with its inner entities, wherever they were moved', () => {
    const [before, removed] = [{ i: instance({}) }, { i: instance({ removed: ['lid'] }) }];
    const unpacked = { i: {}, 'i/lid': { parent: 'i' }, 'i/loot': {} };
    expectConflict(before, removed, unpacked, ['i']);
    expectConflict(before, { 'i/loot': {} }, removed, ['i']);
    expectConflict({}, before, unpacked, ['i']);
    const child = { key: { parent: 'i/lid' } };
    expectClean(before, { ...before, ...child }, unpacked, { ...unpacked, ...child });
  });

  it('a prefab that would get two roots', () => {
    const prefab = (entities: Entities): SceneDocument => ({ ...scene(entities), kind: 'prefab' });
    const sides = {
      base: prefab({ a: {} }),
      ours: prefab({ a: { parent: 'x' }, x: {} }),
      theirs: prefab({ a: { parent: 'y' }, y: {} }),
    };
    expect(checkedMerge(sides, 'theirs').text).toBe(writeDocument(sides.theirs));
  });

  it('marks only the lines in conflict, and says where they are', () => {
    const sides = {
      base: scene({ a: at(0) }),
      ours: scene({ a: at(0.1), x: {} }),
      theirs: scene({ a: { name: 'A', ...at(2) }, y: {} }),
    };
    const { text, problems } = mergeToText(sides, 'a.scene');
    expect(problems).toMatchObject([{ file: 'a.scene', entity: 'a', line: 9 }]);
    expect(problems[0].message).toBe(
      'Conflict: transform_3d.position of entity "a" was changed on both sides (ours: [0.1, 0.0, 0.0]; theirs: [2.0, 0.0, 0.0]).',
    );
    const position = (x: string): string => `        "position": [${x}, 0.0, 0.0],`;
    expect(text.split('\n').slice(8, 15)).toEqual([
      '<<<<<<< ours',
      position('0.1'),
      '||||||| base',
      position('0.0'),
      '=======',
      position('2.0'),
      '>>>>>>> theirs',
    ]);
  });
});

describe("git's own markers", () => {
  const marked = (ours: string, theirs: string): string =>
    `{"format_version": 10, "entities": [\r\n<<<<<<< HEAD\r\n${ours}\r\n=======\r\n${theirs}\r\n>>>>>>> topic\r\n]}`;

  it('have no base, so every difference is asked about, and keeping an entity is suggested', () => {
    const sides = readMarkers(
      marked('{"id": "a", "name": "1"}, {"id": "x"}', '{"id": "a", "name": "2"}, {"id": "y"}'),
    );
    const { document, conflicts } = mergeDocuments(sides, ({ suggested }) => suggested ?? 'theirs');
    expect(conflicts.map(({ entity, suggested }) => [entity, suggested])).toEqual([
      ['a', undefined],
      ['x', 'ours'],
      ['y', 'theirs'],
    ]);
    expect(writeDocument(document)).toBe(textOf({ a: { name: '2' }, x: {}, y: {} }));
  });

  it('give the true line of a fault in one side, and of a marker out of place', () => {
    expect(() => readMarkers(marked('{"id": "a"}', '{"id": 1}'))).toThrow(
      expect.objectContaining({ place: { line: 5, column: 8 } }),
    );
    expect(() => readMarkers(marked('<<<<<<< again', ''))).toThrow(/incomplete or nested/);
  });
});

describe('laws', () => {
  const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
  const edits = fc.array(
    fc.tuple(fc.constantFrom('add', 'move', 'delete', 'name', 'place', 'stat'), fc.nat(20), fc.nat(20)),
    { maxLength: 6 },
  );

  function edited(
    start: Entities,
    steps: readonly (readonly [string, number, number])[],
    prefix: string,
  ): Entities {
    const entities = { ...start };
    const isUnder = (id: string | undefined, ancestor: string): boolean =>
      id !== undefined && (id === ancestor || isUnder(entities[id].parent as string | undefined, ancestor));
    for (const [step, [kind, first, second]] of steps.entries()) {
      const present = Object.keys(entities);
      const id = present[first % present.length];
      const other: string | undefined = present[second % (present.length + 1)];
      if (kind === 'add' || id === undefined) entities[`${prefix}${step}`] = { parent: other! };
      else if (kind === 'move' && !isUnder(other, id)) entities[id] = { ...entities[id], parent: other! };
      else if (kind === 'name') entities[id] = { ...entities[id], name: `n${second}` };
      else if (kind === 'place') entities[id] = { ...entities[id], ...at(second) };
      else if (kind === 'stat') entities[id] = { ...entities[id], ...stats({ [`k${second % 2}`]: second }) };
      else if (kind === 'delete')
        for (const gone of present.filter((each) => isUnder(each, id))) delete entities[gone];
    }
    return entities;
  }

  const triples = fc.tuple(edits, edits, edits).map(([first, ours, theirs]) => {
    const base = edited(Object.fromEntries(ids.map((id) => [id, {}])), first, 'z');
    return [base, edited(base, ours, 'o'), edited(base, theirs, 't')] as const;
  });

  it('a side that changed nothing, or the same, leaves the other as it is', () => {
    const law = fc.property(triples, ([base, ours]) => {
      for (const merged of [merge(base, ours, base), merge(base, base, ours), merge(base, ours, ours)]) {
        expect([merged.places, merged.text]).toEqual([[], textOf(ours)]);
      }
    });
    fc.assert(law, { seed: 1, numRuns: 200 });
  });

  it('swapping the sides changes nothing, and the chosen side loses nothing that it added', () => {
    const law = fc.property(triples, ([base, ours, theirs]) => {
      const merged = merge(base, ours, theirs, 'ours');
      expect(merge(base, theirs, ours, 'theirs').text).toBe(merged.text);
      const added = Object.keys({ ...ours, ...(merged.places.length === 0 && theirs) }).filter(
        (id) => !(id in base),
      );
      for (const id of added) expect(merged.get(id)).toBeDefined();
    });
    fc.assert(law, { seed: 2, numRuns: 400 });
  });

  it('any mix of choices gives a valid document', () => {
    const law = fc.property(
      triples,
      fc.infiniteStream(fc.constantFrom('ours' as const, 'theirs' as const)),
      ([base, ours, theirs], choices) => {
        const { conflicts } = mergeDocuments(
          { base: scene(base), ours: scene(ours), theirs: scene(theirs) },
          () => choices.next().value,
        );
        expect(conflicts.filter(({ entity }) => entity === undefined)).toEqual([]);
      },
    );
    fc.assert(law, { seed: 3, numRuns: 400 });
  });

  it('handles a chain 10,000 deep that one side deleted', () => {
    const chain = Object.fromEntries(
      Array.from({ length: 10_000 }, (_, n) => [`e${n}`, n === 0 ? {} : { parent: `e${n - 1}` }]),
    ) as Entities;
    expect(merge(chain, { ...chain, leaf: { parent: 'e9999' } }, {}).places).toEqual(['e0']);
  });
});

it('an override that shortens a list conflicts with a change past its new end', () => {
  const patching = (list?: JsonObject) => ({
    a: {
      prefab: { source: 'p.prefab', overrides: { root: { components: { path: list ? { list } : {} } } } },
    },
  });
  const [cut, changed] = [patching({ $length: 1 }), patching({ $items: { 2: 5 } })];
  expect(merge(patching(), cut, changed).places).toEqual(['a prefab.overrides.root.components.path.list']);
  expect(merge(patching(), cut, patching({ $items: { 0: 5 } })).places).toEqual([]);
});

it('warns of a new reference to an entity that the other side deleted', () => {
  const camera = { components: { 'sindri.camera.behavior': { follow: { target: 'hero' } } } };
  const { problems } = mergeToText({
    base: scene({ camera: {}, hero: {} }),
    ours: scene({ camera: {} }),
    theirs: scene({ camera, hero: {} }),
  });
  expect(problems).toMatchObject([
    { severity: 'warning', entity: 'camera', message: expect.stringContaining('"hero"') },
  ]);
});
