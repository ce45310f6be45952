import type { Session } from '../session';

export function installImport(session: Session): void {
  void session;
}
