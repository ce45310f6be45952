/** Random projects of nested prefabs, from so few names that overrides often hit, and sometimes miss. */
import fc from 'fast-check';
import type { Json } from '../../core/json/value';
import { at, prefab, scene, type Saved } from './files';

const few = { maxKeys: 2, noNullPrototype: true };
const member = fc.constantFrom('a', 'b', 'constructor', '10');
const scalar = fc.oneof(fc.integer({ min: 0, max: 2 }), fc.constantFrom(0.5, 'x', true));

/** No object has a null member, which a patch cannot state. */
export const { value, payload } = fc.letrec<{ value: Json; payload: Json }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(fc.oneof(tie('value'), fc.constant(null)), { maxLength: 4 }),
    tie('payload'),
  ),
  payload: fc.dictionary(member, tie('value'), { ...few, maxKeys: 3 }),
}));

const listPatch = fc.record(
  { $items: fc.dictionary(fc.constantFrom('0', '1', '3'), value, few), $length: fc.nat(3) },
  { requiredKeys: ['$items'] },
);
const patch = fc.dictionary(member, fc.oneof(value, fc.constant(null), listPatch), few);
export const componentKey = fc.constantFrom('game.a', 'game.b');
const key = fc.constantFrom('root', 'e1', 'e2', 'e3', 'e1/e1', 'e2/e1', 'e1/e2', 'root/e1', 'gone');
const transform = fc.nat(3).map((x) => (at(x) as Saved).transform_3d);

const fields = { name: fc.constantFrom('A', 'B', ''), transform_3d: transform, disabled: fc.boolean() };
const editor = fc.constant({ hidden: true });
const override = fc.record(
  { ...fields, editor, components: fc.dictionary(componentKey, fc.option(patch), few) },
  { requiredKeys: [] },
);

function entities(sources: readonly string[], singleRoot: boolean): fc.Arbitrary<Saved[]> {
  const plain = fc.record({ components: fc.dictionary(componentKey, payload, few) });
  const placed = (): fc.Arbitrary<object> =>
    fc.record({
      prefab: fc.record({
        source: fc.constantFrom(...sources),
        overrides: fc.dictionary(key, override, { ...few, maxKeys: 3 }),
        removed: fc.array(key, { maxLength: 1 }),
      }),
    });
  const entity = fc.tuple(
    fc.record({ ...fields, editor }, { requiredKeys: [] }),
    sources.length === 0 ? plain : fc.oneof(plain, placed(), placed()),
    fc.nat(),
    fc.option(key, { freq: 2 }),
  );
  return fc.array(entity, { minLength: 1, maxLength: 4 }).map((list) => {
    const idOf = (index: number): string => (index === 0 ? 'root' : `e${index}`);
    return list.map(([own, body, choice, inner], index) => {
      const above = choice % Math.max(1, index);
      const isTop = index === 0 || (!singleRoot && choice % 3 === 0);
      // A parent inside an instance, spelt so that it cannot be mistaken for an entity of this file.
      const inside = inner !== null && 'prefab' in list[above][1] ? `/${inner}` : '';
      return { id: idOf(index), parent: isTop ? undefined : idOf(above) + inside, ...own, ...body };
    });
  });
}

const PREFABS = ['p0.prefab', 'p1.prefab', 'p2.prefab'];

/** A new content for the prefab of this rank, which may place only those before it. */
function randomPrefab(rank: number): fc.Arbitrary<string> {
  return entities(PREFABS.slice(0, rank), true).map((list) => prefab(...list));
}

export const project: fc.Arbitrary<Record<string, string>> = fc.record({
  ...Object.fromEntries(PREFABS.map((path, rank) => [path, randomPrefab(rank)])),
  'level.scene': entities([...PREFABS, 'p2.prefab'], false).map((list) => scene(...list)),
});

export const prefabEdit = fc
  .nat(PREFABS.length - 1)
  .chain((rank) => fc.record({ path: fc.constant(PREFABS[rank]), text: randomPrefab(rank) }));
