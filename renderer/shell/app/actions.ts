import { showError } from './client';
import { contributions, type Action } from './contributions';

export function findAction(id: string): Action | undefined {
  return contributions('actions').find((action) => action.id === id);
}

/** The one to show for an action, as the user has bound it. */
export function shortcutOf(id: string): string | undefined {
  return findAction(id)?.shortcuts?.[0];
}

/** Does nothing if the action is disabled. A failure is shown to the user. */
export async function runAction(id: string, path?: string): Promise<void> {
  try {
    const action = findAction(id);
    if (!action) throw new Error(`There is no action "${id}".`);
    if (action.enabled?.(path) ?? true) await action.run(path);
  } catch (error) {
    showError(error);
  }
}
