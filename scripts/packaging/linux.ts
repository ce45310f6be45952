import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { fromRoot } from '../root';

const UNPACKED = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
const NAME = `kiln-${manifest.version}-linux-${process.arch}`;

/** Not `.prefab`, which is Unity's too. */
const FILE_TYPES = [
  { extension: 'scene', name: 'Kiln scene' },
  { extension: 'worldmap', name: 'Kiln world map' },
].map((type) => ({ ...type, mime: `application/x-kiln-${type.extension}` }));

const MIME_INFO = `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
${FILE_TYPES.map(
  ({ extension, name, mime }) => `  <mime-type type="${mime}">
    <comment>${name}</comment>
    <sub-class-of type="application/json"/>
    <icon name="kiln"/>
    <glob pattern="*.${extension}"/>
  </mime-type>`,
).join('\n')}
</mime-info>
`;

/** Through the command, which picks software WebGL on a machine without a GPU. */
const DESKTOP_ENTRY = `[Desktop Entry]
Type=Application
Name=Kiln
Comment=${manifest.description}
Exec=/opt/kiln/kiln open %f
Icon=kiln
Categories=Development;
MimeType=${FILE_TYPES.map(({ mime }) => `${mime};`).join('')}
StartupWMClass=Kiln
`;

const control = (architecture: string): string => `Package: kiln
Version: ${manifest.version}
Architecture: ${architecture}
Maintainer: ${manifest.author}
Section: devel
Priority: optional
Depends: libgtk-3-0, libnss3, libasound2, libgbm1
Recommends: libxnvctrl0
Description: ${manifest.description}
`;

export function writeArchive(output: string): string {
  const file = join(output, `${NAME}.tar.gz`);
  execFileSync('tar', ['-czf', file, '-C', output, `--transform=s/^${UNPACKED}/kiln/`, UNPACKED]);
  return file;
}

/** Undefined on a system without dpkg. */
export function writeDebianPackage(output: string): string | undefined {
  const dpkg = spawnSync('dpkg', ['--print-architecture'], { encoding: 'utf8' });
  if (dpkg.error) return undefined;
  const root = join(output, 'deb');
  const at = (path: string): string => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  fs.rmSync(root, { recursive: true, force: true });
  fs.cpSync(join(output, UNPACKED), at('opt/kiln'), { recursive: true });
  // Where user namespaces are off, Chromium's sandbox needs its helper to be setuid.
  fs.chmodSync(at('opt/kiln/chrome-sandbox'), 0o4755);
  fs.symlinkSync('/opt/kiln/kiln', at('usr/bin/kiln'));
  fs.copyFileSync(fromRoot('resources/icons/icon.png'), at('usr/share/icons/hicolor/512x512/apps/kiln.png'));
  fs.writeFileSync(at('usr/share/applications/kiln.desktop'), DESKTOP_ENTRY);
  fs.writeFileSync(at('usr/share/mime/packages/kiln.xml'), MIME_INFO);
  fs.writeFileSync(at('DEBIAN/control'), control(dpkg.stdout.trim()));
  const file = join(output, `${NAME}.deb`);
  execFileSync('dpkg-deb', ['--root-owner-group', '-Zgzip', '--build', root, file]);
  fs.rmSync(root, { recursive: true });
  return file;
}
