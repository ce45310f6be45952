import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Bridge } from '../core/protocol/wire';
import { sceneText } from '../tests/files/texts';
import { expect, temporaryFolder, test } from './support';

const MARKUP = '<img src=x onerror="document.title=1" id="planted">';

test("a stranger's project reaches nothing outside itself", async ({ launch }) => {
  const scene = sceneText({ a: MARKUP }, { id: 'outside', prefab: { source: 'link/secret.prefab' } });
  const secretPrefab = '{"format_version":1,"entities":[{"id":"root","name":"Secret"}]}';
  const image = fs.readFileSync('resources/icons/icon.png');
  const outer = temporaryFolder({
    'secret.prefab': secretPrefab,
    'secret.txt': 'secret',
    'game/level.scene': scene,
    'game/100% 地図/coin #2.png': image,
    'game/code.js': 'document.title = "ran"',
  });
  const project = join(outer, 'game');
  fs.symlinkSync('..', join(project, 'link'));
  const kiln = await launch({ project });
  const { page } = kiln;

  await test.step('names are text', async () => {
    await page.getByRole('treeitem', { name: MARKUP }).click();
    await expect(page.locator('#planted')).toHaveCount(0);
    await expect(page.getByRole('treeitem', { name: 'Secret', exact: true })).toHaveCount(0);
  });

  await test.step("the page's own protocol serves nothing beside the page", async () => {
    const served = (path: string): Promise<boolean> =>
      page.evaluate(
        (path) =>
          fetch(path).then(
            ({ ok }) => ok,
            () => false,
          ),
        path,
      );
    expect([await served('/index.html'), await served('/..%2Fmain%2Findex.js')]).toEqual([true, false]);
  });

  await test.step('D7: the asset protocol serves the project and only the project', async () => {
    const paths = [
      '100%25%20%E5%9C%B0%E5%9B%B3/coin%20%232.png?v=1',
      '../secret.txt',
      '..%2Fsecret.txt',
      '..%5Csecret.txt',
      'link/secret.txt',
      encodeURIComponent(join(outer, 'secret.txt')),
      '%',
    ];
    const sizes = await page.evaluate(
      (paths) =>
        Promise.all(
          paths.map(async (path) => (await (await fetch(`kiln-asset://project/${path}`)).blob()).size),
        ),
      paths,
    );
    expect(sizes).toEqual([image.length, 0, 0, 0, 0, 0, 0]);
  });

  await test.step('requests hold paths to the same rule', async () => {
    for (const path of ['../secret.prefab', 'link/secret.prefab', join(outer, 'secret.prefab')]) {
      const refused = { code: 'outside-project' };
      await expect(kiln.request('files.open', { path })).rejects.toMatchObject(refused);
      await expect(kiln.request('files.write', { path, text: '' })).rejects.toMatchObject(refused);
      await expect(kiln.request('files.add', { folder: path, name: 'a', base64: '' })).rejects.toMatchObject(
        refused,
      );
      await expect(kiln.request('files.createFolder', { path: `${path}-folder` })).rejects.toMatchObject(
        refused,
      );
      await expect(kiln.request('files.trash', { path })).rejects.toMatchObject(refused);
    }
    await expect(kiln.request('shell.openRecent', { path: outer })).rejects.toThrow('not a recent project');
    await expect(kiln.request('shell.openExample', { id: '..' })).rejects.toThrow('no example');
    expect(fs.readdirSync(outer).sort()).toEqual(['game', 'secret.prefab', 'secret.txt']);
    expect(fs.readFileSync(join(outer, 'secret.prefab'), 'utf8')).toBe(secretPrefab);
  });

  await test.step('malformed messages are refused and change nothing', async () => {
    const messages = [
      ['edit.rename', '{"document":1,"entities":["a"],"name":5}'],
      ['edit.rename', '{"document":1,"entities":["a","absent"],"name":"x"}'],
      ['edit.reparent', '{"document":1,"entities":["a"],"parent":"a"}'],
      ['edit.delete', '{"document":1,"entities":["a"]'],
      ['edit.delete', '['.repeat(100_000)],
      ['edit.delete', { document: 1, entities: ['a'] }],
      ['constructor', '{}'],
      [null, null],
    ];
    const answers = await page.evaluate((messages) => {
      const { kiln: bridge } = window as unknown as { kiln: Bridge };
      return Promise.all(messages.map(([name, args]) => bridge.request(name as string, args as string)));
    }, messages);
    for (const answer of answers) expect(JSON.parse(answer)).toMatchObject({ ok: false });
    expect((await kiln.request('history.list', { document: 1 })).rows).toHaveLength(1);
  });

  await test.step('the page has no Node, no network, no other scripts and no way out', async () => {
    let visits = 0;
    const server = createServer((_request, response) => response.end(String(++visits)));
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const abilities = await page.evaluate(async (url) => {
      const script = Object.assign(document.createElement('script'), { src: 'kiln-asset://project/code.js' });
      const ran = new Promise((resolve) => {
        script.onload = () => resolve(true);
        script.onerror = () => resolve(false);
      });
      document.head.append(script);
      const fetched = await fetch(url).then(Boolean, () => false);
      return [await ran, fetched, window.open(url) !== null, 'require' in window, 'process' in window];
    }, url);
    expect(abilities).toEqual([false, false, false, false, false]);
    const stopped = await kiln.inMain(({ BrowserWindow }, url) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
      return new Promise((resolve) =>
        webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
      );
    }, url);
    server.close();
    expect([stopped, visits]).toEqual([true, 0]);
  });
});
