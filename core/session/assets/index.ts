import type { Steps } from '../../base/steps';
import { fileNameOf, insideProject } from '../../project';
import { frameRename } from '../../content';
import { EXPORT_RECORD, exportedPaths } from '../../content/exported';
import { encodeText } from '../../json/text';
import type { RewriteReport } from '../../protocol/features/assets';
import type { ArgsOf } from '../../protocol/table';
import { readSheet } from '../../sheet';
import type { Session } from '../session';
import { moveAssets } from './move';
import { rewriteProject } from './rewrites';
import { findFrameUses, findUses } from './uses';

export function installAssets(session: Session): void {
  const publishExported = (): void => session.emit('assets.exported', { paths: [...exportedPaths(session)] });
  session.hooks.attached.on(publishExported);
  session.hooks.filesChanged.on(({ paths }) => {
    if ([...paths].some((path) => fileNameOf(path) === EXPORT_RECORD)) publishExported();
  });

  session.handle('assets.move', ({ from, to, also = [] }) =>
    session.alone(`Moving ${also.length > 0 ? `${also.length + 1} items` : from}`, () =>
      moveAssets(
        session,
        [[from, to], ...also].map(([old, next]) => [insideProject(old), insideProject(next)]),
      ),
    ),
  );
  session.handle('assets.saveSheet', (args) =>
    session.alone(`Saving ${args.path}`, () => saveSheet(session, args)),
  );
  session.handle('assets.frameUses', ({ path, frames }) =>
    session.jobs.beside(`Finding uses of ${path}`, findFrameUses(session, insideProject(path), frames)),
  );
  session.handle('assets.followMoves', ({ document }) => session.oldNames.follow(session.document(document)));
  session.handle('assets.uses', ({ path }) =>
    session.jobs.beside(`Finding uses of ${path}`, findUses(session, insideProject(path))),
  );
}

function* saveSheet(
  session: Session,
  { path, text, renames }: ArgsOf<'assets.saveSheet'>,
): Steps<RewriteReport> {
  const file = insideProject(path);
  readSheet(text, file);
  const writes = [{ path: file, content: [encodeText(text)] }];
  if (renames.length === 0) {
    session.writeFiles(writes);
    return { rewritten: [], computed: [] };
  }
  return yield* rewriteProject(session, {
    label:
      renames.length === 1
        ? `Follow frame ${renames[0].join(' to ')}`
        : `Follow ${renames.length} renamed frames`,
    rewrite: (project) => frameRename(project, file, new Map(renames)),
    writes,
  });
}
