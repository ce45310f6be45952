import type { Session } from '../session';

export function installComponents(session: Session): void {
  session.handle('components.declare', ({ type, declaration }) =>
    session.components.declare(type, declaration),
  );
}
