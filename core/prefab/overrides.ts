/** One entity of an instance: what its overrides make of it, and the overrides that its live state needs. */
import type { EntityContent, EntityDocument, EntityOverride } from '../document/types';
import { EMPTY_OBJECT, isEmptyObject, jsonEqual, type JsonObject } from '../json/value';
import { transformsEqual } from '../math/transform';
import { applyOverride, updatePatchOf } from './items';

export const NO_OVERRIDE: EntityOverride = Object.freeze({});

/** By patch, the last components made with it. An entity that still has this very object is unedited. */
const lastPatched = new WeakMap<JsonObject, { readonly base: JsonObject; readonly result: JsonObject }>();

export function patchedComponents(base: JsonObject, patch: JsonObject | undefined): JsonObject {
  if (!patch) return base;
  let last = lastPatched.get(patch);
  if (last?.base !== base) lastPatched.set(patch, (last = { base, result: applyOverride(base, patch) }));
  return last.result;
}

/** The last answer for each live map. Instances share their maps, so a thousand of them ask the same question. */
const lastCompared = new WeakMap<JsonObject, { readonly stated: JsonObject; readonly same: boolean }>();

/** `stated` must come from a document, where nothing changes in place. */
export function sameComponents(stated: JsonObject, live: JsonObject): boolean {
  if (stated === live) return true;
  let last = lastCompared.get(live);
  if (last?.stated !== stated) lastCompared.set(live, (last = { stated, same: jsonEqual(stated, live) }));
  return last.same;
}

/** An inner entity of an instance. The prefab's own `editor` map never carries over. */
export function overridden(base: EntityContent, override: EntityOverride = NO_OVERRIDE): EntityContent {
  return {
    name: override.name ?? base.name,
    transform: override.transform ?? base.transform,
    components: patchedComponents(base.components, override.components),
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

/** For the components of a live entity, the patch that is known to give them. It spares each stroke a look at the whole map. */
export const recordedBy = new WeakMap<JsonObject, JsonObject>();

/** `stored`, plus whatever it takes to give the components of `live`. Returns `stored` if that is nothing. */
export function withComponentsOf(
  stored: EntityOverride,
  base: EntityContent,
  live: EntityContent,
): EntityOverride {
  if (stored.components && recordedBy.get(live.components) === stored.components) return stored;
  const shown = patchedComponents(base.components, stored.components);
  if (sameComponents(shown, live.components)) return stored;
  const before = stored.components ?? EMPTY_OBJECT;
  const components = updatePatchOf(before, base.components, shown, live.components);
  if (components === before) return stored;
  return { ...stored, components: isEmptyObject(components) ? undefined : components };
}

/** `stored`, plus whatever it takes to give the inner entity `live`, its components aside. Returns `stored` if that is nothing. */
export function updateOverride(
  stored: EntityOverride,
  base: EntityContent,
  live: EntityContent,
): EntityOverride {
  let override = stored;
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
