import { KilnError } from '../../../core/base/problem';
import {
  documentKindOf,
  DocumentLocator,
  FORMAT_VERSION,
  readDocument,
  type DocumentKind,
  type SceneDocument,
} from '../../../core/document';
import { mergeToText, readMarkers } from '../../../core/merge';
import { writeFileAtomically } from '../../project/atomic-write';
import { realPath } from '../../project/locate';
import { defineCommand } from '../command';
import { readOperand } from '../documents/read';

export default defineCommand({
  name: 'merge',
  summary: 'Merges two versions of a scene or prefab into <ours>, as a git merge driver',
  operands: ['<base>', '<ours>', '<theirs>'],
  options: {
    path: { value: 'NAME', description: "The file's real name, for its kind and for messages (git's %P)" },
  },
  run(call) {
    const name = call.option('path');
    const [base, ours, theirs] = call.args.map(readOperand);
    const named = [name ?? '', ...call.args].map(documentKindOf).find(Boolean);
    const kind = named ?? guessKind([ours, theirs]);
    const labels = ['base', 'ours', 'theirs'].map((side, index) =>
      name ? `${name} (${side})` : call.args[index],
    );

    const read = (bytes: Uint8Array, file: string): SceneDocument => {
      const { document, version, warnings } = readDocument(bytes, { file, kind });
      warnings.forEach(call.report);
      if (version < FORMAT_VERSION[kind]) {
        call.report({
          severity: 'warning',
          message: `Migrated from format version ${version} to merge it.`,
          file,
        });
      }
      return document;
    };
    const sides = {
      ours: read(ours, labels[1]),
      theirs: read(theirs, labels[2]),
      base: readBase(base, labels[0], kind),
    };

    const { text, problems } = mergeToText(sides, name ?? call.args[1]);
    writeFileAtomically(realPath(call.args[1]), text);
    const locator = new DocumentLocator(text, name ?? call.args[1]);
    for (const problem of problems) call.report(locator.locate(problem));
  },
});

/** Git's temporary files have no extension. A prefab must never be migrated as if it were an old scene. */
function guessKind(versions: readonly Uint8Array[]): DocumentKind {
  try {
    for (const bytes of versions) readDocument(bytes, { kind: 'prefab' });
    return 'prefab';
  } catch {
    return 'scene';
  }
}

function readBase(bytes: Uint8Array, file: string, kind: DocumentKind): SceneDocument | undefined {
  // Git passes an empty base when both branches added the file.
  if (bytes.length === 0) return { kind, metadata: { editor: {} }, entities: [] };
  try {
    return readDocument(bytes, { file, kind, allowBrokenHierarchy: true }).document;
  } catch (error) {
    // With several common ancestors git merges those first, and passes that on even if it conflicted.
    if (error instanceof KilnError && error.code === 'conflict-markers')
      return readMarkers(bytes, { file, kind }).base;
    throw error;
  }
}
