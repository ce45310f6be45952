import fs from 'node:fs';
import { noSuchFile, toProblem, type Place } from '../../../core/base/problem';
import { missingFiles, Source, type Project } from '../../../core/content';
import { canonicalBytes, canonicalPieces, FORMAT_VERSION, type ReadResult } from '../../../core/document';
import { encodeText, LineIndex } from '../../../core/json/text';
import { fileKindOf } from '../../../core/project';
import { readRules, writeRules } from '../../../core/rules';
import { writeFileAtomically } from '../../project/atomic-write';
import { realPath } from '../../project/locate';
import { defineCommand, type Invocation } from '../command';
import { withoutFolders } from '../documents/folders';
import { readNamedDocument, readOperand, openProject } from '../documents/read';
import { withRooms } from '../documents/rooms';
import { makeRoom } from '../memory';

const CR = 13;

export default defineCommand({
  name: 'fmt',
  summary:
    'Rewrites scenes, prefabs, world maps, rule sets or whole folders canonically, migrating old versions',
  operands: ['<path…>'],
  options: { check: { description: 'writes nothing, and fails if a file would change' } },
  run(call) {
    const projects = new Map<string, Project>();
    for (const path of withRooms(
      call,
      withoutFolders(call, call.args, ['scene', 'prefab', 'worldmap', 'rules']),
    )) {
      try {
        call.begin(path);
        if (fileKindOf(path) === 'rules') formatRules(call, path);
        else format(call, path, projects);
      } catch (error) {
        call.report(toProblem(error, { file: path }));
      }
    }
  },
});

function format(call: Invocation, path: string, projects: Map<string, Project>): void {
  if (!fs.existsSync(path)) throw noSuchFile(path);
  const { root, file } = call.locate(path);
  const project = projects.get(root) ?? openProject(root);
  projects.set(root, project);
  const { read, difference, staying } = compare(call, path);
  read.warnings.forEach(call.report);

  const bytes = staying ?? rewrite(read);
  // Found before the write, so that running out of memory here changes nothing.
  const missing = missingFiles(new Source(project, file, bytes, read));
  const [version, newest] = [read.version, FORMAT_VERSION[read.document.kind]];
  if (!staying) {
    writeFileAtomically(realPath(path), [bytes]);
    call.print(version < newest ? `${path} (migrated from version ${version})\n` : `${path}\n`);
  } else if (difference) {
    const cause =
      version < newest ? `Format version ${version} would become ${newest}` : 'Not canonical from here';
    call.report({
      severity: 'error',
      code: 'not-canonical',
      message: `${cause}; run kiln fmt.`,
      ...difference,
    });
  }
  missing.forEach(call.report);
}

/** Reads a file, and says where it is not canonical. Its bytes are kept only if they are to stay. */
function compare(
  call: Invocation,
  path: string,
): { read: ReadResult; difference?: Place; staying?: Uint8Array } {
  const bytes = readOperand(path);
  const read = readNamedDocument(bytes, path);
  const offset = differenceOf(call, bytes, () => canonicalPieces(read.document));
  if (offset === undefined) return { read, staying: bytes };
  return call.flag('check')
    ? { read, staying: bytes, difference: new LineIndex(bytes, path).placeOf(offset) }
    : { read };
}

function rewrite({ document }: ReadResult): Uint8Array {
  makeRoom();
  return canonicalBytes(document);
}

function formatRules(call: Invocation, path: string): void {
  const bytes = readOperand(path);
  const canonical = [encodeText(writeRules(readRules(bytes, path)))];
  const difference = differenceOf(call, bytes, () => canonical);
  if (difference === undefined) return;
  if (call.flag('check')) {
    const place = new LineIndex(bytes, path).placeOf(difference);
    return call.report({
      severity: 'error',
      code: 'not-canonical',
      message: 'Not canonical from here; run kiln fmt.',
      ...place,
    });
  }
  writeFileAtomically(realPath(path), canonical);
  call.print(`${path}\n`);
}

/** A check passes the CRLF of an autocrlf checkout, which git turns back into LF. */
function differenceOf(
  call: Invocation,
  bytes: Uint8Array,
  canonical: () => Iterable<Uint8Array>,
): number | undefined {
  const difference = firstDifference(bytes, canonical());
  if (difference === undefined || !call.flag('check') || bytes[difference] !== CR) return difference;
  return firstDifference(bytes, checkedOut(canonical()));
}

function* checkedOut(pieces: Iterable<Uint8Array>): Generator<Uint8Array> {
  for (const piece of pieces)
    yield Buffer.from(Buffer.from(piece).toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
}

function firstDifference(bytes: Uint8Array, pieces: Iterable<Uint8Array>): number | undefined {
  let offset = 0;
  for (const piece of pieces) {
    if (Buffer.compare(piece, bytes.subarray(offset, offset + piece.length)) !== 0) {
      return offset + piece.findIndex((byte, index) => byte !== bytes[offset + index]);
    }
    offset += piece.length;
  }
  return offset < bytes.length ? offset : undefined;
}
