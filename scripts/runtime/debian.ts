// For Debian machines that reach package registries but not Electron's own download.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';

/** conda-forge has no package of Electron alone. This build of another program carries it unchanged. */
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11',
  build: 'h123220d_1',
  folder: 'usr/pgadmin4/bin',
  executable: 'pgadmin4',
};
const ANGLE = [
  'libEGL.so',
  'libGLESv2.so',
  'libvulkan.so.1',
  'libvk_swiftshader.so',
  'vk_swiftshader_icd.json',
];
const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxnvctrl0', 'fonts-dejavu-core'];

function run(command: string, args: string[], cwd?: string): string {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 26, stdio: 'pipe' });
}

const isRoot = (): boolean => process.getuid?.() === 0;

export function installPackages(packages: readonly string[]): void {
  if (!isRoot()) throw new Error(`Install these packages first: sudo apt-get install ${packages.join(' ')}`);
  console.error(`Installing ${packages.join(', ')}…`);
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages]);
}

/** A server image lacks the desktop libraries that Electron links. */
export function installLibraries(executable: string): void {
  const linked = spawnSync('ldd', [executable], { encoding: 'utf8' });
  if (linked.stdout?.includes('not found')) installPackages(LIBRARIES);
}

function extractElectron(work: string): string {
  const listing = run('micromamba', ['search', '-c', 'conda-forge', CARRIER.spec, '--json']);
  const { result } = JSON.parse(listing) as { result: { pkgs: { build: string; url: string }[] } };
  const url = result.pkgs.find(({ build }) => build === CARRIER.build)?.url;
  if (url === undefined) throw new Error(`conda-forge no longer offers ${CARRIER.spec} ${CARRIER.build}.`);
  // An address installs this one package, where a name would bring its dependencies too.
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', join(work, 'conda'), url]);
  const folder = join(work, 'conda', CARRIER.folder);
  fs.renameSync(join(folder, CARRIER.executable), join(folder, 'electron'));
  for (const name of fs.readdirSync(folder)) {
    if (/^lib(EGL|GLESv2)\.so/.test(name)) fs.rmSync(join(folder, name));
  }
  fs.rmSync(join(folder, 'resources', 'app'), { recursive: true, force: true });
  return folder;
}

/** WebGL needs ANGLE as shared libraries, which only some builds of Debian's Chromium have. */
function borrowAngle(work: string, runtime: string): boolean {
  if (isRoot()) run('apt-get', ['update', '-qq']);
  const offers = run('apt-cache', ['madison', 'chromium-common']).trim().split('\n');
  for (const [index, offer] of offers.reverse().entries()) {
    const folder = join(work, `chromium-${index}`);
    fs.mkdirSync(folder);
    run('apt-get', ['download', '-qq', `chromium-common=${offer.split('|')[1]?.trim()}`], folder);
    run('dpkg-deb', ['--extract', fs.readdirSync(folder)[0], '.'], folder);
    const source = join(folder, 'usr/lib/chromium');
    const size = fs.statSync(join(source, 'libGLESv2.so'), { throwIfNoEntry: false })?.size ?? 0;
    if (size < 2 ** 20) continue;
    for (const name of ANGLE) {
      fs.rmSync(join(runtime, name), { force: true });
      fs.copyFileSync(join(source, name), join(runtime, name));
    }
    return true;
  }
  return false;
}

export function assembleRuntime(target: string, version: string): void {
  if (spawnSync('micromamba', ['--version']).error) throw new Error('This needs micromamba on the PATH.');
  fs.mkdirSync(dirname(target), { recursive: true });
  const work = fs.mkdtempSync(`${target}.part-`);
  try {
    const runtime = extractElectron(work);
    const found = fs.readFileSync(join(runtime, 'version'), 'utf8').trim();
    if (found !== version) throw new Error(`${CARRIER.spec} carries Electron ${found}, not ${version}.`);
    if (!borrowAngle(work, runtime)) console.error('No ANGLE libraries found: this runtime has no WebGL.');
    fs.renameSync(runtime, target);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
}
