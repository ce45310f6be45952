import type { Json, JsonPath } from '../../../core/json/value';
import type { DocumentId } from '../../../core/protocol/features/documents';
import type { Entity } from '../../../core/world';
import { request } from './client';

/** A dragged value, without digits that no pointer meant. */
export function tidy(value: number): number {
  return Math.round(value * 1e4) / 1e4 + 0;
}

export function fieldWriter(
  document: DocumentId,
  entity: Entity,
  component: string,
  label: string,
): (path: JsonPath, value: Json) => Promise<unknown> {
  return (path, value) =>
    request('edit.setField', { document, entities: [entity.id!], component, label, path, value });
}
