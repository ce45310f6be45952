import type { Session } from '../session';

export function installComponents(session: Session): void {
  void session;
}
