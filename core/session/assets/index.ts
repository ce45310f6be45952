import type { Session } from '../session';

export function installAssets(session: Session): void {
  void session;
}
