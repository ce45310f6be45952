import type { Project } from '../../../core/content';
import { documentKindOf, readDocument, writeDocument } from '../../../core/document';
import type { DocumentKind, SceneDocument } from '../../../core/document';
import { diffDocuments } from '../../../core/export/diff/changes';
import { markDifferences } from '../../../core/export/diff/marks';
import { differencesText } from '../../../core/export/diff/text';
import { defineCommand, UsageError } from '../command';
import { openProject, readNamedDocument, readOperand } from '../documents/read';
import { pictureTo, SCALE_OPTION } from '../picture';

/** Git names the side on which a file does not exist `/dev/null`. */
function read(path: string, kind: DocumentKind | undefined): SceneDocument {
  if (path === '/dev/null') return { kind: kind ?? 'scene', metadata: { editor: {} }, entities: [] };
  const bytes = readOperand(path);
  return (kind ? readDocument(bytes, { file: path, kind }) : readNamedDocument(bytes, path)).document;
}

export default defineCommand({
  name: 'diff',
  summary: 'Says what changed between two scenes, by entity, field and cell',
  operands: ['<old>', '<new>'],
  options: {
    json: { description: 'prints JSON' },
    out: { value: 'FILE', description: 'also draws the new scene into a PNG, with the changes marked' },
    scale: SCALE_OPTION,
    path: { value: 'FILE', description: "the scene's place in its project, where both sides are copies" },
  },
  async run(call) {
    const [path, out] = [call.option('path'), call.option('out')];
    const draw = out === undefined ? undefined : pictureTo(call, out);
    const kind =
      documentKindOf(path ?? call.args[1]) ?? (path === undefined ? documentKindOf(call.args[0]) : undefined);
    if (draw && kind === 'worldmap') throw new UsageError('--out draws a scene or a prefab, not a world map');
    const [old, now] = call.args.map((operand) => read(operand, kind));
    const differences = diffDocuments(old, now);
    call.print(
      call.flag('json') ? `${JSON.stringify(differences, null, 2)}\n` : differencesText(differences),
    );
    if (!draw) return;

    const { root, file } = call.locate(path ?? call.args[1]);
    const project = openProject(root);
    const [before, after] = [old, now].map((document): Project =>
      project.withTexts((other) => (other === file ? writeDocument(document) : undefined)),
    );
    await draw(root, after.files, file, markDifferences(differences, before, after, file));
  },
});
