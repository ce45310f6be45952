import type { Session } from '../session';

export function installPrefabs(session: Session): void {
  void session;
}
