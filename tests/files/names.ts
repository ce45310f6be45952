import type { OpenDocument } from '../../core/session';

export function rename(document: OpenDocument, id: string, name: string): void {
  document.edit({ label: 'Rename' }, (tx) => tx.setName(tx.world.require(id), name));
}

export function namesIn({ world }: OpenDocument): Record<string, string | undefined> {
  return Object.fromEntries(world.entities().map(({ id, name }) => [id, name]));
}
