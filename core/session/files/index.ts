import type { Session } from '../session';

export function installFiles(session: Session): void {
  void session;
}
