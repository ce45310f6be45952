import fs from 'node:fs';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { collectGame } from '../../core/export';
import { MemoryFiles } from '../../core/project';
import { readSheet, sheetFrames, sheetPathsOf } from '../../core/sheet';
import { flattenAseprite } from '../../core/sheet/aseprite/flatten';
import { loadSheetOf } from '../../renderer/shell/assets/previews';
import { saveSheet } from '../../renderer/shell/assets/save-sheet';
import { fromRoot } from '../../scripts/root';
import { aseprite, cel, layer, linked, palette, tags, tileCel, tileset } from '../support/aseprite';
import { TestEditor } from '../support/editor';

const [RED, BLUE, GREY, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [128, 128, 128, 255],
  [0, 0, 0, 0],
];
const dot = (index, colour, more?) => cel(index, [1, 1], colour, more);
const pixels = (...args: Parameters<typeof aseprite>) => [...flattenAseprite(aseprite(...args)).data];
const HERO = aseprite(
  [1, 1],
  [
    [100, layer(), tags(['run', 0, 2, 2], ['die', 1, 2, 1, 1]), dot(0, RED)],
    [200, dot(0, BLUE)],
    [100, linked(0, 0)],
  ],
);
const scene = (texture) =>
  JSON.stringify({
    format_version: 10,
    entities: [{ id: 'a', components: { 'sindri.sprite': { texture } } }],
  });

describe('an Aseprite file', () => {
  it.each([
    ['a translucent layer', [layer({ opacity: 51 }), dot(1, BLUE)], [204, 0, 51, 255]],
    ['a multiplied layer', [layer({ blend: 1 }), dot(1, GREY)], [128, 0, 0, 255]],
    ['an added layer', [layer({ blend: 16 }), dot(1, BLUE)], [255, 0, 255, 255]],
    ['a layer of saturation', [layer({ blend: 13 }), dot(1, GREY)], [77, 77, 77, 255]],
    ['a hidden group', [layer({ flags: 0, type: 1 }), layer({ depth: 1 }), dot(2, BLUE)], RED],
    ['a reference layer', [layer({ flags: 65 }), dot(1, BLUE)], RED],
    ['a cel that is moved back', [layer(), dot(1, BLUE, { lift: -1 })], RED],
    ['a cel that overhangs', [layer(), cel(1, [2, 1], [...GREY, ...BLUE], { at: [-1, 0] })], BLUE],
  ])('shows %s over red', (_, chunks, colour) => {
    expect(pixels([1, 1], [[100, layer(), dot(0, RED), ...chunks]])).toEqual(colour);
  });

  it('may be indexed, grey, or made of tiles', () => {
    expect(pixels([2, 1], [[1, palette(RED, BLUE), layer(), cel(0, [2, 1], [0, 1])]], 8)).toEqual([
      ...CLEAR,
      ...BLUE,
    ]);
    expect(pixels([1, 1], [[1, layer(), dot(0, [128, 255])]], 16)).toEqual(GREY);
    const tiles = tileset([2, 1], 2, [CLEAR, CLEAR, RED, BLUE].flat());
    expect(pixels([4, 1], [[1, tiles, layer({ type: 2 }), tileCel(0, [2, 1], [1, 1 + 2 ** 31])]])).toEqual(
      [RED, BLUE, BLUE, RED].flat(),
    );
  });

  it('is placed with its tags as clips', async () => {
    const editor = TestEditor.with({ 'level.scene': scene('hero.aseprite#2'), 'hero.aseprite': HERO });
    const id = await editor.send('edit.addSprite', { path: 'hero.aseprite', frame: '0', pixels: [1, 1] });
    expect(editor.entity(id).components['sindri.animation.sprite']).toEqual({
      playing: 'run',
      clips: {
        run: { frames: [...'011211'], seconds_per_frame: 0.1, looping: true },
        die: { frames: [...'211'], seconds_per_frame: 0.1, looping: false },
      },
    });
    expect(editor.problems).toBe('');
  });

  it('can be given its first sheet', async () => {
    const editor = TestEditor.with({ 'level.scene': scene('hero.aseprite#2'), 'hero.aseprite': HERO });
    await editor.openWindow();
    expect(await saveSheet('hero.aseprite', await loadSheetOf('hero.aseprite'))).toBe(true);
    const saved = readSheet(editor.session.files.read(sheetPathsOf('hero.aseprite')[0]));
    expect([...sheetFrames(saved).keys()]).toEqual(['0', '1', '2']);
  });

  it('is exported as a PNG with a sheet', () => {
    const { files, problems } = collectGame(
      new MemoryFiles({ 'a.scene': scene('hero.aseprite#1'), 'hero.aseprite': HERO }),
      'a.scene',
    );
    expect([problems, [...files.keys()]]).toEqual([
      [],
      ['a.scene', 'hero.aseprite.png', 'hero.aseprite.sheet'],
    ]);
    expect(Buffer.from(files.get('a.scene')!).toString()).toBe(scene('hero.aseprite.png#1'));
    expect([...PNG.sync.read(Buffer.from(files.get('hero.aseprite.png')!)).data]).toEqual(
      [RED, BLUE, RED].flat(),
    );
    expect([...sheetFrames(readSheet(files.get('hero.aseprite.sheet')!)).keys()]).toEqual(['0', '1', '2']);
  });

  it('fails an export by name if it is damaged, and no damage is anything but a message', () => {
    const project = new MemoryFiles({
      'a.scene': scene('hero.aseprite'),
      'hero.aseprite': HERO.subarray(0, -9),
    });
    expect(collectGame(project, 'a.scene').problems).toMatchObject([
      { file: 'hero.aseprite', message: 'The Aseprite file is damaged: it is cut short.' },
    ]);
    const causes = new Set<string>();
    for (let at = 4; at < HERO.length; at++) {
      try {
        flattenAseprite(Buffer.from(HERO).fill(255, at, at + 1));
      } catch (error) {
        causes.add(error.code ?? String(error));
      }
    }
    expect([...causes].sort()).toEqual(['bad-image', 'limit']);
  });

  const SAMPLE = fromRoot('../shared/samples/ldtk/atlas/NuclearBlaze_by_deepnight.aseprite');
  it.skipIf(!fs.existsSync(SAMPLE))('is read as Aseprite saves it (skipped without ../shared)', () => {
    const { width, height, data } = flattenAseprite(fs.readFileSync(SAMPLE));
    const at = (x, y) => [...data.subarray((y * width + x) * 4).subarray(0, 4)];
    // The inside of the first wall is dark blue, and the lower half is empty.
    const [red, , blue, alpha] = at(24, 24);
    expect([width, height, red < 16, blue > 64, alpha, at(24, 400)]).toEqual([
      576,
      544,
      true,
      true,
      255,
      CLEAR,
    ]);
  });
});
