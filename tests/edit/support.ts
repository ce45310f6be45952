import { TestEditor } from '../support/editor';

export const scene = (entities: object[], version = 10) =>
  JSON.stringify({ format_version: version, entities });
export const prefab = (entities: object[]) => scene(entities, 1);

export const openScene = (entities: object[], files: Record<string, string> = {}) =>
  TestEditor.with({ 'a.scene': scene(entities), ...files }, 'a.scene');
