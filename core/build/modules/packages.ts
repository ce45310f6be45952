/** Finds the file behind a bare name, as Node would, among the packages installed inside the project. */
import { exports as exportsOf, imports as importsOf, type Package } from 'resolve.exports';
import { folderOf, foldersUpFrom, isPackagePath, joinPath, normalisePath } from '../../project';

export interface PackageFiles {
  /** Undefined if there is no such file. */
  text(path: string): string | undefined;
  /** Where else links show a file. pnpm keeps a package's dependencies beside its real place. */
  otherNamesOf(path: string): readonly string[];
}

const NODE_MODULES = new Set(
  `assert async_hooks buffer child_process cluster constants crypto dgram dns events fs http http2 https module net os
  path perf_hooks process querystring readline stream string_decoder timers tls tty url util v8 vm worker_threads zlib`.split(
    /\s+/,
  ),
);

export function isBareName(specifier: string): boolean {
  return !/^(\.\.?$|\.{0,2}[/\\]|[a-z]:[/\\]|file:)/i.test(specifier);
}

export function isNodeModule(specifier: string): boolean {
  return specifier.startsWith('node:') || NODE_MODULES.has(specifier.split('/')[0]);
}

/** `@scope/name/sub` gives `@scope/name`, as does a path inside that package. */
export function packageNameOf(specifier: string): string {
  const parts = specifier.replace(/^(.*\/)?node_modules\//, '').split('/');
  return parts.slice(0, parts[0].startsWith('@') ? 2 : 1).join('/');
}

/** The folder and the manifest of a package, as `file` sees it. */
export function findPackage(
  name: string,
  file: string,
  files: PackageFiles,
): { root: string; manifest: Package } | undefined {
  const places = isPackagePath(file) ? [...files.otherNamesOf(file), file] : [file];
  for (const folder of places.flatMap((place) => foldersUpFrom(folderOf(place)))) {
    const root = joinPath(folder, `node_modules/${name}`);
    const manifest = manifestIn(root, files);
    if (manifest) return { root, manifest };
  }
  return undefined;
}

function manifestIn(folder: string, files: PackageFiles): Package | undefined {
  const text = files.text(`${folder}/package.json`);
  try {
    return text === undefined ? undefined : { name: 'unnamed', ...(JSON.parse(text) as object) };
  } catch {
    // Half written, as during an install.
    return undefined;
  }
}

/** Where a package's `exports` or `imports` lead. Neither Node's nor a browser's build is wanted. */
export function mapped(manifest: Package, subpath: string, ...first: string[]): string | undefined {
  for (const condition of ['import', 'require']) {
    try {
      const options = { unsafe: true, conditions: [...first, condition] };
      return (subpath.startsWith('#') ? importsOf : exportsOf)(manifest, subpath, options)?.[0];
    } catch {
      continue;
    }
  }
  return undefined;
}

/** Also for the relative imports inside a package. */
export function findInPackages(specifier: string, file: string, files: PackageFiles): string | undefined {
  if (specifier.startsWith('.')) return fileAt(folderOf(file), specifier, files);
  const name = packageNameOf(specifier.startsWith('#') ? file : specifier);
  const found = isBareName(specifier) ? findPackage(name, file, files) : undefined;
  if (!found) return undefined;
  const { root, manifest } = found;
  const subpath = specifier.startsWith('#') ? specifier : `.${specifier.slice(name.length)}`;
  const target = manifest.exports || subpath.startsWith('#') ? mapped(manifest, subpath) : subpath;
  return target === undefined ? undefined : fileAt(root, target, files);
}

function fileAt(folder: string, relative: string, files: PackageFiles): string | undefined {
  const base = normalisePath(joinPath(folder, relative));
  if (base === undefined || !isPackagePath(base)) return undefined;
  const among = (stem: string): string | undefined =>
    ['', '.js', '.json', '/index.js']
      .map((ending) => stem + ending)
      .find((path) => /\.([cm]?js|json)$/.test(path) && files.text(path) !== undefined);
  const manifest = manifestIn(base, files);
  const entries = [manifest?.main, manifest?.module].flatMap((entry) =>
    typeof entry === 'string' ? (normalisePath(`${base}/${entry}`) ?? []) : [],
  );
  return [...entries, base]
    .filter(isPackagePath)
    .reduce<string | undefined>((hit, stem) => hit ?? among(stem), undefined);
}
