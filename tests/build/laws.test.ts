import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringifyJson } from '../../core/json/stringify';
import { getPath } from '../../core/json/value';
import { builder, Project, scene, SCENE, target } from './project';

interface Item {
  readonly name: string;
  readonly kind: 'plain' | 'sprite' | 'prefab' | 'nested';
  readonly x: number;
  readonly children: readonly Item[];
}

const INNER = {
  'inner.ts': builder(`for (let i = 0; i < params.count; i++) spawn('part', { position: [0, i] });`),
};
const SETTINGS = { seed: 20, numRuns: Number(process.env.KILN_RUNS ?? 20) };

function items(depth: number, distinct: boolean): fc.Arbitrary<Item[]> {
  const item = fc.record({
    name: fc.constantFrom('a', 'b', 'a/b', '__proto__'),
    kind: fc.constantFrom('plain' as const, 'sprite' as const, 'prefab' as const, 'nested' as const),
    x: fc.integer({ min: 0, max: 2 }),
    children: depth === 0 ? fc.constant<Item[]>([]) : items(depth - 1, distinct),
  });
  return distinct
    ? fc.uniqueArray(item, { maxLength: 3, selector: ({ name }) => name })
    : fc.array(item, { maxLength: 3 });
}

function codeOf(list: readonly Item[], depth = 0): string {
  const lines = list.map(({ name, kind, x, children }) => {
    const components = {
      sprite: { 'sindri.sprite': { texture: 'procedural:checkerboard', layer: x } },
      nested: { 'kiln.builder': { source: 'inner.ts', params: { count: x }, limits: { seconds: 60 } } },
      plain: {},
      prefab: { 'sindri.sprite': { layer: x } },
    }[kind];
    const options = `{ parent: ${depth === 0 ? 'target' : `e${depth - 1}`}, position: [${x}, 0.1], components: ${JSON.stringify(components)} }`;
    const call =
      kind === 'prefab' ? `place('coin.prefab', '${name}', ${options})` : `spawn('${name}', ${options})`;
    return `{ const e${depth} = ${call};\n${codeOf(children, depth + 1)} }`;
  });
  return lines.join('\n');
}

const scriptOf = (list: readonly Item[]): string => builder(codeOf(list));

const steps = fc.array(
  fc.oneof(
    fc.record({ type: fc.constant('code' as const), list: items(1, false) }),
    fc.record({
      type: fc.constantFrom(
        'move' as const,
        'tint' as const,
        'delete' as const,
        'keep' as const,
        'discard' as const,
        'reopen' as const,
      ),
      pick: fc.nat(),
    }),
  ),
  { maxLength: 10, size: 'max' },
);

async function perform(
  project: Project,
  step: typeof steps extends fc.Arbitrary<(infer S)[]> ? S : never,
): Promise<Project> {
  if (step.type === 'reopen') return project.reopen();
  if (step.type === 'code') return project.type(scriptOf(step.list)).then(() => project);
  const entities = project.world.entities().sort((a, b) => (a.id! < b.id! ? -1 : 1));
  const others = entities.filter(({ id }) => id !== 't');
  const entity = others[step.pick % others.length];
  if (step.type === 'keep' || step.type === 'discard') {
    for (const { id, components } of entities)
      if ('kiln.builder' in components) await project.decide(step.type, id);
  } else if (entity && step.type === 'move') await project.move(entity.id!, step.pick % 7, 0.3);
  else if (entity && step.type === 'delete') await project.remove(entity.id!);
  else if (entity && 'sindri.sprite' in entity.components)
    await project.setField(entity.id!, 'sindri.sprite', ['tint'], [0.5, 0, 0, 1]);
  await project.settled();
  return project;
}

/** What a target keeps, with that of its nested targets where a fresh bake will look for it. */
function keptState(project: Project, id: string): unknown {
  const { pins, suppressed, nested } = JSON.parse(stringifyJson(project.entity(id).editor.build ?? {}));
  const inner = Object.entries(project.ids(id)).filter(([, built]) =>
    getPath(project.entity(built).editor, ['build']),
  );
  return {
    pins,
    suppressed,
    nested: {
      ...nested,
      ...Object.fromEntries(inner.map(([key, built]) => [key, keptState(project, built)])),
    },
  };
}

function withoutState(bytes: string): unknown {
  return JSON.parse(bytes, (key, value) => (key === 'build' ? undefined : value));
}

describe('for any builder', () => {
  it('reconciling twice changes nothing, whatever was done in between builds', async () => {
    const law = fc.asyncProperty(items(2, false), steps, async (first, rest) => {
      let project = await Project.baked(scriptOf(first), INNER);
      for (const step of rest) project = await perform(project, step);
      await project.rebuild();
      const [bytes, count] = [project.text(), project.steps];
      await project.rebuild();
      expect([project.text(), project.steps]).toEqual([bytes, count]);
      project = await project.reopen();
      await project.rebuild();
      expect([project.text(), project.steps]).toEqual([bytes, 0]);
    });
    await fc.assert(law, SETTINGS);
  });

  it('a permuted builder keeps its ids', async () => {
    const permuted = (list: readonly Item[], turn: number): Item[] =>
      list
        .map((_, i) => list.toReversed()[(i + turn) % list.length])
        .map((item) => ({ ...item, children: permuted(item.children, turn + 1) }));
    const law = fc.asyncProperty(items(2, true), fc.nat(5), async (list, turn) => {
      const project = await (await Project.baked(scriptOf(list), INNER)).reopen();
      const [bytes, handles] = [project.text(), project.world.entities().map(({ handle }) => handle)];
      await project.type(scriptOf(permuted(list, turn)));
      expect([project.status().state, project.text()]).toEqual(['current', bytes]);
      expect(handles.every((handle) => project.world.has(handle))).toBe(true);
    });
    await fc.assert(law, SETTINGS);
  });

  it('an incremental rebuild equals a fresh bake with the same pins', async () => {
    const law = fc.asyncProperty(items(2, false), steps, async (first, rest) => {
      let project = await Project.baked(scriptOf(first), INNER);
      for (const step of rest) project = await perform(project, step);
      await project.rebuild();
      const pinned = scene(target('t', {}, { editor: { build: 'STATE' } }));
      const text = pinned.replace('"STATE"', JSON.stringify(keptState(project, 't')));
      const fresh = await Project.baked(project.script()!, { ...INNER, [SCENE]: text });
      expect(withoutState(fresh.text())).toEqual(withoutState(project.text()));
    });
    await fc.assert(law, SETTINGS);
  });

  it('undo restores the same bytes at every step, and so does redo', async () => {
    const law = fc.asyncProperty(items(2, false), steps, async (first, rest) => {
      const project = await Project.baked(scriptOf(first), INNER);
      const states = new Map([[project.steps, project.text()]]);
      for (const step of rest.filter(({ type }) => type !== 'reopen')) {
        await perform(project, step);
        states.set(project.steps, project.text());
      }
      const reachable = [...states].filter(([position]) => position <= project.steps);
      for (const [position, bytes] of [...reachable.toReversed(), ...reachable]) {
        project.document.goTo(position);
        await project.settled();
        expect(project.text()).toBe(bytes);
      }
    });
    await fc.assert(law, SETTINGS);
  });
});
