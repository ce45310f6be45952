import type { Session } from '../session';
import { PayloadProblems } from './payload-problems';
import { ProjectComponents } from './project-components';

export function installComponents(session: Session): void {
  const components = session.use(ProjectComponents);
  session.use(PayloadProblems);
  session.handle('components.declare', ({ type, declaration }) => components.declare(type, declaration));
}

export { PayloadProblems, ProjectComponents };
