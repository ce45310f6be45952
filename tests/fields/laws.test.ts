// Whatever happens to the base, an edited cell keeps its place and its sprite, and every other cell shows the base.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDocument } from '../../core/document';
import { collectGame } from '../../core/export';
import { decodeText } from '../../core/json/text';
import { expandDocument, loadWorld, PrefabLibrary } from '../../core/prefab';
import { patchMembers } from '../../core/prefab/merge-patch';
import { builder, Project } from '../build/project';
import { at, instance, prefab, scene } from '../prefab/files';
import { TestEditor } from '../support/editor';
import { cellsOf, layered, paint, seen, strokes, tilemap, type Cells, type Stroke } from './maps';

const RUNS = Number(process.env.KILN_RUNS ?? 15);
const step = <T extends string>(...kinds: T[]) => fc.record({ kind: fc.constantFrom(...kinds) });

const bases = fc.record({
  columns: fc.integer({ min: 1, max: 7 }),
  rows: fc.integer({ min: 1, max: 6 }),
  palette: fc.shuffledSubarray(['grass', 'dirt', 'lava', 'sand'], { minLength: 1 }),
});
type Base = typeof bases extends fc.Arbitrary<infer T> ? T : never;

function built({ columns, rows, palette }: Base, placed: boolean) {
  const tiles = Array.from({ length: columns * rows }, (_, index) =>
    index % 5 === 4 ? null : index % palette.length,
  );
  const components = {
    'sindri.tilemap': { texture: 'procedural:checkerboard', columns, rows, palette, tiles },
  };
  const cells: Cells = new Map(
    tiles.map((tile, index) => [
      `${index % columns},${Math.floor(index / columns)}`,
      tile === null ? '' : palette[tile],
    ]),
  );
  const script = builder(
    placed
      ? `place('room.prefab', 'map');`
      : `spawn('lamp', { position: [2, -1], parent: spawn('map', { components: ${JSON.stringify(components)} }) });`,
  );
  return {
    cells,
    script,
    room: prefab({ id: 'room', components }, { id: 'lamp', parent: 'room', ...at(2, -1) }),
  };
}

test.each([
  ['spawned', false],
  ['placed', true],
])(
  'a %s map under rebuilds, growth, decisions, undo and reopening',
  async (_, placed) => {
    const steps = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.record({ kind: fc.constantFrom('paint', 'paint', 'paint and undo'), stroke: strokes }),
      },
      { weight: 2, arbitrary: fc.record({ kind: fc.constant('rebuild'), base: bases }) },
      { weight: 3, arbitrary: step('keep', 'keep', 'discard', 'reopen') },
    );
    const property = fc.asyncProperty(
      bases,
      fc.boolean(),
      fc.array(steps, { minLength: 4, maxLength: 10 }),
      async (first, auto, list) => {
        let base = built(first, placed);
        let project = await Project.baked(base.script, { 'room.prefab': base.room });
        if (auto) await project.send('builders.keepEdits', { target: 't', on: true });
        const [pinned, listed, pending]: Cells[] = [new Map(), new Map(), new Map()];
        // A cell that is put back to what the build says may or may not count as edited.
        const unsure = new Set<string>();
        const sure = (cells: Record<string, string>) =>
          Object.entries(cells)
            .filter(([key]) => !unsure.has(key))
            .sort();
        const run = () => {
          for (const [key, sprite] of pending) listed.set(key, sprite);
          pending.clear();
          const shown = layered(base.cells, pinned);
          if ([...listed].every(([key, sprite]) => unsure.has(key) || (shown[key] ?? '') === sprite))
            for (const key of listed.keys()) unsure.add(key);
        };
        for (const next of [...list, { kind: 'keep' as const }]) {
          if ('stroke' in next) {
            const [shown, steps] = [layered(base.cells, pinned, pending), project.steps];
            await paint(project, project.ids().map, next.stroke);
            const { sprite } = next.stroke;
            if (next.kind === 'paint and undo') await project.send('history.goTo', { position: steps });
            else
              for (const key of cellsOf(next.stroke).filter((key) => (shown[key] ?? '') !== sprite)) {
                (auto || pinned.has(key) ? pinned : pending).set(key, sprite);
                if (pending.has(key) && sprite === (base.cells.get(key) ?? '')) unsure.add(key);
              }
          } else if ('base' in next) {
            base = built(next.base, placed);
            if (placed) await project.write('room.prefab', base.room);
            await project.type(base.script);
            await project.rebuild();
            run();
          } else if (next.kind === 'reopen') {
            await project.send('files.saveAll');
            project = await project.reopen();
          } else {
            await project.decide(next.kind);
            if (next.kind === 'keep')
              for (const [key, sprite] of [...listed, ...pending]) pinned.set(key, sprite);
            for (const cells of [listed, pending]) cells.clear();
          }
          expect(sure(seen(project, project.ids().map))).toEqual(sure(layered(base.cells, pinned, pending)));
          expect(
            project.poseOf(placed ? `${project.ids().map}/lamp` : project.ids()['map/lamp']).position,
          ).toEqual([2, -1, 0]);
          expect(
            [...project.notes(), ...project.pins()].filter(({ field }) => !field.endsWith('/cells')),
          ).toEqual([]);
        }
        // A cell that was put back leaves its override or its palette entry behind, until a run.
        if (unsure.size > 0) await project.rebuild();
        const text = project.text();
        await project.rebuild();
        expect(project.text()).toBe(text);
      },
    );
    await fc.assert(property, { seed: 11, numRuns: RUNS });
  },
  120_000,
);

