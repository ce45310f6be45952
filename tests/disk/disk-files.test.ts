import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { FileWrite } from '../../core/project';
import { DiskFiles } from '../../electron/project/disk-files';
import { temporaryFolder, type FileTree } from '../support/folders';

const put = (path: string, text?: string): FileWrite => ({
  path,
  content: text === undefined ? undefined : [Buffer.from(text)],
});

/** Everything in a folder, temporary files included. */
function contents(folder: string): Record<string, string> {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const read = (path: string): string => (fs.statSync(path).isFile() ? fs.readFileSync(path, 'utf8') : '/');
  return Object.fromEntries(paths.map((path) => [path, read(join(folder, path))]));
}

function project(tree: FileTree): DiskFiles {
  return new DiskFiles(temporaryFolder(tree));
}

/** Lets a function of `fs` fail on its nth call. */
function failOnCall(name: 'writeSync' | 'renameSync', nth: number, code: string): void {
  const real = fs[name] as (...args: unknown[]) => never;
  let calls = 0;
  vi.spyOn(fs, name).mockImplementation((...args: unknown[]) => {
    if (++calls === nth) throw Object.assign(new Error(code), { code });
    return real(...args);
  });
}

afterEach(() => vi.restoreAllMocks());

describe('saving', () => {
  test('keeps the mode and writes through a link', () => {
    const files = project({ 'real.scene': 'old' });
    fs.chmodSync(join(files.root, 'real.scene'), 0o640);
    fs.symlinkSync('real.scene', join(files.root, 'link.scene'));
    files.write([put('link.scene', 'new')]);
    expect(contents(files.root)).toEqual({ 'real.scene': 'new', 'link.scene': 'new' });
    expect(fs.lstatSync(join(files.root, 'link.scene')).isSymbolicLink()).toBe(true);
    expect(fs.statSync(join(files.root, 'real.scene')).mode & 0o777).toBe(0o640);
  });

  test('D4: a full disk says so and leaves every file as it was', () => {
    const files = project({ a: 'a', b: 'b' });
    failOnCall('writeSync', 3, 'ENOSPC');
    expect(() => files.write([put('a', '1'), put('new/deep/c', '2'), put('b', '3')])).toThrow(
      'Cannot write b: the disk is full.',
    );
    expect(contents(files.root)).toEqual({ a: 'a', b: 'b' });
  });

  test('a rename that fails takes back the earlier ones', () => {
    const files = project({ a: 'a', b: 'b', gone: 'gone' });
    failOnCall('renameSync', 3, 'EBUSY');
    expect(() => files.write([put('a', '1'), put('gone'), put('new/c', '2'), put('b', '3')])).toThrow(
      /holding it/,
    );
    expect(contents(files.root)).toEqual({ a: 'a', b: 'b', gone: 'gone' });
  });

  test('a folder that a move leaves empty goes too', () => {
    const files = project({ 'art/old/a': 'a' });
    files.write([put('new/a', 'a'), put('art/old/a')]);
    expect(contents(files.root)).toEqual({ new: '/', 'new/a': 'a' });
  });

  test('a change of one byte is told from the same content', () => {
    const pieces = [Buffer.alloc(600_000, 'a'), Buffer.from('end')];
    const files = project({
      same: Buffer.concat(pieces),
      other: Buffer.concat(pieces).fill('b', 599_999, 600_000),
    });
    expect(['same', 'other', 'absent'].map((path) => files.holds(path, pieces))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('a file that another program writes during the save is not replaced', () => {
    const files = project({ a: 'seen' });
    vi.spyOn(fs, 'fsyncSync').mockImplementationOnce(() => fs.writeFileSync(join(files.root, 'a'), 'theirs'));
    expect(() => files.write([{ ...put('a', 'mine'), replaces: [Buffer.from('seen')] }])).toThrow(
      'during the save',
    );
    expect(contents(files.root)).toEqual({ a: 'theirs' });
  });

  test('content that fails before its end leaves the file as it was', () => {
    const files = project({ a: 'a' });
    function* content(): Generator<Uint8Array> {
      yield Buffer.from('half');
      throw new Error('too large');
    }
    expect(() => files.stream([{ path: 'a', content: content() }])).toThrow('too large');
    expect(contents(files.root)).toEqual({ a: 'a' });
  });

  test('a disk that will not replace an open file is still written', () => {
    const files = project({ a: 'a' });
    failOnCall('renameSync', 1, 'EBUSY');
    files.write([put('a', '1')]);
    expect(contents(files.root)).toEqual({ a: '1' });
  });

  test('a read-only file is not replaced', () => {
    const files = project({ a: 'a', b: 'b' });
    fs.chmodSync(join(files.root, 'b'), 0o444);
    expect(() => files.write([put('a', '1'), put('b', '2')])).toThrow('the file is read-only');
    expect(contents(files.root)).toEqual({ a: 'a', b: 'b' });
  });

  test('a vanished folder is not made again', () => {
    const files = project({});
    expect(() => files.write([{ ...put('levels/a', '1'), inPlace: true }])).toThrow('its folder is gone');
    fs.rmdirSync(files.root);
    expect(() => files.write([put('a', '1')])).toThrow("the project's folder is gone");
  });

  test('D7: unusual names are ordinary', () => {
    const files = new DiskFiles(
      join(temporaryFolder({ 'Niveau été~ #1/100% 地図/a': '' }), 'Niveau été~ #1'),
    );
    files.write([put('100% 地図/coin #2.png', 'image')]);
    expect(files.list().sort()).toEqual(['100% 地図/a', '100% 地図/coin #2.png']);
  });
});

describe('containment', () => {
  test('no path reads or writes outside the project', () => {
    const outer = temporaryFolder({ secret: 'secret', 'project/a': 'a', 'project-2/b': 'b' });
    const files = new DiskFiles(join(outer, 'project'));
    fs.symlinkSync('../secret', join(files.root, 'file-link'));
    fs.symlinkSync('..', join(files.root, 'folder-link'));
    const paths = ['../secret', '..\\secret', join(outer, 'secret'), 'file-link', 'folder-link/secret'];
    for (const path of [...paths, 'folder-link/new/file', '../project-2/b', 'a\0']) {
      expect(() => files.read(path), path).toThrow('outside the project');
      expect(() => files.write([put(path, 'changed')]), path).toThrow('outside the project');
    }
    fs.symlinkSync('../made', join(files.root, 'dangling'));
    files.write([put('dangling', 'inside')]);
    expect(files.list().sort()).toEqual(['a', 'dangling']);
    expect(fs.readdirSync(outer).sort()).toEqual(['project', 'project-2', 'secret']);
  });

  test("git's own files are not written", () => {
    const files = project({ '.git/config': 'config' });
    fs.symlinkSync('.git/config', join(files.root, 'script.ts'));
    expect(() => files.write([put('script.ts', 'changed')])).toThrow('belongs to git');
  });

  test('link loops and pipes do not hang', () => {
    const files = project({ 'art/a.png': '', 'node_modules/x': '', '.git/HEAD': '' });
    fs.symlinkSync('..', join(files.root, 'art/up'));
    fs.symlinkSync('art', join(files.root, 'images'));
    fs.symlinkSync('self', join(files.root, 'self'));
    execFileSync('mkfifo', [join(files.root, 'pipe.scene')]);
    expect(files.list().sort()).toEqual(['art/a.png', 'images/a.png']);
    expect(files.read('pipe.scene')).toBeUndefined();
    expect(() => files.read('self')).toThrow('form a loop');
  });
});
