import { insideProject } from '../files/document-files';
import type { Session } from '../session';
import { AssetMoves } from './move';
import { findUses } from './uses';

export function installAssets(session: Session): void {
  const moves = new AssetMoves(session);
  // Both read every scene, prefab and script of the project.
  const withProgress = <T>(label: string, work: () => T): T => {
    session.emit('progress', { task: 'assets', label });
    try {
      return work();
    } finally {
      session.emit('progress', { task: 'assets' });
    }
  };
  session.handle('assets.move', ({ from, to }) => withProgress(`Moving ${from}`, () => moves.move(from, to)));
  session.handle('assets.followMoves', ({ document }) => session.oldPaths.follow(session.document(document)));
  session.handle('assets.uses', ({ path }) =>
    withProgress(`Finding uses of ${path}`, () => findUses(session, insideProject(path))),
  );
}