test.each([
  ['at the root of an instance that stands where its prefab says', 'r', {}],
  ['at the root of an instance with a place of its own', 'r', at(0, 0)],
  ['inside an instance', 'r/room', at(0, 0)],
])(
  'L1: a map %s, while both it and its prefab are painted and grow',
  async (_, id, place) => {
    const steps = fc.oneof(
      {
        weight: 6,
        arbitrary: fc.record({
          kind: fc.constantFrom('instance', 'instance', 'prefab', 'prefab', 'undone'),
          stroke: strokes,
        }),
      },
      { weight: 1, arbitrary: step('revert', 'apply') },
    );
    const property = fc.asyncProperty(fc.array(steps, { minLength: 3, maxLength: 9 }), async (list) => {
      const room = { id: 'room', components: { 'sindri.tilemap': tilemap('gggg dddd') } };
      const lamp = { id: 'lamp', parent: 'room', ...at(2, -1) };
      const editor = TestEditor.with({
        'room.prefab':
          id === 'r' ? prefab(room, lamp) : prefab({ id: 'top' }, { ...room, parent: 'top' }, lamp),
        'level.scene': scene(instance('r', 'room.prefab', {}, place)),
      });
      const level = editor.document;
      const base: Cells = new Map(Object.entries(seen(editor, id)));
      const edits: Cells = new Map();
      const record = (into: Cells, shown: Record<string, string>, stroke: Stroke) => {
        for (const key of cellsOf(stroke))
          if ((shown[key] ?? '') !== stroke.sprite) into.set(key, stroke.sprite);
      };
      for (const next of list) {
        if (next.kind === 'prefab') {
          const tab = editor.open('room.prefab');
          await paint(editor, 'room', next.stroke);
          await editor.save(tab);
          editor.open(level.path);
          record(base, layered(base), next.stroke);
        } else if ('stroke' in next) {
          const { steps } = editor;
          await paint(editor, id, next.stroke);
          if (next.kind === 'undone') await editor.send('history.goTo', { position: steps });
          else record(edits, layered(base, edits), next.stroke);
        } else if (edits.size > 0) {
          if (next.kind === 'revert') await editor.send('prefabs.revert', { scopes: [{ instance: 'r' }] });
          else await editor.send('prefabs.apply', { instance: 'r' });
          if (next.kind === 'apply') for (const [key, sprite] of edits) base.set(key, sprite);
          edits.clear();
        }
        expect(seen(editor, id)).toEqual(layered(base, edits));
        expect(editor.poseOf('r/lamp').position).toEqual([2, -1, 0]);
        const { overrides } = await editor.send('prefabs.describe', { instance: 'r' });
        const cells = `${edits.size} ${edits.size === 1 ? 'cell' : 'cells'}`;
        expect(
          overrides.filter((row) => !row.placement && row.field.kind !== 'transform').map((row) => row.value),
        ).toEqual(edits.size > 0 ? [cells] : []);
      }

      await editor.save(level);
      const { files } = collectGame(editor.files, level.path);
      const read = (path: string) => readDocument(files.get(path)!, { file: path }).document;
      const library = new PrefabLibrary(read);
      expect(decodeText(files.get(level.path)!)).not.toContain('kiln.items');
      const world = loadWorld(expandDocument(read(level.path), library), library);
      expect(seen({ world }, id)).toEqual(layered(base, edits));
      // The engine knows only its patches, and they give the same map.
      const patch = read(level.path).entities[0].prefab!.overrides.room?.components ?? {};
      expect(patchMembers(library.get('room.prefab').tree.entities.get('room')!.components, patch)).toEqual(
        world.get(world.require(id)).components,
      );

      await editor.send('prefabs.unpack', { instances: ['r'] });
      expect(seen(editor, id)).toEqual(layered(base, edits));
    });
    await fc.assert(property, { seed: 11, numRuns: RUNS });
  },
  120_000,
);
