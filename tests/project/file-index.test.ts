import { expect, it } from 'vitest';
import { FileIndex } from '../../core/project';

it("looks from the document's folder, then upwards, and never outside the project", () => {
  const index = new FileIndex(['a.png', 'levels/a.png', 'art/b.png']);
  expect(index.resolve('a.png', 'levels/cave/one.scene')).toEqual({ path: 'levels/a.png' });
  expect(index.resolve('art/b.png', 'levels/cave/one.scene')).toEqual({ path: 'art/b.png' });
  for (const outside of ['../a.png', '/a.png', 'C:\\a.png'])
    expect(index.resolve(outside, 'one.scene')).toBeUndefined();
});

it('D7: tries a whole texture name before splitting a frame off', () => {
  const index = new FileIndex(['coin #2.png']);
  expect(index.resolveTexture('coin #2.png', 'a.scene')).toEqual({ path: 'coin #2.png' });
  expect(index.resolveTexture('coin #2.png#spin', 'a.scene')).toEqual({ path: 'coin #2.png', frame: 'spin' });
});

it('takes backslashes and decomposed accents, and flags the wrong letter case', () => {
  const onDisk = 'art/été.png'.normalize('NFD');
  const index = new FileIndex([onDisk]);
  expect(index.resolve('art\\été.png', 'a.scene')).toEqual({ path: onDisk });
  expect(index.resolve('Art/été.png', 'a.scene')).toEqual({ path: onDisk, wrongCase: true });
});

it("writes references from the project's folder, or from the scene's in a Sindri project", () => {
  const files = ['assets/art/a.png', 'assets/one.scene'];
  expect(new FileIndex(files).referenceTo(files[0], files[1])).toBe('assets/art/a.png');
  expect(new FileIndex([...files, 'sindri.toml']).referenceTo(files[0], files[1])).toBe('art/a.png');
  expect(new FileIndex([...files, 'sindri.toml']).referenceTo(files[0], 'assets/art/b.prefab')).toBe(
    'art/a.png',
  );
});
