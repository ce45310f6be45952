import { z } from 'zod';
import { isJsonObject, type JsonObject } from '../../json/value';
import {
  documentId,
  entityId,
  entityIds,
  json,
  jsonPath,
  projectPath,
  request,
  transform,
  vec2,
  vec3,
} from '../define';

const onDocument = { document: documentId };
const onEntities = { document: documentId, entities: entityIds };
const onComponent = { ...onEntities, component: z.string().min(1) };
const text = z.string().refine((value) => !/\p{Surrogate}/u.test(value), 'expected well-formed text');
/** Replaces the name of the undo step. */
const label = z.string().optional();
/** Where a new entity goes. `position` is in the world; without it the entity sits on its parent. */
const placement = { parent: entityId.optional(), position: z.union([vec2, vec3]).optional() };

export const requests = {
  /** Answers with the new id. */
  'edit.add': request({
    ...onDocument,
    ...placement,
    name: text.optional(),
    scale: vec3.optional(),
    components: z
      .custom<JsonObject>((value) => isJsonObject(value) && json.safeParse(value).success)
      .optional(),
  }).returns<string>(),
  /** A sprite of a project image, sized from the `pixels` of the image or frame. */
  'edit.addSprite': request({
    ...onDocument,
    ...placement,
    path: projectPath,
    frame: text.optional(),
    name: text.optional(),
    pixels: z.tuple([z.number().positive(), z.number().positive()]).readonly(),
  }).returns<string>(),
  'edit.delete': request(onEntities),
  /** No name leaves the entities going by their ids. */
  'edit.rename': request({ ...onEntities, name: text.optional() }),
  /** Local unless `space` says otherwise. Null removes a transform; one without `zLocked` keeps its lock. */
  'edit.setTransforms': request({
    ...onDocument,
    label,
    space: z.enum(['local', 'world']).optional(),
    transforms: z
      .array(
        z.strictObject({
          entity: entityId,
          transform: transform.nullable().optional(),
          /** In place of a transform, a local position alone, which is a third as much to send and to check. */
          position: vec3.optional(),
          /** A new cell for an entity that a grid places. */
          cell: z.tuple([z.int(), z.int()]).readonly().optional(),
        }),
      )
      .readonly(),
  }),
  /** `component` is a type. An entity that has one already gets another as `type#2`, if `another` is set. */
  'edit.addComponent': request({ ...onComponent, another: z.boolean().optional() }),
  'edit.setComponent': request({ ...onComponent, payload: json, label }),
  'edit.removeComponent': request(onComponent),
  /**
   * Sets `value` at `path`, spelt and checked by the component's definition, or one of `values` for each
   * entity. No value removes the member or list item. A component that is absent is added first.
   */
  'edit.setField': request({
    ...onComponent,
    label,
    path: jsonPath,
    value: json.optional(),
    values: z
      .array(z.strictObject({ value: json.optional() }))
      .readonly()
      .optional(),
  }),
  /** Keeps world poses. With `order`, the entities also go before or after a child of the new parent. */
  'edit.reparent': request({
    ...onEntities,
    parent: entityId.optional(),
    order: z.strictObject({ side: z.enum(['before', 'after']), sibling: entityId }).optional(),
  }),
  'edit.setFlag': request({
    ...onEntities,
    flag: z.enum(['hidden', 'locked', 'disabled']),
    value: z.boolean(),
  }),
  /** Answers with the ids of the copies of the topmost of `entities`, in the order given. */
  'edit.duplicate': request(onEntities).returns<string[]>(),
  'edit.group': request(onEntities).returns<string>(),
  /** Moves the children of each entity up a level and deletes it. Answers with the children. */
  'edit.ungroup': request(onEntities).returns<string[]>(),
  /** Answers with the text for the clipboard. A cut is pasted under its own ids, once the caller has deleted it. */
  'edit.copy': request({ ...onEntities, cut: z.boolean().optional() }).returns<string>(),
  'edit.paste': request({ ...onDocument, text: z.string(), parent: entityId.optional() }).returns<string[]>(),
  'edit.setSceneName': request({ ...onDocument, name: text.optional() }),
  /** Sets a value at `path` in `metadata.editor`. No value removes it. */
  'edit.setSceneSetting': request({
    ...onDocument,
    path: z.array(z.string()).min(1).readonly(),
    value: json.optional(),
  }),
};

export const events = {};
