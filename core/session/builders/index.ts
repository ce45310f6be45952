import type { Session } from '../session';

export function installBuilders(session: Session): void {
  void session;
}
