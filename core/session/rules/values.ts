import { KilnError } from '../../base/problem';
import { stage, type Steps } from '../../base/steps';
import { valueGrid } from '../../components';
import { EMPTY_SYMBOL } from '../../components/definitions/kiln-grid';
import { rewriteText, sharersOf, Source, valueRename, type Rewritten } from '../../content';
import { readValueGrid } from '../../fields';
import type { Transaction } from '../../history';
import { getKey, objectAt, withKey, type Json } from '../../json/value';
import { fileKindOf } from '../../project';
import type { RewriteReport } from '../../protocol/features/assets';
import { renameInStamps } from '../../tiles';
import { displayName, type Entity, type Handle } from '../../world';
import { rewriteProject } from '../assets/rewrites';
import type { LiveBuilds } from '../builders/live-builds';
import type { Session } from '../session';
import { projectAsEdited } from '../unsaved';

export function deleteValue(session: Session, builds: LiveBuilds, grid: string, name: string): Promise<void> {
  return builds.amend('Delete value', (tx) => {
    replaceInGrid(tx, tx.world.require(grid), name, undefined);
    session.guardEdit(builds.document, tx);
  });
}

/** Within one document, the rules change in its undo step. If other files must follow, all is written at once. */
export async function renameValue(
  session: Session,
  builds: LiveBuilds,
  grid: string,
  from: string,
  to: string,
): Promise<RewriteReport> {
  const { document } = builds;
  const { project, scripts } = session;
  const label = 'Rename value';
  let rebuilt: Promise<void> | undefined;
  const report = await session.alone(`Renaming ${from}`, function* (): Steps<RewriteReport> {
    document.requireEditable();
    checkReplacement(document.world.get(document.world.require(grid)), from, to);
    const sharers = yield* stage(0, 0.5, sharersOf(projectAsEdited(session), document.path, grid, from));
    const rewrite = valueRename(sharers, from, to);
    if (sharers.grids.some(({ file }) => file !== document.path))
      return yield* stage(0.5, 1, rewriteProject(session, { label, rewrite: () => rewrite }));

    const rewritten = (file: string): Rewritten =>
      rewriteText(new Source(project, file, scripts.open(file).text), rewrite);
    const texts = [...sharers.rules].map((path) => [path, rewritten(path).text] as const);
    const code = builds.targets
      .statuses()
      .flatMap(({ script }) => (script && fileKindOf(script) === 'script' ? script : []));
    const computed = [...new Set(code)].flatMap((file) =>
      rewritten(file).doubtful.map((place) => ({ ...place, file })),
    );
    rebuilt = builds.amend(label, (tx) => {
      for (const { id } of sharers.grids) replaceInGrid(tx, tx.world.require(id), from, to);
      session.guardEdit(document, tx);
      for (const [path, text] of texts) scripts.edit(path, text);
    });
    return { rewritten: [], computed };
  });
  await rebuilt;
  return report;
}

function checkReplacement(entity: Entity, from: string, to: string | undefined): void {
  const values = objectAt(entity.components, [valueGrid.type, 'values']);
  const refuse = (cause: string): KilnError =>
    new KilnError('invalid-value', `"${displayName(entity)}" ${cause}.`, { entity: entity.id });
  if (!readValueGrid(entity.components) || !Object.hasOwn(values, from))
    throw refuse(`has no value "${from}"`);
  if (to !== undefined && Object.hasOwn(values, to)) throw refuse(`has a value "${to}" already`);
}

function replaceInGrid(tx: Transaction, handle: Handle, from: string, to: string | undefined): void {
  const entity = tx.world.get(handle);
  checkReplacement(entity, from, to);
  const [grid, payload] = [readValueGrid(entity.components)!, objectAt(entity.components, [valueGrid.type])];
  let values = objectAt(payload, ['values']);
  if (to !== undefined) values = withKey(values, to, getKey(values, from));
  let { legend, rows } = grid;
  for (const symbol of Object.keys(legend).filter((key) => grid.legend[key] === from)) {
    legend = withKey(legend, symbol, to);
    if (to === undefined) rows = rows.map((row) => row.replaceAll(symbol, EMPTY_SYMBOL));
  }
  tx.setComponent(handle, valueGrid.type, {
    ...payload,
    values: withKey<Json>(values, from, undefined),
    legend,
    rows,
    ...(payload.stamps !== undefined && {
      stamps: renameInStamps(objectAt(payload.stamps), (name) => (name === from ? to : undefined)),
    }),
  });
}
