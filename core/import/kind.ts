/** What a file of another editor becomes. It is also the extension of the result. */
export function importedKind(path: string): 'scene' | 'worldmap' {
  return /\.(world|ldtk)$/i.test(path) ? 'worldmap' : 'scene';
}
