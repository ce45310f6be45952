import { z } from 'zod';
import { ExactNumber, type Json } from '../json/value';

export interface RequestSpec<Args, Result> {
  readonly args: z.ZodType<Args>;
  /** Never present: it only carries the type. */
  readonly result?: Result;
}

export interface EventSpec<Payload> {
  /** Never present: it only carries the type. */
  readonly payload?: Payload;
}

/** Declares a request by its arguments, which are checked at run time, and its result. */
export function request<Shape extends z.ZodRawShape>(
  shape: Shape,
): RequestSpec<z.infer<z.ZodObject<Shape>>, void> & {
  returns<Result>(): RequestSpec<z.infer<z.ZodObject<Shape>>, Result>;
} {
  const args = z.strictObject(shape) as z.ZodType<z.infer<z.ZodObject<Shape>>>;
  return { args, returns: () => ({ args }) };
}

export function event<Payload = undefined>(): EventSpec<Payload> {
  return {};
}

export const documentId = z.int().nonnegative();
export const entityId = z.string();
export const entityIds = z.array(entityId).readonly();
export const projectPath = z.string().min(1);
export const vec2 = z.tuple([z.number(), z.number()]).readonly();
export const vec3 = z.tuple([z.number(), z.number(), z.number()]).readonly();
export const quat = z.tuple([z.number(), z.number(), z.number(), z.number()]).readonly();
export const transform = z.object({
  position: vec3,
  rotation: quat,
  scale: vec3,
  zLocked: z.boolean().optional(),
});
export const jsonPath = z.array(z.union([z.string(), z.int().nonnegative()])).readonly();
/** Passed through as it is: `z.json()` would refuse exact numbers and drop a key named `__proto__`. */
export const json = z.custom<Json>(isJson, 'expected JSON');

function isJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean';
  return value === null || value instanceof ExactNumber || Object.values(value).every(isJson);
}
