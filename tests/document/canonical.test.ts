import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Flow } from '../../core/base/flow';
import { toProblem } from '../../core/base/problem';
import {
  DocumentWriter,
  emptyDocument,
  readDocument,
  validateDocument,
  writeDocument,
  type EntityDocument,
  type SceneDocument,
} from '../../core/document';
import { concatBytes, decodeText } from '../../core/json/text';
import { jsonEqual } from '../../core/json/value';
import { IDENTITY } from '../../core/math';
import { fromRoot } from '../../scripts/root';
import { anyKey, anyObject, fixture, format, sceneText } from './support';

const scene = (entities: readonly EntityDocument[]): SceneDocument => ({
  ...emptyDocument('scene'),
  entities,
});

describe('the canonical text', () => {
  it.each(fs.readdirSync(fromRoot('fixtures/golden')))('reproduces %s byte for byte', (name) => {
    expect(format(fixture(`golden/${name}`), name)).toBe(fixture(`golden/${name}`));
  });

  it('keeps a list on one line up to 95 bytes, not counting a comma', () => {
    const lines = format(fixture('golden/line-width.scene').replace(/\n */g, '')).split('\n');
    const width = (key: string): number => Buffer.byteLength(lines.find((line) => line.includes(key))!);
    expect(['a95', 'b96', 'c95', 'd96'].map(width)).toEqual([96, 18, 96, 18]);
  });

  it('fills gaps, drops what is absent and sorts what is a set', () => {
    const untidy = sceneText([
      '{"id": "b", "name": null, "parent": null, "transform_3d": null, "prefab": null, "components": {}, "editor": {}, "disabled": false}',
      '{"prefab": {"removed": ["z", "a", "z"], "overrides": {"x": {"components": {}}}, "source": "p.prefab"}, "id": "a", "transform_3d": {"z_locked": false}}',
    ]);
    expect(JSON.parse(format(untidy))).toEqual({
      format_version: 10,
      metadata: {},
      entities: [
        { id: 'a', transform_3d: IDENTITY, prefab: { source: 'p.prefab', removed: ['a', 'z'] } },
        { id: 'b' },
      ],
    });
    expect(format('{"format_version": 10}')).toBe(fixture('golden/empty.scene'));
  });

  it('has a valid empty document of each kind', () => {
    expect([
      ...validateDocument(emptyDocument('scene')),
      ...validateDocument(emptyDocument('prefab')),
    ]).toEqual([]);
  });

  it('is a fixed point that loses nothing, in any order of entities', () => {
    const number = fc.float({ noNaN: true, noDefaultInfinity: true });
    const vec3 = fc.tuple(number, number, number);
    const entity = fc.record({
      id: anyKey.map((key) => `e${key}`),
      name: fc.option(anyKey, { nil: undefined }),
      transform: fc.option(
        fc.record({ position: vec3, rotation: fc.tuple(number, number, number, number), scale: vec3 }),
        { nil: undefined },
      ),
      components: anyObject,
      disabled: fc.boolean(),
      editor: anyObject,
    });
    const law = fc.property(
      fc.uniqueArray(entity, { selector: ({ id }) => id, maxLength: 6 }),
      (entities) => {
        const text = writeDocument(scene(entities));
        expect(format(text)).toBe(text);
        expect(writeDocument(scene(entities.toReversed()))).toBe(text);
        for (const { components, editor, id, name, transform, disabled } of readDocument(text).document
          .entities) {
          const original = entities.find((other) => other.id === id)!;
          expect(jsonEqual([components, editor], [original.components, original.editor])).toBe(true);
          expect([name, transform, disabled]).toEqual([original.name, original.transform, original.disabled]);
        }
      },
    );
    fc.assert(law, { seed: 5, numRuns: 200 });
  });
});

it('reads canonical text, damaged or not, as it reads any other layout', () => {
  const transform_3d = { position: [1.5, -0, 3], rotation: [0, 0, 1, 0] };
  const entities = [
    { name: 'A', transform_3d, components: { x: { y: 1 } } },
    { parent: 'e0', transform_3d, disabled: true },
    { parent: 'e1', transform_3d: { z_locked: true } },
  ];
  const text = format(
    sceneText(entities.map((entity, index) => JSON.stringify({ id: `e${index}`, ...entity }))),
  );
  const outcome = (source: string): unknown => {
    try {
      const { document, warnings } = readDocument(source);
      return [document, warnings];
    } catch (error) {
      return toProblem(error);
    }
  };
  const tokens = [...text.matchAll(/"\w*"|[\d.]+|true|[[\]{},]/g)];
  for (const { index, 0: token } of tokens) {
    for (const other of [
      token,
      '',
      'null',
      '1e99',
      '"2"',
      '"id"',
      '"name"',
      '"transform_3d"',
      '"components"',
      ',',
    ]) {
      const source = text.slice(0, index) + other + text.slice(index + token.length);
      // A tab for a space leaves every place where it was.
      expect(outcome(source)).toEqual(outcome(source.replaceAll('\n ', '\n\t')));
    }
  }
});

