import { eachInSteps, finish, type Steps } from '../../base/steps';
import type { DocumentKind } from '../../document';
import type { Transaction } from '../../history';
import { displayName, topmost, type Handle, type World } from '../../world';
import type { Session } from '../session';

/** "Coin", or "3 entities". */
function describeEntities(world: World, ids: readonly string[]): string {
  return ids.length === 1
    ? displayName(world.get(world.require(ids[0])))
    : `${ids.length.toLocaleString('en')} entities`;
}

interface Chosen {
  readonly document: number;
  readonly entities: readonly string[];
  readonly label?: string;
}

type Change<T> = (tx: Transaction, handles: Handle[], kind: DocumentKind) => T;

/**
 * One undo step that changes about `size` entities: at once if they are few, and otherwise by a job.
 * A job may start `change` again, and gives it a copy of the World, so it must go by `tx.world` and by ids.
 */
export function editMany<T>(
  session: Session,
  { document, label, size }: { readonly document: number; readonly label: string; readonly size: number },
  change: (tx: Transaction) => Steps<T>,
): T | Promise<T> {
  if (!session.jobs.isLong(size))
    return session.document(document).edit({ label }, (tx) => finish(change(tx)));
  return session.alone(label, function* () {
    const land = yield* session.document(document).prepareEdit(label, size, change);
    return land();
  });
}

/** One undo step on the entities that a request names. It is called `${verb} Coin` unless it has a label. */
export function editEntities<T>(
  session: Session,
  args: Chosen,
  verb: string,
  change: Change<T>,
): T | Promise<T> {
  return editChosen(session, args, verb, args.entities.length, function* (...given) {
    yield 0;
    return change(...given);
  });
}

/** The same, for a change that is made to each by itself. */
export function editEach(
  session: Session,
  args: Chosen,
  verb: string,
  change: (tx: Transaction, handle: Handle, index: number) => void,
): void | Promise<void> {
  return editChosen(session, args, verb, args.entities.length, (tx, handles) =>
    eachInSteps(handles, (handle, index) => change(tx, handle, index)),
  );
}

/** The same, for a change that takes their descendants along. */
export function editSubtrees<T>(
  session: Session,
  args: Chosen,
  verb: string,
  change: Change<Steps<T>>,
): T | Promise<T> {
  const { world } = session.document(args.document);
  const size = topmost(world, handlesOf(world, args)).reduce(
    (sum, root) => sum + world.subtree(root).length,
    0,
  );
  return editChosen(session, args, verb, size, change);
}

function editChosen<T>(
  session: Session,
  args: Chosen,
  verb: string,
  size: number,
  change: Change<Steps<T>>,
): T | Promise<T> {
  const { id: document, world, kind } = session.document(args.document);
  const label = args.label ?? `${verb} ${describeEntities(world, args.entities)}`;
  return editMany(session, { document, label, size }, (tx) => change(tx, handlesOf(tx.world, args), kind));
}

function handlesOf(world: World, { entities }: Chosen): Handle[] {
  return entities.map((id) => world.require(id));
}
