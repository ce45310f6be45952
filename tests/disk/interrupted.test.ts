import fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { createSession } from '../../core/session';
import { DiskFiles } from '../../electron/project/disk-files';
import { documentText } from '../files/texts';
import { temporaryFolder, writeTree } from '../support/folders';

const placing = (id: string) => documentText('scene', [{ id, prefab: { source: 'old/coin.prefab' } }]);
const FILES = {
  'a.scene': placing('a'),
  'b.scene': placing('b'),
  'old/coin.prefab': documentText('prefab', [{ id: 'coin' }]),
  'old/inner.scene': placing('inner'),
};
const CHANGES = [
  'mkdirSync',
  'writeSync',
  'writeFileSync',
  'linkSync',
  'symlinkSync',
  'renameSync',
  'rmSync',
  'rmdirSync',
];

// On its first use, Node's rmSync keeps the functions of `fs` as they then are, so that must not be under a spy.
beforeAll(() => fs.rmSync(temporaryFolder(), { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function project(): string {
  const root = temporaryFolder(FILES);
  fs.symlinkSync('old/coin.prefab', join(root, 'link.prefab'));
  return root;
}

/** Every file and link, hidden ones too. */
function picture(root: string): Record<string, string> {
  const entries = fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).flatMap((path) => {
    const [real, stats] = [join(root, path), fs.lstatSync(join(root, path))];
    if (stats.isDirectory()) return [];
    return [[path, stats.isFile() ? fs.readFileSync(real, 'utf8') : `-> ${fs.readlinkSync(real)}`]];
  });
  return Object.fromEntries(entries);
}

/** From its nth change to the disk on, nothing that `work` does arrives, as after a kill. False if it finished first. */
async function killedAt(nth: number, work: () => unknown): Promise<boolean> {
  let calls = 0;
  vi.spyOn(fs, 'fsyncSync').mockImplementation(() => undefined);
  for (const name of CHANGES) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      if (++calls >= nth) throw new Error('killed');
      return real(...args);
    });
  }
  await (async () => work())().catch((error) => expect(error.message).toContain('killed'));
  vi.restoreAllMocks();
  return calls >= nth;
}

async function move(root: string): Promise<void> {
  const session = createSession(new DiskFiles(root));
  await session.request('assets.move', { from: 'old', to: 'new/deep' }).finally(() => session.dispose());
}

const BEFORE = { ...FILES, 'link.prefab': '-> old/coin.prefab' };
const AFTER = Object.fromEntries(
  Object.entries(BEFORE).map((entry) => entry.map((text) => text.replace('old/', 'new/deep/'))),
);

async function* everyKill(): AsyncGenerator<string> {
  for (let nth = 1; ; nth++) {
    const root = project();
    if (!(await killedAt(nth, () => move(root)))) return expect(picture(root)).toEqual(AFTER);
    yield root;
  }
}

test('a move that is killed at any step is whole or undone at the next opening, even if that is killed too', async () => {
  const outcomes = new Set<boolean>();
  for await (const root of everyKill()) {
    // The folder may be renamed in between, and a Kiln that knows only a part of it may look in.
    const moved = join(temporaryFolder(), 'elsewhere');
    fs.renameSync(root, moved);
    for (const part of ['old', 'new', '..']) new DiskFiles(join(moved, part)).list();
    for (let nth = 1; await killedAt(nth, () => new DiskFiles(moved)); nth++);
    expect([BEFORE, AFTER]).toContainEqual(picture(moved));
    outcomes.add(fs.existsSync(join(moved, 'old')));
  }
  expect(outcomes.size).toBe(2);
});

test.each(['a.scene', 'b.scene'])(
  'an edit of %s after the kill is kept, and the rest agrees with it',
  async (file) => {
    for await (const root of everyKill()) {
      const edited = `${fs.readFileSync(join(root, file), 'utf8')}// edited\n`;
      fs.writeFileSync(join(root, file), edited);
      new DiskFiles(root).list();
      expect(picture(root)).toEqual({ ...(edited.includes('old/') ? BEFORE : AFTER), [file]: edited });
    }
  },
);

test('no file is lost even if the journal is', async () => {
  for await (const root of everyKill()) {
    for (const name of fs.readdirSync(root))
      if (name.startsWith('.')) fs.rmSync(join(root, name), { recursive: true });
    const texts = Object.values(picture(root)).map((text) => text.replace('new/deep/', 'old/'));
    expect(texts.sort()).toEqual(Object.values(BEFORE).sort());
  }
});

test('a killed write that adds, replaces and deletes is whole or undone, and leaves no litter', async () => {
  const content = [Buffer.from('new')];
  const writes = [
    { path: 'gone', content: undefined },
    { path: 'a', content },
    { path: 'dir/b', content },
  ];
  for (let nth = 1, killed = true; killed; nth++) {
    const root = temporaryFolder({ a: 'a', gone: 'gone' });
    killed = await killedAt(nth, () => new DiskFiles(root).write(writes));
    writeTree(root, { '.kiln-99999999-0123456789ab.tmp': '' });
    new DiskFiles(root).list();
    expect([
      { a: 'a', gone: 'gone' },
      { a: 'new', 'dir/b': 'new' },
    ]).toContainEqual(picture(root));
  }
});

test('a journal that names a file outside the project is reported, and not followed', () => {
  const journal = { folders: [], files: [], moves: [{ before: 'taken', after: '../other' }] };
  const outer = temporaryFolder({
    other: 'other',
    'game/.kiln-99999999-0123456789ab.tmp/journal.json': JSON.stringify(journal),
  });
  expect(new DiskFiles(join(outer, 'game')).interrupted[0].message).toContain('outside the project');
  expect(picture(outer).other).toBe('other');
});
