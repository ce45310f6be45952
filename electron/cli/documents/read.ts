import fs from 'node:fs';
import { checkLimit } from '../../../core/base/limits';
import { KilnError, noSuchFile } from '../../../core/base/problem';
import { Project } from '../../../core/content';
import { documentKindOf, readDocument, type ReadResult } from '../../../core/document';
import { problemError } from '../../../core/prefab/library';
import { fileKindOf } from '../../../core/project';
import { DiskFiles } from '../../project/disk-files';
import { errorCode, fileError } from '../../project/file-errors';
import type { Location } from '../../project/locate';
import type { Invocation } from '../command';
import { makeRoom } from '../memory';

/** Throws for a project that is newer than this Kiln. */
export function openProject(root: string): Project {
  const project = new Project(new DiskFiles(root));
  if (project.refusal) throw problemError(project.refusal);
  return project;
}

/** Where the first operand lies. Throws unless its name is a document's. */
export function locateDocument(call: Invocation): Location {
  const { root, file } = call.locate(call.args[0]);
  if (documentKindOf(file)) return { root, file };
  throw new KilnError('not-a-document', 'This is not a scene, a prefab or a world map.', { file });
}

/** Reads a file that was named on the command line, wherever it is. */
export function readOperand(path: string): Uint8Array {
  try {
    const stats = fs.statSync(path);
    if (!stats.isFile()) throw new KilnError('not-a-file', 'This is not a file.', { file: path });
    checkLimit('fileBytes', stats.size, { file: path });
    makeRoom();
    return fs.readFileSync(path);
  } catch (error) {
    throw errorCode(error) === 'ENOENT' ? noSuchFile(path) : fileError('read', path, error);
  }
}

/** A file with another extension is read as a scene, but only if it looks like one: sheets have a version too. */
export function readNamedDocument(bytes: Uint8Array, file: string): ReadResult {
  if (documentKindOf(file)) return readDocument(bytes, { file });
  const result = fileKindOf(file) === 'other' ? readDocument(bytes, { file }) : undefined;
  if (!result || (result.document.extra && result.document.entities.length === 0)) {
    throw new KilnError('not-a-document', 'This is neither a scene nor a prefab.', { file });
  }
  if (result.version > 1) return result;
  const message = 'Read as a scene of version 1. If it is a prefab, its name must end in .prefab.';
  return { ...result, warnings: [...result.warnings, { severity: 'warning', code: 'kind', message, file }] };
}
