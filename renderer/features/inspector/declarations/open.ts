import type { Json } from '../../../../core/json/value';
import { openDialog } from '../../../kit';
import DeclarationsDialog from './DeclarationsDialog.vue';

/**
 * Opens the project's components at `type`, or at a new one if it is empty or not declared yet, whose
 * fields are then guessed from `sample`. Resolves to the type that was saved.
 */
export function editDeclarations(type?: string, sample?: Json): Promise<string | undefined> {
  return openDialog<string>(DeclarationsDialog, { type, sample });
}
