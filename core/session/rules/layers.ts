import { KilnError } from '../../base/problem';
import { BUILDER, noteHandEdits } from '../../build';
import { unpinCells } from '../../build/rule-layers/follow';
import { marksOf } from '../../build/state';
import { valueGrid } from '../../components';
import { addEntity } from '../../edit';
import { NO_SHIFT, shifted, shiftOf } from '../../fields';
import { encodeText } from '../../json/text';
import { objectAt } from '../../json/value';
import { IDENTITY } from '../../math';
import { fileKindOf } from '../../project';
import type { ArgsOf } from '../../protocol/table';
import { readRules, writeRules } from '../../rules';
import { displayName } from '../../world';
import { freePath } from '../builders/create';
import type { LiveBuilds } from '../builders/live-builds';
import type { Session } from '../session';

/** Writes a new rule set into the folder `rules`, and answers with its path. */
export function createRules(session: Session, { document }: LiveBuilds, name: string, text: string): string {
  const path = freePath(session, document.path, name, 'rules', '.rules');
  session.writeFiles([{ path, content: [encodeText(writeRules(readRules(text, path)))] }]);
  return path;
}

/** Puts a rule layer under the entity that it will read. Answers with its id once it is built. */
export async function addRuleLayer(
  { index }: Session,
  builds: LiveBuilds,
  path: string,
  grid: string,
): Promise<string> {
  if (!index.has(path) || fileKindOf(path) !== 'rules')
    throw new KilnError('missing-script', 'The project has no such .rules file.', { file: path });
  const { kind, world, path: document } = builds.document;
  const source = index.referenceTo(path, document);
  let id = '';
  await builds.amend('Add rule layer', (tx) => {
    const parent = world.get(world.require(grid));
    const values = valueGrid.of(parent.components);
    const components = { [BUILDER]: { source, seed: 1 } };
    const handle = addEntity(tx, kind, {
      name: `${displayName(parent)} art`,
      parent: parent.handle,
      components,
    });
    tx.setTransform(handle, shifted(IDENTITY, NO_SHIFT, shiftOf(parent.components)));
    // The colours would show through the art.
    if (values?.opacity === 1 && !marksOf(parent.editor) && !parent.link)
      tx.setComponent(
        parent.handle,
        valueGrid.type,
        valueGrid.spell({ ...objectAt(parent.components, [valueGrid.type]), opacity: 0 }),
      );
    noteHandEdits(tx);
    id = world.get(handle).id!;
    return [id];
  });
  return id;
}

/** The new text and the tiles that follow from it are one step of the document. */
export function editRules(
  { scripts }: Session,
  builds: LiveBuilds,
  { path, text, label, unpin }: Omit<ArgsOf<'rules.edit'>, 'document'>,
): Promise<void> {
  builds.document.requireEditable();
  const layer = unpin && builds.targets.require(unpin.layer);
  scripts.edit(path, writeRules(readRules(text, path)));
  return builds.amend(label, (tx) => {
    if (layer) unpinCells(tx, layer.handle, [{ row: unpin.row, first: unpin.column, last: unpin.column }]);
    return builds.targets.dependingOn(new Set([path]));
  });
}
