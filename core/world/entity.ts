import type { EntityContent } from '../document/types';
import { EMPTY_OBJECT } from '../json/value';
import type { Transform3D } from '../math/transform';
import type { Handle } from './handle';
import type { InstanceState, PrefabLink } from './prefab-link';

export interface EntityFields extends EntityContent {
  /** The stable id that a file knows the entity by. Entities spawned at run time have none. */
  readonly id?: string;
  readonly link?: PrefabLink;
  readonly instance?: InstanceState;
}

/** An entity at one moment. Every write replaces the record, so comparing two by identity finds changes. */
export interface Entity extends EntityFields {
  readonly handle: Handle;
  readonly parent?: Handle;
}

/** Every record is made in this file, so that all have one shape and reading them stays fast. */
export function makeEntity(
  handle: Handle,
  parent: Handle | undefined,
  fields: Partial<EntityFields>,
): Entity {
  return {
    handle,
    parent,
    id: fields.id,
    name: fields.name,
    transform: fields.transform,
    components: fields.components ?? EMPTY_OBJECT,
    disabled: fields.disabled ?? false,
    editor: fields.editor ?? EMPTY_OBJECT,
    extra: fields.extra,
    link: fields.link,
    instance: fields.instance,
  };
}

/** Moves come by the ten thousand. `makeEntity` meets fields of every shape, and is several times slower. */
export function withTransform(entity: Entity, transform: Transform3D | undefined): Entity {
  const { handle, parent, id, name, components, disabled, editor, extra, link, instance } = entity;
  return { handle, parent, id, name, transform, components, disabled, editor, extra, link, instance };
}

/** Whether a change is of the transform at most. Written out, for the same reason. */
export function isMove({ before: a, after: b }: { before?: Entity; after?: Entity }): boolean {
  if (!a || !b || a.components !== b.components || a.editor !== b.editor || a.parent !== b.parent)
    return false;
  if (a.id !== b.id || a.name !== b.name || a.disabled !== b.disabled) return false;
  return a.extra === b.extra && a.link === b.link && a.instance === b.instance;
}

/** What to call an entity in a list or a message. */
export function displayName(entity: Pick<EntityFields, 'id' | 'name'>): string {
  return entity.name || entity.id || 'Entity';
}
