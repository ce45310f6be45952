/** The declaration files of the packages that scripts import, for the code pane. */
import { folderOf, joinPath, normalisePath } from '../../project';
import { findPackage, isBareName, mapped, packageNameOf, type PackageFiles } from './packages';

export interface PackageTypes {
  /** By the name that is imported, its declaration file. Null for a package that has none. */
  readonly entries: Record<string, string | null>;
  readonly files: { readonly path: string; readonly text: string }[];
}

const MAX_FILES = 2000;
const NAMED = /(?:\bfrom|\bimport|\brequire|<reference\s+path=)\s*\(?\s*(['"])(.+?)\1/g;

/** `scripts` gives the text of each by its path. It may be half typed. */
export function packageTypes(scripts: ReadonlyMap<string, string>, files: PackageFiles): PackageTypes {
  const entries = new Map<string, string | null>();
  const texts = new Map(scripts);
  // A Map's iterator sees what is added.
  for (const [file, text] of texts) {
    for (const [, , specifier] of text.matchAll(NAMED)) {
      const isBare = isBareName(specifier);
      if (specifier === 'kiln' || (!isBare && scripts.has(file)) || texts.size > MAX_FILES) continue;
      const found = isBare
        ? typesOf(specifier, file, files)
        : declarationAt(folderOf(file), specifier, files);
      if (found) texts.set(found, files.text(found)!);
      if (isBare && (found || findPackage(packageNameOf(specifier), file, files)))
        entries.set(specifier, found ?? null);
    }
  }
  const declarations = [...texts].filter(([path]) => !scripts.has(path));
  return {
    entries: Object.fromEntries(entries),
    files: declarations.map(([path, text]) => ({ path, text })),
  };
}

function typesOf(specifier: string, file: string, files: PackageFiles): string | undefined {
  const name = packageNameOf(specifier);
  const subpath = `.${specifier.slice(name.length)}`;
  for (const holder of [name, `@types/${name.replace(/^@(.*)\//, '$1__')}`]) {
    const { root, manifest } = findPackage(holder, file, files) ?? {};
    if (root === undefined || !manifest) continue;
    const named: unknown[] = subpath === '.' ? [manifest.types, manifest.typings, manifest.main] : [];
    for (const entry of [mapped(manifest, subpath, 'types'), ...named, subpath]) {
      const found = typeof entry === 'string' && declarationAt(root, entry, files);
      if (found) return found;
    }
  }
  return undefined;
}

function declarationAt(folder: string, relative: string, files: PackageFiles): string | undefined {
  const base = normalisePath(joinPath(folder, relative));
  if (base === undefined) return undefined;
  return [base.replace(/\.([cm]?)js$/, '.d.$1ts'), `${base}.d.ts`, `${base}/index.d.ts`].find(
    (path) => /\.d\.[cm]?ts$/.test(path) && files.text(path) !== undefined,
  );
}
