import { toProblem } from '../../../core/base/problem';
import { missingFiles, Source, type Project } from '../../../core/content';
import { DocumentWriter, FORMAT_VERSION } from '../../../core/document';
import { encodeText, LineIndex } from '../../../core/json/text';
import { fileKindOf } from '../../../core/project';
import { readRules, writeRules } from '../../../core/rules';
import { writeFileAtomically } from '../../project/atomic-write';
import { realPath } from '../../project/locate';
import { defineCommand, type Invocation } from '../command';
import { withoutFolders } from '../documents/folders';
import { readNamedDocument, readOperand, openProject } from '../documents/read';
import { withRooms } from '../documents/rooms';

const CR = 13;

export default defineCommand({
  name: 'fmt',
  summary: 'Rewrites scenes and prefabs, or whole folders of them, canonically, migrating old versions',
  operands: ['<path…>'],
  options: { check: { description: 'Write nothing, and fail if a file would change' } },
  run(call) {
    const projects = new Map<string, Project>();
    for (const path of withRooms(
      call,
      withoutFolders(call, call.args, ['scene', 'prefab', 'worldmap', 'rules']),
    )) {
      try {
        if (fileKindOf(path) === 'rules') formatRules(call, path);
        else format(call, path, projects);
      } catch (error) {
        call.report(toProblem(error, { file: path }));
      }
    }
  },
});

function format(call: Invocation, path: string, projects: Map<string, Project>): void {
  let bytes = readOperand(path);
  const { root, file } = call.locate(path);
  const project = projects.get(root) ?? openProject(root);
  projects.set(root, project);
  const { document, version, warnings } = readNamedDocument(bytes, path);
  warnings.forEach(call.report);

  const canonical = new DocumentWriter().write(document);
  const difference = differenceOf(call, bytes, canonical);
  const newest = FORMAT_VERSION[document.kind];
  if (difference !== undefined && call.flag('check')) {
    const cause =
      version < newest ? `Format version ${version} would become ${newest}` : 'Not canonical from here';
    const place = new LineIndex(bytes, path).placeOf(difference);
    call.report({ severity: 'error', code: 'not-canonical', message: `${cause}; run kiln fmt.`, ...place });
  } else if (difference !== undefined) {
    writeFileAtomically(realPath(path), canonical);
    bytes = Buffer.concat(canonical);
    call.print(version < newest ? `${path} (migrated from version ${version})\n` : `${path}\n`);
  }

  missingFiles(new Source(project, file, bytes, { document, warnings })).forEach(call.report);
}

function formatRules(call: Invocation, path: string): void {
  const bytes = readOperand(path);
  const canonical = [encodeText(writeRules(readRules(bytes, path)))];
  const difference = differenceOf(call, bytes, canonical);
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
  canonical: readonly Uint8Array[],
): number | undefined {
  const difference = firstDifference(bytes, canonical);
  if (difference === undefined || !call.flag('check') || bytes[difference] !== CR) return difference;
  const checkedOut = (piece: Uint8Array): Buffer =>
    Buffer.from(Buffer.from(piece).toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
  return firstDifference(bytes, canonical.map(checkedOut));
}

function firstDifference(bytes: Uint8Array, pieces: readonly Uint8Array[]): number | undefined {
  let offset = 0;
  for (const piece of pieces) {
    if (Buffer.compare(piece, bytes.subarray(offset, offset + piece.length)) !== 0) {
      return offset + piece.findIndex((byte, index) => byte !== bytes[offset + index]);
    }
    offset += piece.length;
  }
  return offset < bytes.length ? offset : undefined;
}
