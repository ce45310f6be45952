import { KilnError } from '../base/problem';
import type { Json } from '../json/value';
import { isFiniteTransform, roundTransform, type Transform3D } from '../math/transform';
import { displayName } from '../world';
import type { Entity, EntityFields, Handle, PathPatch, World, WorldHeader } from '../world';

/** The fields that have no command of their own, and all the components at once. */
export type OtherFields = Partial<Omit<EntityFields, 'name' | 'transform'>>;

/** One change to a World, as plain data. */
export type WorldCommand =
  | { readonly type: 'spawn'; readonly fields: Partial<EntityFields>; readonly parent?: Handle }
  | { readonly type: 'despawn'; readonly entity: Handle }
  | { readonly type: 'restore'; readonly entities: readonly Entity[] }
  | { readonly type: 'setName'; readonly entity: Handle; readonly name?: string }
  | {
      readonly type: 'setTransform';
      readonly entity: Handle;
      readonly transform?: Transform3D;
      /** Passes a Z lock. For putting back what was, or what a file or a build states. */
      readonly force?: boolean;
    }
  | { readonly type: 'setParent'; readonly entity: Handle; readonly parent?: Handle }
  | { readonly type: 'setComponent'; readonly entity: Handle; readonly key: string; readonly payload: Json }
  | { readonly type: 'removeComponent'; readonly entity: Handle; readonly key: string }
  | {
      readonly type: 'patchComponent';
      readonly entity: Handle;
      readonly key: string;
      readonly patches: readonly PathPatch[];
    }
  | { readonly type: 'setFields'; readonly entity: Handle; readonly fields: OtherFields }
  | { readonly type: 'setHeader'; readonly header: WorldHeader };

/** Applies a command and returns the one that takes it back. A refused command changes nothing. */
export function applyCommand(world: World, command: WorldCommand): WorldCommand {
  switch (command.type) {
    case 'spawn': {
      const { fields, parent } = command;
      const transform = storable(fields.transform, fields);
      const stored = transform === fields.transform ? fields : { ...fields, transform };
      return { type: 'despawn', entity: world.spawn(stored, parent) };
    }
    case 'despawn':
      return { type: 'restore', entities: world.despawn(command.entity) };
    case 'restore':
      world.restore(command.entities);
      return { type: 'despawn', entity: command.entities[0].handle };
    case 'setName': {
      const { name } = world.get(command.entity);
      world.update(command.entity, { name: command.name });
      return { ...command, name };
    }
    case 'setTransform': {
      const entity = world.get(command.entity);
      const transform = storable(command.transform, entity);
      if (!command.force) checkZLock(entity, transform);
      world.setTransform(command.entity, transform);
      return { type: 'setTransform', entity: command.entity, transform: entity.transform, force: true };
    }
    case 'setParent': {
      const { parent } = world.get(command.entity);
      world.setParent(command.entity, command.parent);
      return { ...command, parent };
    }
    case 'setComponent':
    case 'removeComponent': {
      const { entity, key } = command;
      const payload = world.component(entity, key);
      world.setComponent(entity, key, command.type === 'setComponent' ? command.payload : undefined);
      return payload === undefined
        ? { type: 'removeComponent', entity, key }
        : { type: 'setComponent', entity, key, payload };
    }
    case 'patchComponent':
      return { ...command, patches: world.patchComponent(command.entity, command.key, command.patches) };
    case 'setFields': {
      const before = world.get(command.entity);
      world.update(command.entity, command.fields);
      const names = Object.keys(command.fields) as (keyof OtherFields)[];
      return { ...command, fields: Object.fromEntries(names.map((name) => [name, before[name]])) };
    }
    case 'setHeader': {
      const { header } = world;
      world.header = command.header;
      return { ...command, header };
    }
  }
}

function storable(transform: Transform3D | undefined, owner: Partial<EntityFields>): Transform3D | undefined {
  if (!transform) return undefined;
  if (isFiniteTransform(transform)) return roundTransform(transform);
  const message = `The transform of "${displayName(owner)}" needs finite numbers.`;
  throw new KilnError('not-finite', message, { entity: owner.id });
}

function checkZLock(entity: Entity, next: Transform3D | undefined): void {
  if (!entity.transform?.zLocked || next?.position[2] === entity.transform.position[2]) return;
  const message = `"${displayName(entity)}" is locked to its plane. Unlock Z first.`;
  throw new KilnError('z-locked', message, { entity: entity.id });
}
