import { expect } from 'vitest';
import { listNotes, listPins, type NoteRow, type PinRow } from '../../core/build';
import { MemoryFiles } from '../../core/project';
import type { Declined, TargetStatus } from '../../core/protocol/features/builders';
import type { Entity } from '../../core/world';
import { TestEditor } from '../support/editor';

export const SCRIPT = 'builders/main.ts';
export const SCENE = 'level.scene';

/** A builder's file. `body` starts on line 4. */
export function builder(body: string, { params = '{}', top = '' } = {}): string {
  return `import { defineBuilder, noise, grid, alongPath, scatter, pick, fillTilemap } from 'kiln'; ${top}
export default defineBuilder({ params: ${params},
build({ spawn, place, params, random, target, scene }) {
${body}
}});
`;
}

export function target(id: string, payload: object = {}, rest: object = {}): object {
  // The usual time limit is for a machine that is doing nothing else.
  const component = { source: SCRIPT, limits: { seconds: 60 }, ...payload };
  return { id, name: id, components: { 'kiln.builder': component }, ...rest };
}

export function scene(...entities: object[]): string {
  return JSON.stringify({ format_version: 10, metadata: {}, entities });
}

export function coinPrefab({ scale = 0.5, tint = [1, 1, 0, 1] } = {}): string {
  const components = { 'sindri.sprite': { texture: 'procedural:checkerboard', tint } };
  const entities = [
    { id: 'coin', name: 'Coin', transform_3d: { scale: [scale, scale, 1] }, components },
    { id: 'sparkle', name: 'Sparkle', parent: 'coin', transform_3d: {}, components },
  ];
  return JSON.stringify({ format_version: 1, metadata: {}, entities });
}

/** The test editor, with words for builders. Unless told otherwise they mean the target `t` and its script. */
export class Project extends TestEditor {
  /** A scene with the target `t`, unless `files` has another. */
  static async open(script: string, files: Record<string, string> = {}): Promise<Project> {
    const all = { [SCENE]: scene(target('t')), [SCRIPT]: script, 'coin.prefab': coinPrefab(), ...files };
    return new Project(new MemoryFiles(all)).show(SCENE);
  }

  /** Like `open`, then built and saved. */
  static async baked(script: string, files?: Record<string, string>): Promise<Project> {
    const project = await Project.open(script, files);
    await project.rebuild();
    expect(project.status().problem).toBeUndefined();
    await project.save();
    return project;
  }

  async show(path: string): Promise<this> {
    this.open(path);
    await this.settled();
    return this;
  }

  async reopen(): Promise<Project> {
    await this.save();
    this.session.dispose();
    return new Project(this.files).show(this.document.path);
  }

  rebuild(id?: string): Promise<void> {
    return this.send('builders.rebuild', { target: id });
  }

  async type(text: string, path = SCRIPT): Promise<void> {
    await this.send('scripts.edit', { path, text });
    await this.settled();
  }

  script(path = SCRIPT): string | undefined {
    return this.session.scripts.text(path);
  }

  /** The ids of what `owner` has built, by key. */
  ids(owner = 't'): Record<string, string> {
    const owned = this.world.entities().filter(({ editor }) => editor.buildOwner === owner);
    return Object.fromEntries(owned.map(({ editor, id }) => [editor.buildKey as string, id!]));
  }

  keys(owner = 't'): string[] {
    return Object.keys(this.ids(owner)).sort();
  }

  built(key: string, owner = 't'): Entity {
    return this.entity(this.ids(owner)[key] ?? `nothing built as ${key}`);
  }

  position(key: string, owner = 't'): readonly number[] {
    return this.built(key, owner).transform!.position.slice(0, 2);
  }

  status(id = 't'): TargetStatus {
    return this.session.builders.of(this.document).targets.statusOf(id);
  }

  notes(id = 't'): NoteRow[] {
    return listNotes(this.world, this.session.builders.of(this.document).targets.require(id));
  }

  pins(id = 't'): PinRow[] {
    return listPins(this.world, this.session.builders.of(this.document).targets.require(id));
  }

  writeToCode(): Promise<readonly Declined[]> {
    const notes = this.notes().map(({ key, field }) => ({ key, field }));
    return this.session.request('builders.writeToCode', { ...this.on, target: 't', notes });
  }

  decide(decision: 'keep' | 'discard' | 'detach', id = 't', notes = this.notes(id)): Promise<void> {
    const chosen = notes.map(({ key, field }) => ({ key, field }));
    return this.send('builders.decide', { target: id, notes: chosen, decision });
  }
}
