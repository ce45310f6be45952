import { afterAll, expect } from 'vitest';
import { listNotes, listPins, type NoteRow, type PinRow, type Sandbox } from '../../core/build';
import { writeDocument } from '../../core/document';
import type { Json } from '../../core/json/value';
import { IDENTITY } from '../../core/math';
import { collapseWorld } from '../../core/prefab';
import { MemoryFiles } from '../../core/project';
import type { ChangeSet } from '../../core/protocol/change-set';
import type { TargetStatus } from '../../core/protocol/features/builders';
import { applyChangeSet } from '../../core/protocol/mirror';
import type { EventName, PayloadOf } from '../../core/protocol/table';
import { createSession, type OpenDocument, type Session } from '../../core/session';
import type { Builders } from '../../core/session/builders/builders';
import { World, type Entity } from '../../core/world';
import { createSandbox } from '../../electron/sandbox';
import { picture } from '../support/worlds';

export const SCRIPT = 'builders/main.ts';
export const SCENE = 'level.scene';

const worker = createSandbox();
afterAll(() => worker.dispose());

/** A builder's file. `body` starts on line 4. */
export function builder(body: string, { params = '{}', top = '' } = {}): string {
  return `import { defineBuilder, noise, grid, alongPath, scatter, pick, fillTilemap } from 'kiln'; ${top}
export default defineBuilder({ params: ${params},
build({ spawn, place, params, random, target }) {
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

/** An editing session on files in memory, with the real sandbox, and a mirror as the window would keep. */
export class Project {
  readonly session: Session;
  readonly builders: Builders;
  readonly events: [EventName, unknown][] = [];
  document!: OpenDocument;
  /** How often the sandbox has been asked to run something. */
  runs = 0;
  private readonly mirrors = new Map<number, World>();

  constructor(readonly files: MemoryFiles) {
    const counted: Sandbox = {
      run: (...args) => (this.runs++, worker.run(...args)),
      warm: () => worker.warm(),
      dispose: () => undefined,
    };
    this.session = createSession(files, { sandbox: counted });
    this.builders = this.session.builders;
    this.session.events.on((name, payload) => {
      if (name !== 'document.changed') return void this.events.push([name, payload]);
      const changes = payload as ChangeSet;
      if (!this.mirrors.has(changes.document)) this.mirrors.set(changes.document, new World());
      applyChangeSet(this.mirrors.get(changes.document)!, changes);
    });
    this.session.attach();
  }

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

  get world(): World {
    return this.document.world;
  }

  get on(): { document: number } {
    return { document: this.document.id };
  }

  get steps(): number {
    return this.document.history.position;
  }

  get bytes(): string {
    expect(picture(this.mirrors.get(this.document.id)!)).toEqual(picture(this.world));
    return writeDocument(collapseWorld(this.world, this.document.kind));
  }

  async show(path: string): Promise<this> {
    this.document = this.session.document(await this.session.request('files.open', { path }));
    await this.builders.settled();
    return this;
  }

  async reopen(): Promise<Project> {
    await this.save();
    this.session.dispose();
    return new Project(this.files).show(this.document.path);
  }

  save(): Promise<void> {
    return this.session.request('files.save', this.on);
  }

  rebuild(id?: string): Promise<void> {
    return this.session.request('builders.rebuild', { ...this.on, target: id });
  }

  async type(text: string, path = SCRIPT): Promise<void> {
    await this.session.request('scripts.edit', { path, text });
    await this.builders.settled();
  }

  text(path = SCRIPT): string | undefined {
    return this.session.scripts.text(path);
  }

  /** As another program would. */
  async write(path: string, text: string | undefined): Promise<void> {
    this.files.set(path, text);
    this.session.filesChanged(
      text === undefined ? { present: [], removed: [path] } : { present: [path], removed: [] },
    );
    await this.builders.settled();
  }

  /** The ids of what `owner` has built, by key. */
  ids(owner = 't'): Record<string, string> {
    const owned = this.world.entities().filter(({ editor }) => editor.buildOwner === owner);
    return Object.fromEntries(owned.map(({ editor, id }) => [editor.buildKey as string, id!]));
  }

  keys(owner = 't'): string[] {
    return Object.keys(this.ids(owner)).sort();
  }

  entity(id: string): Entity {
    return this.world.get(this.world.require(id));
  }

  built(key: string, owner = 't'): Entity {
    return this.entity(this.ids(owner)[key] ?? `nothing built as ${key}`);
  }

  position(key: string, owner = 't'): readonly number[] {
    return this.built(key, owner).transform!.position.slice(0, 2);
  }

  move(id: string, x: number, y: number): Promise<void> {
    const transform = { ...(this.entity(id).transform ?? IDENTITY), position: [x, y, 0] as const };
    return this.session.request('edit.setTransforms', {
      ...this.on,
      transforms: [{ entity: id, transform }],
    });
  }

  setField(id: string, component: string, path: (string | number)[], value: Json): Promise<void> {
    return this.session.request('edit.setField', { ...this.on, entities: [id], component, path, value });
  }

  remove(id: string): Promise<void> {
    return this.session.request('edit.delete', { ...this.on, entities: [id] });
  }

  status(id = 't'): TargetStatus {
    return this.builders.of(this.document).targets.statusOf(id);
  }

  notes(id = 't'): NoteRow[] {
    return listNotes(this.world, this.builders.of(this.document).targets.require(id));
  }

  pins(id = 't'): PinRow[] {
    return listPins(this.world, this.builders.of(this.document).targets.require(id));
  }

  decide(decision: 'keep' | 'discard' | 'detach', id = 't', notes = this.notes(id)): Promise<void> {
    const chosen = notes.map(({ key, field }) => ({ key, field }));
    return this.session.request('builders.decide', { ...this.on, target: id, notes: chosen, decision });
  }

  last<N extends EventName>(name: N): PayloadOf<N> | undefined {
    return this.events.findLast(([other]) => other === name)?.[1] as PayloadOf<N> | undefined;
  }
}
