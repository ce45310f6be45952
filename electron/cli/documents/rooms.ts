import { join, relative } from 'node:path';
import { toProblem } from '../../../core/base/problem';
import { documentKindOf, DocumentLocator } from '../../../core/document';
import { fileKindOf } from '../../../core/project';
import { readWorldMap } from '../../../core/rooms';
import type { Invocation } from '../command';
import { openProject, readNamedDocument, readOperand } from './read';

/** The paths, each world map followed by the scenes of its rooms. A missing room is reported, and the rest go on. */
export function withRooms(call: Invocation, paths: readonly string[]): string[] {
  const all = paths.flatMap((path) => [
    path,
    ...(documentKindOf(path) === 'worldmap' ? roomsOf(call, path) : []),
  ]);
  return [...new Set(all)];
}

function roomsOf(call: Invocation, path: string): string[] {
  try {
    const { root, file } = call.locate(path);
    const { index } = openProject(root);
    const bytes = readOperand(path);
    const locator = new DocumentLocator(bytes, file);
    return readWorldMap(readNamedDocument(bytes, file).document).rooms.flatMap(({ id, name, scene }) => {
      const found = index.resolve(scene, file)?.path;
      if (found !== undefined && fileKindOf(found) === 'scene') return relative('', join(root, found));
      const message = `The room "${name}" names the scene "${scene}", which is missing.`;
      call.report(locator.locate({ severity: 'error', code: 'missing-asset', message, file, entity: id }));
      return [];
    });
  } catch (error) {
    // The command meets the same fault when it reads the map, and reports it.
    if (toProblem(error).code === 'internal') throw error;
    return [];
  }
}
