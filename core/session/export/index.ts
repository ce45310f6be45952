import type { Session } from '../session';

export function installExport(session: Session): void {
  void session;
}
