import fs from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import ts from 'typescript';
import { expect, test } from 'vitest';
import {
  BUILT_IN_COMPONENTS as registry,
  collider,
  colliderPieces,
  listReferences,
  payloadTypes,
  rewriteReferences,
  sprite,
  voxelWorld,
  withRequired,
} from '../../core/components';
import { documentKindOf, readDocument } from '../../core/document';
import { parseJson } from '../../core/json/parse';
import { stringifyJson } from '../../core/json/stringify';
import type { Json, JsonObject } from '../../core/json/value';
import { fromRoot } from '../../scripts/root';

const SAMPLES = fromRoot('../shared/format/samples');

function faultsUnder(folder: string): { checked: number; faults: string[] } {
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(documentKindOf);
  const entities = files.flatMap(
    (file) => readDocument(fs.readFileSync(join(folder, file)), { file }).document.entities,
  );
  return {
    checked: entities.length,
    faults: entities.flatMap(({ components }) => registry.validateAll(components)),
  };
}

test.each(registry.all.map((definition) => [definition.type, definition] as const))(
  'a new %s is valid and already spelt',
  (_, definition) => {
    const payload = definition.create();
    expect(definition.validate(payload)).toEqual([]);
    expect(definition.spell(payload)).toBe(payload);
  },
);

test('the examples are valid', () => {
  expect(faultsUnder(fromRoot('resources/examples')).faults).toEqual([]);
});

test.skipIf(!fs.existsSync(SAMPLES))(
  "the Sindri engine's samples are valid (skipped without ../shared)",
  () => {
    const { checked, faults } = faultsUnder(SAMPLES);
    expect(checked).toBeGreaterThan(20);
    expect(faults).toEqual([]);
  },
);

test('read fills in defaults, gives plain numbers, and one object for one payload', () => {
  const payload = parseJson('{"texture": "a.png", "tint": [1.0, 0.5, 0, 1.0], "layer": "top"}');
  expect(sprite.read(payload)).toMatchObject({
    tint: [1, 0.5, 0, 1],
    layer: 0,
    draw: 'simple',
    color_transform: { offset: [0, 0, 0, 0] },
  });
  expect(sprite.read(payload)).toBe(sprite.read(payload));
  expect(voxelWorld.read({})).toMatchObject({
    blocks: null,
    generator: { kind: 'layered_terrain', base_height: 3 },
  });
});

test('a collider reads alike in both forms, also when fields are missing', () => {
  const piece = { shape: { shape: 'circle', radius: 2 }, sensor: true };
  expect(colliderPieces(piece)).toEqual(colliderPieces({ pieces: [piece] }));
  expect(colliderPieces(piece)[0]).toMatchObject({ ...piece, friction: 0.5 });
  expect(collider.validate(piece)[0]).toEqual({ path: ['offset'], message: 'is missing' });
  const completed = withRequired(collider.schema, { pieces: [piece] });
  expect(collider.validate(completed)).toEqual([]);
  expect(colliderPieces(completed)).toEqual(colliderPieces(piece));
});

test('whatever a field holds, reading and checking never throw, and spelling keeps every value', () => {
  const property = fc.property(
    fc.constantFrom(...registry.all),
    fc.nat(),
    fc.jsonValue({ maxDepth: 3 }),
    (definition, pick, junk) => {
      const keys = Object.keys(definition.read(definition.create()) as object);
      const payload = parseJson(
        JSON.stringify({
          ...(definition.create() as JsonObject),
          [keys[pick % keys.length]]: junk,
          unknown: junk,
        }),
      );
      expect(definition.read(payload)).toBeTypeOf('object');
      definition.validate(payload);
      expect(JSON.stringify(definition.spell(payload))).toBe(JSON.stringify(payload));
    },
  );
  fc.assert(property, { seed: 7, numRuns: 1500 });
});

