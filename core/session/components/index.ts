import { KilnError } from '../../base/problem';
import { declarationRename } from '../../content';
import type { RewriteReport } from '../../protocol/features/assets';
import type { ArgsOf } from '../../protocol/table';
import { rewriteProject } from '../assets/rewrites';
import type { Session } from '../session';

export function installComponents(session: Session): void {
  session.handle('components.declare', (args) => declare(session, args));
  session.handle('components.declareEnums', ({ enums }) =>
    session.writeFiles([session.components.fileWithEnums(enums)]),
  );
}

function declare(
  session: Session,
  { type, declaration, was = type, renames = [] }: ArgsOf<'components.declare'>,
): RewriteReport {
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
  const report = rewriteProject(session, {
    label: `Rename ${one.join(' to ')}`,
    rewrite: () => declarationRename(rename),
    writes,
  });
  session.oldNames.recordRename(rename);
  return report;
}
