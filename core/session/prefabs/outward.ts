/**
 * A prefab cannot name an entity of the document that it came from, since its other instances would name
 * that entity too. So such a reference stays behind, as an override of the one instance.
 */
import { namesEntity } from '../../build/scene/reader';
import { readingOf } from '../../build/stamp';
import { BUILDER, marksOf } from '../../build/state';
import { listReferences, meansEntity, type ComponentRegistry, type Reference } from '../../components';
import type { EntityDocument } from '../../document';
import { rewriteEntity } from '../../edit/saved-form';
import type { Transaction } from '../../history';
import { getPath } from '../../json/value';
import { resolveEntityReference } from '../../prefab';
import type { Entity, World } from '../../world';

export class OutwardReferences {
  private readonly held: { readonly holder: Entity; readonly reference: Reference }[] = [];

  /** What a builder wrote or is given is left alone, since that would put it out of date, except for an entity param. */
  constructor(
    world: World,
    private readonly registry: ComponentRegistry,
    entities: readonly Entity[],
    isInside: (target: Entity) => boolean,
  ) {
    for (const holder of entities) {
      if (marksOf(holder.editor)) continue;
      for (const reference of listReferences(registry, holder.components, { loose: true })) {
        const isParam = reference.component === BUILDER;
        if (
          isParam
            ? !namesEntity(holder, readingOf(world, holder).reads, reference.value)
            : !meansEntity(reference)
        )
          continue;
        const target = resolveEntityReference(world, holder.handle, reference.value);
        if (target !== undefined && !isInside(world.get(target))) this.held.push({ holder, reference });
      }
    }
  }

  /** Entities in their saved form, with those references empty. */
  without(entities: readonly EntityDocument[]): EntityDocument[] {
    const named = new Map<string | undefined, Set<string>>();
    for (const { holder, reference } of this.held) {
      const saved = holder.link?.instance ?? holder.id;
      named.set(saved, (named.get(saved) ?? new Set<string>()).add(reference.value));
    }
    return entities.map((entity) => {
      const values = named.get(entity.id);
      const blank = (reference: Reference): string | undefined =>
        (reference.component === BUILDER || meansEntity(reference)) && values!.has(reference.value)
          ? ''
          : undefined;
      return values ? rewriteEntity(this.registry, entity, blank, { loose: true }) : entity;
    });
  }

  /** Gives each reference back to its entity, where it has gone. Answers whether any had. */
  restore(tx: Transaction, renamed: ReadonlyMap<string, string> = new Map()): boolean {
    let restored = false;
    for (const { holder, reference } of this.held) {
      const { component, path, value } = reference;
      const handle = tx.world.find(renamed.get(holder.id!) ?? holder.id!);
      if (handle === undefined || getPath(tx.world.get(handle).components, [component, ...path]) === value)
        continue;
      tx.patchComponent(handle, component, [{ path, value }]);
      restored = true;
    }
    return restored;
  }
}
