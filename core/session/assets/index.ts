import { insideProject } from '../files/document-files';
import type { Session } from '../session';
import { AssetMoves } from './move';
import { findUses } from './uses';

export function installAssets(session: Session): void {
  session.handle('assets.move', ({ from, to }) => session.use(AssetMoves).move(from, to));
  session.handle('assets.uses', ({ path }) => findUses(session, insideProject(path)));
}