test('validation names the field and the cause', () => {
  const components = parseJson(
    '{"sindri.sprite#b": {"layer": 1.0}, "sindri.light": {"colour": 1}, "x.y": 3}',
  ) as JsonObject;
  expect(registry.validateAll(components)).toEqual([
    'sindri.sprite#b: texture is missing',
    'sindri.sprite#b: layer must be written 1, not 1.0',
    'sindri.light: colour is not a field of this component',
  ]);
});

test('a 64-bit seed stays exact', () => {
  const payload = parseJson('{"variant_seed": 18446744073709551615}');
  expect(voxelWorld.validate(payload)).toEqual([]);
  expect(stringifyJson(voxelWorld.spell(payload))).toBe('{"variant_seed":18446744073709551615}');
});

test('references are found at any depth and in list patches, and rewritten with the least copying', () => {
  const components: JsonObject = {
    'sindri.sprite': { texture: 'a.png#run', normal_map: 'procedural:white' },
    'sindri.voxel_world': { materials: { $items: { 1: { top: 'b.png' } } } },
    'sindri.camera.behavior': { follow: { target: 'hero' } },
    'game.thing': { icon: 'a.png' },
  };
  expect(listReferences(registry, components).map(({ kind, value }) => `${kind} ${value}`)).toEqual([
    'asset a.png#run',
    'asset b.png',
    'entity hero',
  ]);
  expect(listReferences(registry, components, { loose: true }).at(-1)).toMatchObject({
    kind: 'loose',
    path: ['icon'],
  });
  const rewritten = rewriteReferences(registry, components, ({ value }) =>
    value === 'b.png' ? 'c.png' : undefined,
  );
  expect(rewritten['sindri.voxel_world']).toEqual({ materials: { $items: { 1: { top: 'c.png' } } } });
  expect(rewritten['sindri.sprite']).toBe(components['sindri.sprite']);
  expect(rewriteReferences(registry, components, () => undefined)).toBe(components);
});

test('keys that are references can swap their names', () => {
  const maps = (a: string, b: string) => ({
    'kiln.tilemap': { animations: { [a]: [{ frame: 'x' }], [b]: [{ frame: 'y' }] } },
  });
  const swaps = { lava: 'water', water: 'lava' };
  expect(
    rewriteReferences(registry, maps('lava', 'water'), ({ value }) => swaps[value], { frames: true }),
  ).toEqual(maps('water', 'lava'));
});

test('the generated types accept every new payload and refuse wrong ones', () => {
  const fresh: Record<string, Json> = Object.fromEntries(
    registry.all.map(({ type }) => [type, registry.create(type)]),
  );
  const source = `${payloadTypes(registry.all)}
    const good: Components = ${JSON.stringify({ ...fresh, 'game.free': 1 })};
    const noTexture: Components = { 'sindri.sprite': {} };
    const noSize: Components = { 'sindri.camera': { projection: 'orthographic', near: 1, far: 2 } };`;
  const options = { strict: true, lib: ['lib.es5.d.ts'], types: [] };
  const host = ts.createCompilerHost(options);
  const readFile = host.readFile;
  host.readFile = (file) => (file === 'payloads.ts' ? source : readFile(file));
  const errors = ts.createProgram(['payloads.ts'], options, host).getSemanticDiagnostics();
  expect(
    errors.map(
      ({ start = 0 }) => source.slice(source.lastIndexOf('const ', start)).match(/const (\w+)/)?.[1],
    ),
  ).toEqual(['noTexture', 'noSize']);
}, 60_000);

test('a float is valid where the format does not call for an integer', () => {
  expect(
    voxelWorld.validate(parseJson('{"generator": {"kind": "natural_terrain", "relief": 40.0}}')),
  ).toEqual([]);
  expect(
    voxelWorld.validate(parseJson('{"generator": {"kind": "layered_terrain", "base_height": 3.0}}')),
  ).toHaveLength(1);
});
