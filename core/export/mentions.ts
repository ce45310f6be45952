import type { Place } from '../base/problem';
import { componentType, kilnBuilder, listReferences, type ComponentRegistry } from '../components';
import type { SceneDocument } from '../document';
import { parseJson } from '../json/parse';
import { EMPTY_OBJECT, isJsonArray, isJsonObject, type Json } from '../json/value';

/** A string that may name a file. */
export interface Mention {
  readonly value: string;
  /** A declared asset field, any other whole string, or a piece of a computed one. */
  readonly certainty: 'asset' | 'maybe' | 'piece';
  readonly place: Place;
}

export function* documentMentions(
  document: SceneDocument,
  file: string,
  registry: ComponentRegistry,
): Generator<Mention> {
  for (const { id, components, prefab } of document.entities) {
    const place = { file, entity: id };
    if (prefab) yield { value: prefab.source, certainty: 'asset', place };
    const patches = Object.values(prefab?.overrides ?? {}).map(
      (override) => override.components ?? EMPTY_OBJECT,
    );
    for (const payloads of [components, ...patches]) {
      for (const { kind, value, component } of listReferences(registry, payloads, { loose: true })) {
        // What a builder made is in the scene already, so a game needs neither its code nor its params.
        if (kind === 'entity' || componentType(component) === kilnBuilder.type) continue;
        yield { value, certainty: kind === 'asset' ? 'asset' : 'maybe', place };
      }
    }
  }
}

/** Every face's sprite, and any other string, such as an animation's frame, that may name an image. */
export function* tileSetMentions(bytes: Uint8Array, file: string): Generator<Mention> {
  const members: [key: string, value: Json][] = [['', parseJson(bytes, file)]];
  for (const [key, value] of members) {
    if (typeof value === 'string')
      yield { value, certainty: key === 'sprite' ? 'asset' : 'maybe', place: { file } };
    else if (isJsonArray(value) || isJsonObject(value))
      for (const member of Object.entries(value)) members.push(member);
  }
}

/** The quoted strings of a script in a language that Kiln does not parse. One may lie in a comment. */
export function quotedMentions(text: string, file: string): Mention[] {
  return text.split('\n').flatMap((line, index) =>
    Array.from(line.replace(/^\s*\/\/.*/, '').matchAll(/"([^"\\]*)"/g), (match): Mention => ({
      value: match[1],
      certainty: 'maybe',
      place: { file, line: index + 1, column: match.index + 1 },
    })),
  );
}
