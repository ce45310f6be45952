import type { Session } from '../session';

export function installEdit(session: Session): void {
  void session;
}
