import { getKey, isJsonObject, numberOf } from '../../../core/json/value';
import type { Entity, World } from '../../../core/world';
import type { ComponentRegistry } from '../../../core/components';
import { Gesture, request } from '../../shell/app';
import { subjectsOf } from './tools/subjects';
import type { ToolContext } from '../../shell/tools/tool';

/** One drawn component, and the layer that it is on. */
interface Drawn {
  readonly id: string;
  readonly component: string;
  readonly layer: number;
}

function drawnParts(entities: readonly Entity[], registry: ComponentRegistry): Drawn[] {
  return entities.flatMap(({ id, components }) =>
    Object.entries(components).flatMap(([component, payload]) => {
      const schema = registry.get(component)?.schema;
      if (schema?.kind !== 'object' || !Object.hasOwn(schema.fields, 'layer') || !isJsonObject(payload))
        return [];
      return [{ id: id!, component, layer: numberOf(getKey(payload, 'layer')) ?? 0 }];
    }),
  );
}

/** The ids on each layer in use. */
export function entitiesByLayer(world: World, registry: ComponentRegistry): Map<number, string[]> {
  const layers = new Map<number, string[]>();
  for (const { id, layer } of drawnParts(world.entities(), registry)) {
    if (layers.has(layer)) layers.get(layer)!.push(id);
    else layers.set(layer, [id]);
  }
  return layers;
}

function selectedParts(context: ToolContext, registry: ComponentRegistry): Drawn[] {
  const { world, selection } = context;
  const handles = subjectsOf(context, selection.ids).flatMap(({ handle }) => world.subtree(handle));
  return drawnParts(
    handles.map((handle) => world.get(handle)),
    registry,
  );
}

/** Changes the layer of everything that the selection and its descendants draw, as one step. */
async function setLayers(
  { document }: ToolContext,
  label: string,
  parts: readonly Drawn[],
  layerOf: (part: Drawn) => number,
): Promise<void> {
  const gesture = new Gesture(document);
  const requests = [...new Set(parts.map(({ component }) => component))].map((component) => {
    const alike = parts.filter((part) => part.component === component);
    const values = alike.map((part) => ({ value: layerOf(part) }));
    return request('edit.setField', {
      document,
      label,
      component,
      path: ['layer'],
      entities: alike.map(({ id }) => id),
      values,
    });
  });
  const failure = (await Promise.allSettled(requests)).find((result) => result.status === 'rejected');
  await (failure ? gesture.cancel() : gesture.commit());
  if (failure) throw failure.reason;
}

export function moveToLayer(context: ToolContext, registry: ComponentRegistry, layer: number): Promise<void> {
  return setLayers(context, 'Move to layer', selectedParts(context, registry), () => layer);
}

/** One layer forwards or back, or past every other. The selection's parts keep their order among themselves. */
export function restack(
  context: ToolContext,
  registry: ComponentRegistry,
  direction: 1 | -1,
  allTheWay: boolean,
): Promise<void> {
  const parts = selectedParts(context, registry);
  let distance = 1;
  if (allTheWay) {
    const own = new Set(parts.map(({ id }) => id));
    const others = drawnParts(context.world.entities(), registry).filter(({ id }) => !own.has(id));
    const furthest = others.reduce((most, { layer }) => Math.max(most, layer * direction), -Infinity);
    const hindmost = parts.reduce((least, { layer }) => Math.min(least, layer * direction), Infinity);
    distance = Math.max(0, furthest + 1 - hindmost);
  }
  return setLayers(
    context,
    direction > 0 ? 'Bring forward' : 'Send back',
    parts,
    ({ layer }) => layer + direction * distance,
  );
}
