import type { Session } from '../session';

export function installScripts(session: Session): void {
  void session;
}
