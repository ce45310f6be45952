// npm run package [-- --dir | --installers]
import { parseArgs } from 'node:util';
import { buildApp } from './build/index';
import { packageApp } from './packaging/app';
import { writeArchive, writeDebianPackage } from './packaging/linux';
import { fromRoot } from './root';

const { values } = parseArgs({ options: { dir: { type: 'boolean' }, installers: { type: 'boolean' } } });
const output = fromRoot('dist');
const isLinux = process.platform === 'linux';

await buildApp();
// Installers need tools that electron-builder downloads. On Linux, tar and dpkg-deb do without them.
await packageApp(output, { installers: !values.dir && (values.installers || !isLinux) });
if (isLinux && !values.dir) {
  for (const file of [writeArchive(output), writeDebianPackage(output)]) if (file) console.log(file);
}
