import type { Session } from '../session';

export function installPlay(session: Session): void {
  void session;
}
