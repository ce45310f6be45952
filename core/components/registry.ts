import { setKey, type Json, type JsonObject } from '../json/value';
import type { ComponentDefinition } from './definition';
import * as builtIn from './definitions';
import { FREE_JSON, type Field } from './field';
import { describeIssue, type FieldIssue } from './validate';

/** The type of the component stored under `key`, which is `type` or `type#part`. */
export function componentType(key: string): string {
  const hash = key.indexOf('#');
  return hash < 0 ? key : key.slice(0, hash);
}

export function isComponentKey(key: string): boolean {
  return /^[^\s#]+(#[A-Za-z0-9_-]+)?$/.test(key);
}

/** `type`, or the first of `type#2`, `type#3`… that `components` does not have. */
export function freeComponentKey(type: string, components: JsonObject): string {
  let key = type;
  for (let part = 2; Object.hasOwn(components, key); part++) key = `${type}#${part}`;
  return key;
}

/** The built-in definitions and a project's own. Never changes: a reload makes a new one. */
export class ComponentRegistry {
  private readonly byType = new Map<string, ComponentDefinition>();

  constructor(readonly declared: readonly ComponentDefinition[] = []) {
    for (const definition of [...declared, ...Object.values(builtIn)])
      this.byType.set(definition.type, definition);
  }

  get all(): ComponentDefinition[] {
    return [...this.byType.values()];
  }

  get(key: string): ComponentDefinition | undefined {
    return this.byType.get(key) ?? this.byType.get(componentType(key));
  }

  /** An unknown component is free JSON. */
  schemaOf(key: string): Field {
    return this.get(key)?.schema ?? FREE_JSON;
  }

  create(key: string): Json {
    return this.get(key)?.create() ?? {};
  }

  spell(key: string, payload: Json): Json {
    return this.get(key)?.spell(payload) ?? payload;
  }

  validate(key: string, payload: Json): FieldIssue[] {
    return this.get(key)?.validate(payload) ?? [];
  }

  /** Spells each of an entity's components. */
  spellAll(components: JsonObject): JsonObject {
    let copy: Record<string, Json> | undefined;
    for (const key of Object.keys(components)) {
      const spelt = this.spell(key, components[key]);
      if (spelt !== components[key]) setKey((copy ??= { ...components }), key, spelt);
    }
    return copy ?? components;
  }

  /** One sentence for each thing wrong with an entity's components. */
  validateAll(components: JsonObject): string[] {
    return Object.keys(components).flatMap((key) =>
      this.validate(key, components[key]).map((issue) => describeIssue(key, issue)),
    );
  }
}

/** For code that has no project. */
export const BUILT_IN_COMPONENTS = new ComponentRegistry();
