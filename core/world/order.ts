import { numberOf } from '../json/value';
import type { EntityFields } from './entity';

/** An entity's place among its siblings, if it was given one here or in the prefab that it comes from. */
export function orderOf({ editor, link }: Pick<EntityFields, 'editor' | 'link'>): number | undefined {
  const order = numberOf(editor.order);
  return order !== undefined && Number.isInteger(order) ? order : link?.order;
}
