import {
  EMPTY_OBJECT,
  getKey,
  isJsonArray,
  isJsonObject,
  numberOf,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../../json/value';
import { Fault, quote } from '../fault';

/** The JSON of one entity on its way through the migrations. Values are shared, so changes make copies. */
export class OldEntity {
  constructor(
    public json: JsonObject,
    private readonly index: number,
  ) {}

  get transform(): JsonObject {
    return isJsonObject(this.json.transform_3d) ? this.json.transform_3d : EMPTY_OBJECT;
  }

  /** A transform that is not an object is left for the decoder to refuse. */
  setTransformPart(key: 'position' | 'rotation', value: Json): void {
    if (this.json.transform_3d != null && !isJsonObject(this.json.transform_3d)) return;
    this.json = { ...this.json, transform_3d: { ...this.transform, [key]: value } };
  }

  /** The payload of a component, if it is there and is an object. */
  component(type: string): JsonObject | undefined {
    const payload = getKey(this.components, type);
    return isJsonObject(payload) ? payload : undefined;
  }

  setComponent(type: string, payload: Json): void {
    this.json = { ...this.json, components: { ...this.components, [type]: payload } };
  }

  removeComponent(type: string): void {
    this.json = { ...this.json, components: without(this.components, type) };
  }

  renameComponent(from: string, to: string): void {
    const { components } = this;
    if (!Object.hasOwn(components, from)) return;
    if (Object.hasOwn(components, to))
      throw this.refusal(`it has both ${from} and ${to}`, ['components', from]);
    this.json = { ...this.json, components: { ...without(components, from), [to]: components[from] } };
  }

  refusal(cause: string, path: JsonPath): Fault {
    const id = typeof this.json.id === 'string' ? this.json.id : undefined;
    const subject = id === undefined ? `Entity number ${this.index + 1}` : `Entity ${quote(id)}`;
    const message = `${subject} cannot be migrated to the newest format: ${cause}.`;
    return new Fault('migration', message, ['entities', this.index, ...path], id);
  }

  private get components(): JsonObject {
    return isJsonObject(this.json.components) ? this.json.components : EMPTY_OBJECT;
  }
}

export function without(object: JsonObject, ...keys: string[]): JsonObject {
  if (!keys.some((key) => Object.hasOwn(object, key))) return object;
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** The values of a list of exactly `count` numbers. */
export function numbers(value: Json | undefined, count: number): number[] | undefined {
  if (!isJsonArray(value) || value.length !== count) return undefined;
  const values = value.map(numberOf);
  return values.every((item) => item !== undefined) ? values : undefined;
}
