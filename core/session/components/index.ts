import { KilnError } from '../../base/problem';
import type { Steps } from '../../base/steps';
import { declarationRename, enumRename } from '../../content';
import type { RewriteReport } from '../../protocol/features/assets';
import type { ArgsOf } from '../../protocol/table';
import { rewriteProject } from '../assets/rewrites';
import type { Session } from '../session';

export function installComponents(session: Session): void {
  session.handle('components.declare', (args) =>
    session.alone(`Declaring ${args.type}`, () => declare(session, args)),
  );
  session.handle('components.declareEnums', (args) =>
    session.alone('Declaring enums', () => declareEnums(session, args)),
  );
}

function* declareEnums(
  session: Session,
  { enums, renames: given = [] }: ArgsOf<'components.declareEnums'>,
): Steps<RewriteReport> {
  const renames = given.map((rename) => ({ ...rename, values: new Map(rename.values) }));
  const writes = [session.components.fileWithEnums(enums, renames)];
  const [one] = given.flatMap(({ values }) => values);
  if (!one) {
    session.writeFiles(writes);
    return { rewritten: [], computed: [] };
  }
  const label = `Rename ${one.join(' to ')}`;
  const report = yield* rewriteProject(session, { label, rewrite: () => enumRename(renames), writes });
  session.oldNames.recordRename(enumRename(renames.map((rename) => ({ ...rename, name: rename.newName }))));
  return report;
}

function* declare(
  session: Session,
  { type, declaration, was = type, renames = [] }: ArgsOf<'components.declare'>,
): Steps<RewriteReport> {
  const writes = [session.components.fileWith(type, declaration, was)];
  if (was === type && renames.length === 0) {
    session.writeFiles(writes);
    return { rewritten: [], computed: [] };
  }
  if (!session.components.registry.declared.some((definition) => definition.type === was)) {
    const message = `The declaration of ${was} has a fault, so its values cannot be found. Save it mended first, then rename.`;
    throw new KilnError('invalid-declaration', message);
  }
  const [one] = was !== type ? [[was, type]] : renames;
  const rename = { type: was, newType: type, fields: new Map(renames) };
  const report = yield* rewriteProject(session, {
    label: `Rename ${one.join(' to ')}`,
    rewrite: () => declarationRename(rename),
    writes,
  });
  // The fields of a payload are only seen once its component has a declared name.
  session.oldNames.recordRename(declarationRename(rename), declarationRename({ ...rename, type }));
  return report;
}
