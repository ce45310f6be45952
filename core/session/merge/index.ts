import type { Session } from '../session';

export function installMerge(session: Session): void {
  void session;
}
