import type { Session } from '../session';
import { installComponentEdits } from './components';
import { installPropertyEdits } from './properties';
import { installStructureEdits } from './structure';

export function installEdit(session: Session): void {
  installStructureEdits(session);
  installPropertyEdits(session);
  installComponentEdits(session);
}
