import { readDocument, writeDocument } from '../../core/document';

export function documentText(kind: 'scene' | 'prefab', entities: readonly object[]): string {
  const text = JSON.stringify({ format_version: kind === 'scene' ? 10 : 1, entities });
  return writeDocument(readDocument(text, { kind }).document);
}

/** A canonical scene of named entities, by id. */
export function sceneText(names: Record<string, string>, ...more: object[]): string {
  return documentText('scene', [...Object.entries(names).map(([id, name]) => ({ id, name })), ...more]);
}