it('writes a value the same however often it has met it', () => {
  const law = fc.property(anyObject, anyObject, (a, b) => {
    const entities = Array.from({ length: 120 }, (_, n): EntityDocument => ({
      id: `e${n + 100}`,
      components: { a, b: n % 3 ? a : b },
      disabled: false,
      editor: b,
    }));
    const body = (some: readonly EntityDocument[]): string =>
      writeDocument(scene(some)).split('"entities": [')[1].slice(0, -7);
    expect(body(entities)).toBe(entities.map((entity) => body([entity])).join());
  });
  fc.assert(law, { seed: 5, numRuns: 15 });
});

describe('a DocumentWriter', () => {
  const padding = { 'game.note': 'x'.repeat(2000) };
  const entity = (id: string, name?: string): EntityDocument => ({
    id,
    name,
    components: padding,
    disabled: false,
    editor: padding,
  });
  const many = Array.from({ length: 300 }, (_, index) => entity(`e${index}`));

  /** `formatted` counts the pieces that did not come from `earlier`. */
  function poured(flow: Flow, earlier?: { flow: Flow; bytes: Uint8Array }) {
    const pieces: Uint8Array[] = [];
    let formatted = 0;
    const take = (piece: Uint8Array): void => {
      if (piece.buffer !== earlier?.bytes.buffer) formatted++;
      pieces.push(piece.slice());
    };
    const read = (offset: number, size: number) => earlier?.bytes.subarray(offset, offset + size);
    flow.pour(take, earlier && { flow: earlier.flow, read });
    return { flow, bytes: concatBytes(pieces), formatted };
  }

  it('formats only the page that an edit touches', () => {
    const writer = new DocumentWriter();
    const before = poured(writer.text(scene(many)));
    const edited = many.map((old) => ({ ...old, name: old.id === 'e250' ? 'n' : undefined }));
    expect(before.formatted).toBeGreaterThan(8);
    // The first and last pieces hold the document's own lines.
    expect(poured(writer.text(scene(edited)), before).formatted).toBe(3);
  });

  it('writes what a fresh one would, after any edits', () => {
    const edit = fc.tuple(fc.constantFrom('rename', 'add', 'delete', 'cut', 'shuffle'), fc.nat(400));
    const law = fc.property(fc.array(edit, { maxLength: 8 }), (edits) => {
      const writer = new DocumentWriter();
      let entities = many;
      let last = poured(writer.text(scene(many)));
      for (const [step, [kind, at]] of edits.entries()) {
        if (kind === 'rename')
          entities = entities.map((old, index) => (index === at ? entity(old.id, `n${step}`) : old));
        if (kind === 'add') entities = entities.toSpliced(at, 0, entity(`${'aez'[at % 3]}${at}-${step}`));
        if (kind === 'delete') entities = entities.toSpliced(at, 1);
        if (kind === 'cut') entities = entities.slice(0, at);
        if (kind === 'shuffle') entities = entities.toReversed();
        expect(
          decodeText(concatBytes(writer.write(scene(entities)))) === writeDocument(scene(entities)),
        ).toBe(true);
        last = poured(writer.text(scene(entities)), last);
        expect(decodeText(last.bytes) === writeDocument(scene(entities))).toBe(true);
      }
    });
    fc.assert(law, { seed: 6, numRuns: 30 });
  });

  it('lends the same bytes as it gives, in one buffer and as often as it is asked', () => {
    const text = new DocumentWriter().text(scene(many));
    const [copies, buffers] = [[] as Uint8Array[], new Set<ArrayBufferLike>()];
    text.pour((piece) => {
      copies.push(piece.slice());
      buffers.add(piece.buffer);
    });
    expect([copies.length > 8, buffers.size]).toEqual([true, 1]);
    for (const pieces of [copies, text, text])
      expect(decodeText(concatBytes(pieces)) === writeDocument(scene(many))).toBe(true);
  });
});
