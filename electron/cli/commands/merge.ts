import fs from 'node:fs';
import { isOutOfMemory, KilnError, memoryError, noSuchFile, toProblem } from '../../../core/base/problem';
import {
  documentKindOf,
  DocumentLocator,
  FORMAT_VERSION,
  readDocument,
  type DocumentKind,
  type SceneDocument,
} from '../../../core/document';
import { concatBytes, encodeText } from '../../../core/json/text';
import {
  MARKER_SIZE,
  mergeRulesToText,
  mergeToFile,
  NO_RULES,
  readMarkers,
  type MergedFile,
  type MergeSides,
} from '../../../core/merge';
import { PrefabLibrary, type PrefabSource } from '../../../core/prefab';
import { fileKindOf } from '../../../core/project';
import { readRules } from '../../../core/rules';
import { writeFileAtomically } from '../../project/atomic-write';
import { mergeByLine } from '../../project/git';
import { realPath } from '../../project/locate';
import { defineCommand, UsageError, type Invocation } from '../command';
import { openProject, readOperand } from '../documents/read';

export default defineCommand({
  name: 'merge',
  summary: 'Merges two versions of a scene, prefab or rule set into <ours>, as a git merge driver',
  operands: ['<base>', '<ours>', '<theirs>'],
  options: {
    path: { value: 'NAME', description: "the file's real name, for its kind and for messages (git's %P)" },
    'marker-size': { value: 'N', description: "the length of conflict markers, at least 7 (git's %L)" },
  },
  run(call) {
    const [basePath, ourPath, theirPath] = call.args;
    const file = call.option('path') ?? ourPath;
    const markerSize = readMarkerSize(call.option('marker-size'));
    // A mistyped path is no conflict.
    for (const path of call.args) if (!fs.existsSync(path)) throw noSuchFile(path);

    let merged: MergedFile;
    try {
      call.begin(file);
      merged =
        fileKindOf(file) === 'rules'
          ? mergeRuleSets(call, file, markerSize)
          : mergeToFile(() => ({ ...readSides(call), prefabs: prefabsFor(call, file) }), file, markerSize);
    } catch (error) {
      // A merge by line would need more still.
      if (isOutOfMemory(error)) throw memoryError({ file });
      call.report(toProblem(error, { file }));
      const byLine = mergeByLine(basePath, ourPath, theirPath, markerSize);
      writeFileAtomically(realPath(ourPath), [byLine ?? bothWhole(ourPath, theirPath, markerSize)]);
      const message = byLine
        ? 'Merged by line instead, as git would. Check the result before you add it.'
        : 'The file now holds both versions whole, between conflict markers.';
      return call.report({ severity: 'error', code: 'conflict', message, file });
    }
    const { content, problems } = merged;
    const locator = new DocumentLocator(problems.some(({ line }) => !line) ? concatBytes(content) : '', file);
    const located = problems.map((problem) => locator.locate(problem));
    writeFileAtomically(realPath(ourPath), content);
    located.forEach(call.report);
  },
});

/** Shorter markers would not be recognised when the file is opened. */
function readMarkerSize(option = String(MARKER_SIZE)): number {
  if (!/^\d{1,3}$/.test(option))
    throw new UsageError(`--marker-size takes a number below 1000, not "${option}".`);
  return Math.max(MARKER_SIZE, Number(option));
}

function readSides(call: Invocation): MergeSides {
  const name = call.option('path');
  const [base, ours, theirs] = call.args;
  const kind = [name ?? '', ...call.args].map(documentKindOf).find(Boolean) ?? guessKind([ours, theirs]);
  const labels = ['base', 'ours', 'theirs'].map((side, index) =>
    name ? `${name} (${side})` : call.args[index],
  );
  // One text at a time is in memory.
  const read = (path: string, file: string): SceneDocument => {
    const { document, version, warnings } = readDocument(readOperand(path), { file, kind });
    warnings.forEach(call.report);
    if (version < FORMAT_VERSION[kind])
      call.report({
        severity: 'warning',
        message: `Migrated from format version ${version} to merge it.`,
        file,
      });
    return document;
  };
  return {
    ours: read(ours, labels[1]),
    theirs: read(theirs, labels[2]),
    base: readBase(readOperand(base), labels[0], kind),
  };
}

function mergeRuleSets(call: Invocation, file: string, markerSize: number): MergedFile {
  const [base, ...sides] = call.args.map(readOperand);
  const [ours, theirs] = sides.map((bytes, index) =>
    readRules(bytes, `${file} (${['ours', 'theirs'][index]})`),
  );
  // Git passes an empty base when both branches added the file.
  const sets = { ours, theirs, base: base.length === 0 ? NO_RULES : readRules(base, `${file} (base)`) };
  const { text, problems } = mergeRulesToText(sets, file, markerSize);
  return { content: [encodeText(text)], problems };
}

/** Few merges ask for a prefab, so the project is opened only then. Without one, no prefab can be read. */
function prefabsFor(call: Invocation, path: string): PrefabSource {
  let library: PrefabSource | undefined;
  const open = (): PrefabSource => {
    try {
      const { root, file } = call.locate(path);
      return openProject(root).prefabs.libraryFor(file);
    } catch (error) {
      if (error instanceof KilnError) return new PrefabLibrary();
      throw error;
    }
  };
  return { get: (source) => (library ??= open()).get(source) };
}

function bothWhole(ours: string, theirs: string, markerSize: number): Buffer {
  const [open, middle, close] = [...'<=>'].map((sign) => sign.repeat(markerSize));
  return Buffer.concat([
    Buffer.from(`${open} ours\n`),
    fs.readFileSync(ours),
    Buffer.from(`\n${middle}\n`),
    fs.readFileSync(theirs),
    Buffer.from(`\n${close} theirs\n`),
  ]);
}

/** Git's temporary files have no extension. A prefab must never be migrated as if it were an old scene. */
function guessKind(paths: readonly string[]): DocumentKind {
  try {
    for (const path of paths) readDocument(readOperand(path), { kind: 'prefab' });
    return 'prefab';
  } catch (error) {
    if (isOutOfMemory(error)) throw error;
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
