import { KilnError } from '../base/problem';
import { FREE_JSON, withFieldValue } from '../components';
import type { DocumentMetadata } from '../document/types';
import type { Transaction } from '../history';
import { isJsonObject, numberOf, type Json, type JsonObject } from '../json/value';

export const DEFAULT_PIXELS_PER_UNIT = 16;

export function pixelsPerUnit({ editor }: DocumentMetadata): number {
  const value = numberOf(editor.pixelsPerUnit);
  return value !== undefined && value > 0 ? value : DEFAULT_PIXELS_PER_UNIT;
}

/** Whether the hierarchy's order decides what is in front. In a scene without the setting, ancestors and ids do. */
export function drawsByHierarchy({ editor }: DocumentMetadata): boolean {
  return editor.drawOrder === 'hierarchy';
}

/** The draw layers that have a name, lowest first. */
export function namedLayers({ editor: { layers } }: DocumentMetadata): [layer: number, name: string][] {
  return Object.entries(isJsonObject(layers) ? layers : {})
    .flatMap(([key, name]): [number, string][] =>
      /^-?\d+$/.test(key) && typeof name === 'string' ? [[Number(key), name]] : [],
    )
    .sort(([a], [b]) => a - b);
}

export function setMetadata(tx: Transaction, change: Partial<DocumentMetadata>): void {
  const { header } = tx.world;
  tx.setHeader({ ...header, metadata: { ...header.metadata, ...change } });
}

/** Sets a value in `metadata.editor`, or removes it. */
export function setSceneSetting(tx: Transaction, path: readonly string[], value: Json | undefined): void {
  if (
    path[0] === 'pixelsPerUnit' &&
    value !== undefined &&
    !(path.length === 1 && (numberOf(value) ?? 0) > 0)
  ) {
    throw new KilnError('invalid-field', 'Pixels per unit must be a number above 0.');
  }
  if (path[0] === 'layers' && path.length > 1 && value !== undefined && !/^(0|-?[1-9]\d*)$/.test(path[1])) {
    throw new KilnError('invalid-field', 'A layer is a whole number, such as 0 or -1.');
  }
  setMetadata(tx, {
    editor: withFieldValue(FREE_JSON, tx.world.header.metadata.editor, path, value) as JsonObject,
  });
}
