import fs from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { kiln } from '../support/cli';
import { temporaryFolder } from '../support/folders';
import { fixture, sceneText } from './support';

const image = (width = 1): Buffer => PNG.sync.write(new PNG({ width, height: 1 }));
const sprite = (id: string, payload: string): string =>
  `{"id": "${id}", "components": {"sindri.sprite": ${payload}}}`;
const placing = (id: string, source: string, more = ''): string =>
  `{"id": "${id}", ${more}"prefab": {"source": "${source}"}}`;
const lines = (text: string): string[] => text.trimEnd().split('\n');

describe('kiln validate', () => {
  it('D7: passes a sound folder in silence, however its files are named', () => {
    const cwd = temporaryFolder({
      'Niveau été~ #1/A.SCENE': sceneText([
        sprite('a', '{"texture": "art\\\\coin #2.png"}'),
        sprite('b', '{"texture": "é.png"}'),
        placing('c', 'chest.prefab'),
      ]),
      'art/coin #2.png': image(),
      'e\u0301.png': image(),
      'chest.prefab': fixture('golden/chest.prefab'),
      'gem.prefab': fixture('golden/gem.prefab'),
      'notes.json': 'not a document',
    });
    expect(kiln(['validate', '.'], { cwd })).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  it('names each problem once, with its line, and goes on past a broken file', () => {
    const cwd = temporaryFolder({
      'a.scene': sceneText([
        sprite('a', '{"texture": "gone.png"}'),
        sprite('b', '{"texture": "gone.png"}'),
        sprite('c', '{"texture": "wide.png", "layer": "2"}'),
        placing('d', 'gone.prefab'),
        placing('e', 'broken.prefab'),
        placing('f', 'gem.prefab'),
        '{"id": "g", "parent": "f/nobody"}',
      ]),
      'broken.prefab': '{\n"format_version": 2}',
      'gem.prefab': fixture('golden/gem.prefab'),
      'wide.png': image(20_000),
      'wide.sheet': '{',
    });
    const { status, stderr } = kiln(['validate', '.'], { cwd });
    expect(status).toBe(1);
    const expected = [
      /^a\.scene:2:\d+: Entity "a" and 1 more: The image "gone.png" is missing/,
      /^a\.scene:4:\d+: .*layer must be a number/,
      /^a\.scene:5:\d+: .*"gone.prefab" is missing/,
      /^a\.scene:8:23: .*"f\/nobody"/,
      /^broken\.prefab:2:19: .*format version 2/,
      /^wide\.png:1:1: .*16,384 pixels/,
      /^wide\.sheet:1:2: /,
    ];
    expect(lines(stderr).sort()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  it('only warns of a path in the wrong letter case', () => {
    const cwd = temporaryFolder({
      'a.scene': sceneText([sprite('a', '{"texture": "Coin.png"}')]),
      'coin.png': image(),
    });
    const { status, stderr } = kiln(['validate', 'a.scene'], { cwd });
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^a\.scene:2:\d+: warning: .*letter case/)]);
  });

  it('refuses ten nested prefabs of ten instances each under a small memory cap', () => {
    const level = (depth: number): string =>
      sceneText(
        [
          '{"id": "r"}',
          ...Array.from({ length: depth < 10 ? 10 : 0 }, (_, n) =>
            placing(`i${n}`, `${depth + 1}.prefab`, '"parent": "r", '),
          ),
        ],
        1,
      );
    const prefabs = Object.fromEntries(
      Array.from({ length: 11 }, (_, depth) => [`${depth}.prefab`, level(depth)]),
    );
    const cwd = temporaryFolder({ ...prefabs, 'a.scene': sceneText([placing('a', '0.prefab')]) });
    const { status, stderr } = kiln(['validate', 'a.scene'], {
      cwd,
      env: { NODE_OPTIONS: '--max-old-space-size=128' },
    });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^a\.scene:2:\d+: .*1,000,000/)]);
  });

  it('tells a missing file from a wrong call', () => {
    const cwd = temporaryFolder();
    expect(kiln(['validate', 'no.scene'], { cwd })).toMatchObject({
      status: 1,
      stderr: 'no.scene:1:1: There is no such file.\n',
    });
    expect(kiln(['validate'], { cwd }).status).toBe(2);
  });
});

describe('kiln fmt', () => {
  it('checks without writing, then migrates, then has nothing to do', () => {
    const cwd = temporaryFolder({ 'a.scene': fixture('legacy/harbour.v3.scene') });
    const read = (): string => fs.readFileSync(join(cwd, 'a.scene'), 'utf8');
    expect(kiln(['fmt', '--check', 'a.scene'], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^a\.scene:2:21: Format version 3/),
    });
    expect(read()).toBe(fixture('legacy/harbour.v3.scene'));
    expect(kiln(['fmt', 'a.scene'], { cwd }).status).toBe(0);
    expect(read()).toBe(fixture('golden/harbour.scene'));
    expect(kiln(['fmt', '--check', 'a.scene'], { cwd })).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  it('never overwrites what is broken, newer or not a document, and formats the rest', () => {
    const untouched = {
      'a.scene': '{"format_version": 10,,}',
      'b.scene': '{"format_version": 11}',
      'c.sheet': '{"format_version": 1}',
      'd.json': '{"format_version": 1, "x": 1}',
    };
    const cwd = temporaryFolder({ ...untouched, 'e.scene': sceneText([placing('a', 'gone.prefab')]) });
    const { status, stdout, stderr } = kiln(['fmt', ...Object.keys(untouched), 'e.scene'], { cwd });
    expect([status, stdout, lines(stderr).length]).toEqual([1, 'e.scene\n', 5]);
    expect(stderr).toMatch(/e\.scene:8:\d+: warning: .*"gone.prefab" is missing/);
    for (const [name, text] of Object.entries(untouched))
      expect(fs.readFileSync(join(cwd, name), 'utf8')).toBe(text);
  });
});
