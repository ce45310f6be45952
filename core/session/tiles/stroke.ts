import { paintedBy } from '../../build/rule-layers/layer';
import type { Transaction } from '../../history';
import type { ArgsOf } from '../../protocol/table';
import { strokeParts } from '../../tiles';
import type { World } from '../../world';
import { editInParts } from '../edit/in-parts';
import type { Session } from '../session';

/** A stroke of one part is painted at once, and any other by a job. */
export function paintStroke(
  session: Session,
  { document: id, entity, label, replace, ...stroke }: ArgsOf<'tiles.paint'>,
): Promise<void> | undefined {
  const document = session.document(id);
  const partsIn = (world: World): ((tx: Transaction) => void)[] => {
    const chosen = world.get(world.require(entity));
    const hasRules = session.builders.of(document).targets.ruleLayers.length > 0;
    return strokeParts(world, (paintedBy(world, chosen) ?? chosen).handle, stroke, hasRules);
  };
  const isLong = document.edit({ label, restart: replace }, (tx) => {
    const parts = partsIn(tx.world);
    if (parts.length === 1) parts[0](tx);
    return parts.length > 1;
  });
  return isLong
    ? session.alone(label, () => editInParts(session, document, label, partsIn(document.world)))
    : undefined;
}
