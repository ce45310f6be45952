import { describe, expect, it } from 'vitest';
import { readDocument, type EntityDocument } from '../../core/document';
import { stringifyJson } from '../../core/json/stringify';
import { fixture, format, refusal, sceneText } from './support';

const old = (version: number, members: string): string => sceneText([`{"id": "a", ${members}}`], version);
const component = (type: string, payload: string): string => `"components": {"sindri.${type}": ${payload}}`;
const migrated = (version: number, members: string): EntityDocument =>
  readDocument(old(version, members)).document.entities[0];

describe('migrations', () => {
  it.each([1, 2, 3, 4, 5, 6, 7, 8, 9])(
    'take the legacy fixture of version %i to the golden one',
    (version) => {
      const text = fixture(`legacy/harbour.v${version}.scene`);
      expect(readDocument(text).version).toBe(version);
      expect(format(text)).toBe(fixture('golden/harbour.scene'));
    },
  );

  it('run when the version comes after the entities, and never on a prefab', () => {
    const entities = `"entities": [{"id": "a", ${component('sprite', '{"texture": "a.png"}')}}]`;
    expect(format(`{${entities}, "format_version": 1}`)).toContain('sindri.ui.image');
    expect(format(`{${entities}, "format_version": 1}`, 'a.PREFAB')).toContain('sindri.sprite');
  });

  it('give malformed 2D transform parts their defaults', () => {
    const { transform } = migrated(
      1,
      '"transform_2d": {"position": [1], "rotation_radians": "x", "scale": [2, 3]}',
    );
    expect(transform).toEqual({ position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [2, 3, 1] });
  });

  it('turn a depth of 0 into -0.0, creating or padding the position', () => {
    expect(format(old(2, component('sprite', '{"depth": 0}')))).toContain('"position": [0.0, 0.0, -0.0]');
    const padded = migrated(2, `"transform_3d": {"position": [7]}, ${component('sprite', '{"depth": 2}')}`);
    expect(padded.transform?.position).toEqual([7, 0, -2]);
  });

  it.each([
    [3, 'sprite', '{"texture": "t", "uv_rect": [0, 0, 1.00001, 1]}', '{"sindri.ui.image":{"texture":"t"}}'],
    [3, 'sprite', '{"texture": "t", "uv_rect": "all"}', '{"sindri.ui.image":{"texture":"t"}}'],
    [3, 'sprite', '{"texture": "t", "uv_rect": [0, 0, 0.5, 1]}', '{"sindri.ui.image":{"texture":"t#0"}}'],
    [
      3,
      'sprite_animation',
      '{"clips": {"c": {"frames": [1, -1, 2.0, "x"]}}}',
      '{"sindri.animation.sprite":{"clips":{"c":{"frames":["1",-1,2.0,"x"]}}}}',
    ],
    [3, 'tilemap', '{"space": "world", "tiles": [null]}', '{"sindri.tilemap":{"tiles":[null],"palette":[]}}'],
    [7, 'sprite', '{"space": "screen", "anchor": "top"}', '{"sindri.ui.image":{"anchor":"top"}}'],
    [
      8,
      'ui.text',
      '{"font_size": 720, "line_height": "tall"}',
      '{"sindri.ui.text":{"font_size":2.0,"line_height":"tall"}}',
    ],
    [8, 'text', '{"font_size": 720}', '{"sindri.text":{"font_size":720}}'],
    [9, 'environment', '{"directional": {}}', '{"sindri.environment":{}}'],
  ])('from %i, %s %s', (version, type, payload, expected) => {
    const { entities } = readDocument(old(version, component(type, payload))).document;
    expect(entities.map(({ components }) => stringifyJson(components))).toEqual([expected]);
  });

  it.each([
    ['at itself', [0, 0, 0], [0, 0, 0, 1]],
    ['backwards', [0, 0, 1], [0, 1, 0, 0]],
    ['straight down', [0, -1, 0], [0, Math.SQRT1_2, Math.SQRT1_2, 0]],
    ['straight up', [0, 1, 0], [Math.SQRT1_2, 0, 0, Math.SQRT1_2]],
  ])('aim a camera that looks %s', (_, target, rotation) => {
    const { transform } = migrated(
      5,
      component('camera', JSON.stringify({ projection: 'perspective', target })),
    );
    transform!.rotation.forEach((value, axis) => expect(value).toBeCloseTo(rotation[axis]));
  });

  it('number several suns past the ids that are taken', () => {
    const sky = (id: string): string =>
      `{"id": "${id}", ${component('environment', '{"directional": {"intensity": 1}}')}}`;
    const { entities } = readDocument(sceneText([sky('a'), sky('sun-2')], 9)).document;
    expect(entities.map(({ id }) => id)).toEqual(['a', 'sun-2', 'sun', 'sun-3']);
  });

  it.each([
    [1, '"transform_2d": {}, "transform_3d": {}', 'both transform_2d and transform_3d'],
    [3, component('sprite', '{"uv_rect": [0.1, 0, 0.3, 1]}'), 'uv_rect'],
    [3, component('sprite', '{"uv_rect": [0, 0, 1]}'), 'uv_rect'],
    [3, component('tilemap', '{"tiles": [4000000000]}'), 'too large'],
    [4, '"components": {"sindri.audio": {}, "sindri.audio.source": {}}', 'both sindri.audio and'],
    [5, component('camera', '{"projection": "perspective", "up": [0, 1]}'), 'up is not three numbers'],
    [7, component('tilemap', '{}'), 'space is not "world"'],
    [7, '"components": {"sindri.text": {}, "sindri.ui.text": {}}', 'both sindri.text and'],
    [7, '"components": {"sindri.sprite": {}, "sindri.ui.image": {}}', 'both sindri.sprite and'],
    [9, component('environment', '{"directional": 1}'), 'not an object'],
    [9, component('environment', '{"directional": {"intensity": "1"}}'), 'intensity is not a number'],
    [
      9,
      component('environment', '{"directional": {"intensity": 1, "direction": []}}'),
      'direction is not three',
    ],
  ])('refuse, from %i, %s', (version, members, cause) => {
    expect(refusal(old(version, members))).toMatch(new RegExp(`^2:\\d+ migration: Entity "a".*${cause}`));
  });
});
