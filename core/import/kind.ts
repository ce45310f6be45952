/** What a file of another editor becomes. It is also the extension of the result. */
export function importedKind(path: string): 'scene' | 'worldmap' {
  return /\.(world|ldtk)$/i.test(path) ? 'worldmap' : 'scene';
}

/** By its name alone, so the `.json` files of Tiled do not count. */
export function isImportable(path: string): boolean {
  return /\.(tm[xj]|world|ldtk)$/i.test(path);
}
