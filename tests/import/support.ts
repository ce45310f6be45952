import { expect } from 'vitest';
import { toProblem, type Problem } from '../../core/base/problem';
import { BUILT_IN_COMPONENTS } from '../../core/components';
import { readDocument, writeDocument } from '../../core/document';
import { planImport, projectSource } from '../../core/import';
import { FileIndex, MemoryFiles } from '../../core/project';
import type { FileTree } from '../support/folders';
import { ART } from './maps';

export interface SavedEntity {
  readonly id: string;
  readonly name?: string;
  readonly parent?: string;
  readonly disabled?: boolean;
  readonly transform_3d: { position: number[]; rotation: number[]; scale: number[] };
  readonly components: Record<string, Record<string, unknown>>;
  readonly editor: Record<string, unknown>;
  readonly prefab?: unknown;
}

export interface Imported {
  readonly project: MemoryFiles;
  readonly text: string;
  readonly entities: readonly SavedEntity[];
  readonly added: readonly string[];
  /** One on each line. */
  readonly notes: string;
  entity(id: string): SavedEntity;
}

/** Imports a map that lies in a project beside ART, and checks that the scene is valid and canonical. */
export function imported(content: string | Uint8Array, others: FileTree = {}, map = 'map.tmx'): Imported {
  const project = new MemoryFiles({ ...ART, ...others, [map]: content });
  const source = projectSource(project, new FileIndex(project.list()));
  const { writes, notes } = planImport({ source, map, project, scene: 'level.scene' });
  expect(writes.filter(({ path }) => project.read(path))).toEqual([]);
  project.write(writes);
  const text = project.text('level.scene')!;
  const { document, warnings } = readDocument(text, { file: 'level.scene' });
  expect(warnings).toEqual([]);
  expect(writeDocument(document) === text).toBe(true);
  expect(document.entities.flatMap(({ components }) => BUILT_IN_COMPONENTS.validateAll(components))).toEqual(
    [],
  );
  const { entities } = JSON.parse(text) as { entities: SavedEntity[] };
  return {
    project,
    text,
    entities,
    added: writes.slice(1).map(({ path }) => path),
    notes: notes.map(({ message }) => message).join('\n'),
    entity: (id) =>
      entities.find((entity) => entity.id === id) ??
      expect.fail(`No ${id} among ${entities.map((each) => each.id).join()}`),
  };
}

export function refusal(...args: Parameters<typeof imported>): Problem {
  try {
    imported(...args);
  } catch (error) {
    return toProblem(error);
  }
  return expect.fail('The map was imported.');
}
