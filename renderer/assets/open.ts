import { fileKindOf } from '../../core/project';
import { attempt, navigation } from '../app';
import { opensAsText } from './kinds';

/** Opens a document or a script, and points out any other file in Assets. */
export async function goToAsset(path: string): Promise<void> {
  const kind = fileKindOf(path);
  if (kind === 'scene' || kind === 'prefab') await attempt('files.open', { path });
  else if (opensAsText(path)) navigation.showCode.emit({ path });
  else navigation.showAsset.emit(path);
}
