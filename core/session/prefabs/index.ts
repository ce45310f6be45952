import type { Session } from '../session';
import { installPrefabFiles } from './library';

export function installPrefabs(session: Session): void {
  installPrefabFiles(session);
}
