import type { Session } from '../session';

export function installTiles(session: Session): void {
  void session;
}
