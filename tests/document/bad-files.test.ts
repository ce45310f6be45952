import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { KilnError } from '../../core/base/problem';
import { LIMITS } from '../../core/base/limits';
import { DocumentLocator, readDocument, writeDocument } from '../../core/document';
import { readJsonFile } from '../../core/json/parse';
import { fixture, format, refusal, sceneText } from './support';

const clean = fixture('golden/hierarchy.scene');
const one = (members: string): string => sceneText([`{"id": "a", ${members}}`]);

describe('files as people save them', () => {
  const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le');
  it.each<[string, string | Uint8Array]>([
    ['a byte order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['tabs', clean.replace(/\n +/g, '\n\t')],
    ['one line', clean.replace(/\n */g, '')],
    ['UTF-16', utf16(`\ufeff${clean}`)],
    ['big-endian UTF-16', utf16(`\ufeff${clean}`).swap16()],
    [
      'escaped text',
      clean.replace(/[^ -~\n]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    ],
  ])('%s gives the same document', (_, source) => {
    expect(format(source)).toBe(clean);
    expect(readDocument(source).warnings).toEqual([]);
  });

  it('any order of keys and entities gives the same document', () => {
    const reversed = JSON.stringify(JSON.parse(clean), (key, value: unknown) => {
      if (Array.isArray(value)) return key === 'entities' ? value.toReversed() : value;
      return value && typeof value === 'object' ? Object.fromEntries(Object.entries(value).reverse()) : value;
    });
    expect(format(reversed)).toBe(clean);
  });

  it("reads backslashes in a prefab's path as slashes", () => {
    expect(format(one('"prefab": {"source": "a\\\\b.prefab"}'))).toContain('"a/b.prefab"');
  });

  it.each([
    ['comment', '"name": /* old */ "n" // why\n', '"name": "n"', 21],
    ['trailing-comma', '"editor": {"list": [1,],},', '"editor": {"list": [1]}', 34],
    ['unknown-key', '"transform": {}', '"transform": {}', 26],
    ['duplicate-key', '"editor": {"k": 1, "k": 2}', '"editor": {"k": 2}', 32],
    [
      'quoted-number',
      '"transform_3d": {"scale": [1, "2.5", 1]}',
      '"transform_3d": {"scale": [1, 2.5, 1]}',
      43,
    ],
  ])('%s gives the right result with a warning', (code, untidy, tidy, column) => {
    expect(format(one(untidy))).toBe(format(one(tidy)));
    const { warnings } = readDocument(one(untidy), { file: 'a.scene' });
    expect(warnings).toMatchObject([{ severity: 'warning', code, file: 'a.scene', line: 2, column }]);
  });
});

describe('a broken document gets its line, column and cause', () => {
  it.each<[string | Uint8Array, RegExp]>([
    ['', /^1:1 syntax: The file is empty/],
    ['[]', /^1:1 wrong-type: A scene must be a JSON object/],
    ['{}', /^1:1 bad-version: .*missing/],
    ['{"format_version": 0}', /^1:20 bad-version/],
    ['{"format_version": 10.0}', /bad-version: .*10\.0/],
    ['{"format_version": "10"}', /bad-version: .*the string "10"/],
    ['{"format_version": 11, "entities": [7]}', /^1:20 newer-version: .*version 11, newer than the 10/],
    ['{"entities": [7], "format_version": 11}', /newer-version/],
    ['{"format_version": 10, "entities": null}', /^1:36 wrong-type: entities must be a list/],
    ['{"format_version": 10, "metadata": null}', /metadata must be an object/],
    ['{"format_version": 10} {}', /^1:24 syntax: Expected the end of the file/],
    ['{"format_version": 10, "entities": [], "entities": []}', /^1:40 duplicate-key/],
    [one('"name": "n"').slice(0, -3), /^2:25 syntax: .*cut short/],
    [one('"name": "n" "parent": "b"'), /^2:25 syntax: Expected "," or "}"/],
    [one("'name': 1"), /^2:13 syntax: .*double quotes/],
    [one('"name": "é🔥", "editor": NaN'), /^2:38 syntax: .*finite/],
    [one('"name": "art\\coin.png"'), /^2:25 syntax: This backslash/],
    [one('"name": "\\ud800"'), /^2:21 syntax: .*lone surrogate/],
    [one('"editor": {"n": 1e400}'), /^2:29 syntax: .*too large/],
    [one('"editor": {"n": 01}'), /leading zero/],
    [Buffer.from(clean, 'utf16le'), /^1:2 syntax: .*UTF-16 with no byte order mark/],
    [Buffer.from(clean, 'utf16le').swap16(), /^1:1 syntax: .*UTF-16 with no byte order mark/],
    [Buffer.from('\ufeff{\n}', 'utf16le').subarray(0, -1), /^2:1 encoding: .*cut short/],
    [Buffer.from(one('"name": "été"'), 'latin1'), /^2:22 encoding: .*UTF-8/],
    [one('"id": "b"'), /^2:13 duplicate-key: Duplicate key "id"/],
    [one('"prefab": {"source": "p", "overrides": {"k": {}, "k": {}}}'), /^2:62 duplicate-key/],
    [one('"components": null'), /^2:27 wrong-type: Entity "a": components must be an object, but it is null/],
    [one('"disabled": null'), /disabled must be true or false/],
    [
      one('"transform_3d": {"position": [1, 2]}'),
      /^2:42 .*position must be a list of 3 numbers, but it is a list of 2/,
    ],
    [one('"transform_3d": {"position": [1, "1,5", 2]}'), /^2:46 .*position\[1\] must be a number/],
    [one('"transform_3d": {"position": [1e39, 0, 0]}'), /^2:43 not-finite/],
    [one('"prefab": {}'), /prefab.source must be a string, but it is missing/],
    [one('"prefab": {"source": "p"}, "components": {"c": 1}'), /^2:54 instance-components/],
    [one('"parent": "b"'), /^2:23 missing-parent: .*"b"/],
    [one('"parent": "a"'), /cycle: .*a → a/],
    [sceneText(['{"id": 1}']), /^2:8 wrong-type: Entity number 1: id must be a string/],
    [sceneText(['{"id": " \u3000"}']), /^2:8 blank-id/],
    [sceneText(['{"id": "a"}', '{"id": "a"}']), /^3:8 duplicate-id/],
    [sceneText(['{"id": "a"}', '{"id": "b", "parent": "a/x"}']), /^3:23 missing-parent/],
    [
      sceneText(['{"id": "a", "parent": "b", "prefab": {"source": "p"}}', '{"id": "b", "parent": "a/x/y"}']),
      /cycle: .*a → b → a/,
    ],
    [sceneText(['{"id": "a"}', '<<<<<<< HEAD']), /^3:1 conflict-markers: .*git merge conflict/],
  ])('case %#', (source, expected) => expect(refusal(source)).toMatch(expected));

  it('holds a prefab to one root and to version 1', () => {
    expect(refusal(sceneText([], 1), 'a.prefab')).toMatch(/prefab-root/);
    expect(refusal(sceneText(['{"id": "a"}', '{"id": "b"}'], 1), 'a.prefab')).toMatch(/^3:8 prefab-root/);
    expect(refusal(sceneText(['{"id": "a"}'], 2), 'a.prefab')).toMatch(
      /newer-version: This prefab has format version 2/,
    );
  });

  it('finds an entity or a field afterwards', () => {
    const text = fixture('golden/overrides.scene');
    const locator = new DocumentLocator(text, 'a.scene');
    const lineAt = (id: string, ...path: string[]): string =>
      text.split('\n')[locator.placeOfEntity(id, path).line! - 1].trim();
    expect(lineAt('note')).toBe('"id": "note",');
    expect(lineAt('note', 'parent')).toBe('"parent": "chest-2/lid"');
    expect(lineAt('chest-1/lid', 'components', 'game.lock', 'absent')).toBe('"game.lock": null');
    expect(lineAt('chest-2/lid')).toBe('"prefab": {');
    expect(locator.placeOfEntity('nobody')).toEqual({ file: 'a.scene', entity: 'nobody' });
  });
});

describe('limits', () => {
  const chain = (length: number): string =>
    sceneText(
      Array.from({ length }, (_, n) =>
        n === length - 1 ? `{"id":"${n}"}` : `{"id":"${n}","parent":"${n + 1}"}`,
      ),
    );
  const nested = (depth: number): string => one(`"editor": {"k": ${'['.repeat(depth)}${']'.repeat(depth)}}`);

  it('reads and writes up to the limits, and refuses past them', () => {
    expect(readDocument(format(chain(LIMITS.hierarchyDepth))).document.entities).toHaveLength(
      LIMITS.hierarchyDepth,
    );
    expect(refusal(chain(LIMITS.hierarchyDepth + 1))).toMatch(
      /^2:\d+ limit: .*100,000 levels in the hierarchy/,
    );
    expect(refusal(format(nested(LIMITS.jsonDepth - 4)))).toBe('accepted');
    expect(refusal(nested(LIMITS.jsonDepth - 3))).toMatch(/limit: .*128 levels of nested JSON/);
    expect(refusal('['.repeat(1_000_000))).toMatch(/^1:129 limit/);
    expect(refusal(new Uint8Array(LIMITS.fileBytes + 1))).toMatch(/limit: .*500,000,000 bytes/);
    expect(refusal(sceneText([`${'{"id":"a"},'.repeat(LIMITS.entities)}{}`]))).toMatch(
      /limit: .*1,000,000 entities/,
    );
  });

  it('takes 100,000 children of one parent, all of one name', () => {
    const children = Array.from({ length: 100_000 }, (_, n) => `{"id":"${n}","name":"n","parent":"a"}`);
    expect(readDocument(format(sceneText(['{"id":"a"}', ...children]))).document.entities).toHaveLength(
      100_001,
    );
  });

  it('refuses a parent of a million slashes', () => {
    expect(refusal(one(`"parent": "${'/'.repeat(1_000_000)}"`))).toMatch(/^2:23 missing-parent/);
  });

  it('never writes what it could not read again', () => {
    const { document } = readDocument(nested(LIMITS.jsonDepth - 4));
    const entities = document.entities.map((entity) => ({ ...entity, editor: { deeper: entity.editor } }));
    expect(() => writeDocument({ ...document, entities })).toThrow(/nested JSON/);
  });
});

describe('fuzzing', () => {
  const seeds = [
    'golden/overrides.scene',
    'golden/numbers.scene',
    'golden/hierarchy.scene',
    'legacy/harbour.v1.scene',
  ].map(fixture);
  const pieces = [
    ...'{}[]",:\\/*-.e0 \n\0é',
    'null',
    '1e999',
    '{}',
    '[]',
    '"x"',
    '\\u',
    '//',
    '-1',
    '"__proto__":',
  ];
  const mutated = fc
    .tuple(
      fc.constantFrom(...seeds),
      fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(6), fc.constantFrom('', ...pieces)), {
        minLength: 1,
        maxLength: 3,
      }),
      fc.boolean(),
    )
    .map(([seed, edits, wholeValues]) => {
      let text = seed;
      for (const [random, cut, piece] of edits) {
        const at = random % text.length;
        const rest = text.slice(at);
        text =
          text.slice(0, at) +
          (wholeValues
            ? rest.replace(/(?<=: )("[^"]*"|[\d.]+|\[[^[\]\n]*\])/, piece)
            : piece + rest.slice(cut));
      }
      return Buffer.from(text);
    });
  const attempt = <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof KilnError && error.place.line)) throw error;
      return undefined;
    }
  };

  it('a damaged document is refused with a line, or reaches a fixed point', () => {
    const law = fc.property(mutated, (bytes) => {
      const text = attempt(() => format(bytes));
      if (text !== undefined) expect(format(text)).toBe(text);
    });
    fc.assert(law, { seed: 7, numRuns: 2000 });
  });

  it('the parser agrees with JSON.parse, or says why not', () => {
    const law = fc.property(mutated, (bytes) => {
      const result = attempt(() => readJsonFile(bytes));
      let expected: string;
      try {
        expected = JSON.stringify(JSON.parse(bytes.toString()));
      } catch {
        return void expect(result?.warnings).not.toEqual([]);
      }
      if (result) expect(JSON.stringify(result.value)).toBe(expected);
      else expect(() => readJsonFile(bytes)).toThrow(/too large|surrogate/);
    });
    fc.assert(law, { seed: 8, numRuns: 2000 });
  });

  it('random bytes are refused with a line', () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 40 }), (bytes) => /^\d+:\d+ /.test(refusal(bytes))),
      { seed: 9, numRuns: 2000 },
    );
  });
});
