import type { Transaction } from '../../history';
import { displayName, type Handle, type World } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';

/** "Coin", or "3 entities". */
function describeEntities(world: World, handles: readonly Handle[]): string {
  return handles.length === 1 ? displayName(world.get(handles[0])) : `${handles.length} entities`;
}

/** One undo step on the entities that a request names. It is called `${verb} Coin` unless it has a label. */
export function editEntities<T>(
  session: Session,
  args: { readonly document: number; readonly entities: readonly string[]; readonly label?: string },
  verb: string,
  change: (tx: Transaction, handles: Handle[], document: OpenDocument) => T,
): T {
  const document = session.document(args.document);
  const handles = args.entities.map((id) => document.world.require(id));
  const label = args.label ?? `${verb} ${describeEntities(document.world, handles)}`;
  return document.edit({ label }, (tx) => change(tx, handles, document));
}
