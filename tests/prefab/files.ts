import type { Json } from '../../core/json/value';
import { documentText } from '../files/texts';
import type { TestEditor } from '../support/editor';

/** An entity as a file spells it. */
export type Saved = Record<string, unknown> & { readonly id: string };

export const scene = (...entities: Saved[]): string => documentText('scene', entities);
export const prefab = (...entities: Saved[]): string => documentText('prefab', entities);

export function instance(id: string, source: string, reference: object = {}, rest: object = {}): Saved {
  return { id, ...rest, prefab: { source, ...reference } };
}

export const at = (x: number, y = 0): object => ({ transform_3d: { position: [x, y, 0] } });
export const stats = (values: object): object => ({ components: { 'game.stats': values } });

/** A root, and `sparkle` beneath it. */
export function coin({ speed = 1, glow = 1 } = {}): string {
  return prefab(
    { id: 'coin', name: 'Coin', ...at(0), ...stats({ speed, worth: 1 }) },
    { id: 'sparkle', name: 'Sparkle', parent: 'coin', ...at(0, 1), ...stats({ glow, size: 1 }) },
  );
}

/** A root, `lid`, and a coin as `loot`. */
export function chest(loot: object = {}): string {
  return prefab(
    { id: 'chest', name: 'Chest' },
    { id: 'lid', parent: 'chest', ...stats({ open: false }) },
    instance('loot', 'coin.prefab', loot, { parent: 'chest' }),
  );
}

export const statsOf = (editor: TestEditor, id: string) => editor.entity(id).components['game.stats'];
export const setStat = (editor: TestEditor, id: string, field: string, value: Json) =>
  editor.setField(id, 'game.stats', [field], value);
