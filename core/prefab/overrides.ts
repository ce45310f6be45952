/** One entity of an instance: what its overrides make of it, and the overrides that its live state needs. */
import type { EntityContent, EntityDocument, EntityOverride } from '../document/types';
import { EMPTY_OBJECT, isEmptyObject, jsonEqual } from '../json/value';
import { transformsEqual } from '../math/transform';
import { patchMembers, updateMembers } from './merge-patch';

export const NO_OVERRIDE: EntityOverride = Object.freeze({});

/** An inner entity of an instance. The prefab's own `editor` map never carries over. */
export function overridden(base: EntityContent, override: EntityOverride = NO_OVERRIDE): EntityContent {
  return {
    name: override.name ?? base.name,
    transform: override.transform ?? base.transform,
    components: override.components ? patchMembers(base.components, override.components) : base.components,
    disabled: override.disabled ?? base.disabled,
    editor: override.editor ?? EMPTY_OBJECT,
    extra: base.extra,
  };
}

/** The root of an instance, on which the instance's own fields win. */
export function overriddenRoot(
  base: EntityContent,
  override: EntityOverride | undefined,
  instance: EntityDocument,
): EntityContent {
  const root = override ? overridden(base, override) : base;
  return {
    name: instance.name ?? root.name,
    transform: instance.transform ?? root.transform,
    components: root.components,
    disabled: instance.disabled || root.disabled,
    editor: instance.editor,
    extra: instance.extra,
  };
}

export function isEmptyOverride({
  name,
  transform,
  disabled,
  components,
  editor,
  extra,
}: EntityOverride): boolean {
  if (name !== undefined || transform !== undefined || disabled !== undefined) return false;
  return [components, editor, extra].every((map) => map === undefined || isEmptyObject(map));
}

/** `stored`, plus whatever it takes to give the components of `live`. Returns `stored` if that is nothing. */
export function withComponentsOf(
  stored: EntityOverride,
  base: EntityContent,
  live: EntityContent,
): EntityOverride {
  if (!stored.components && live.components === base.components) return stored;
  const before = stored.components ?? EMPTY_OBJECT;
  const components = updateMembers(before, base.components, live.components);
  if (components === before) return stored;
  return { ...stored, components: isEmptyObject(components) ? undefined : components };
}

/** `stored`, plus whatever it takes to give the inner entity `live`. Returns `stored` if that is nothing. */
export function updateOverride(
  stored: EntityOverride,
  base: EntityContent,
  live: EntityContent,
): EntityOverride {
  let override = withComponentsOf(stored, base, live);
  if (live.name !== (stored.name ?? base.name)) override = { ...override, name: live.name };
  if (!transformsEqual(live.transform, stored.transform ?? base.transform)) {
    override = { ...override, transform: live.transform };
  }
  if (live.disabled !== (stored.disabled ?? base.disabled))
    override = { ...override, disabled: live.disabled };
  if (!jsonEqual(live.editor, stored.editor ?? EMPTY_OBJECT)) {
    override = { ...override, editor: isEmptyObject(live.editor) ? undefined : live.editor };
  }
  return override;
}
