import { expect } from 'vitest';
import { writeDocument } from '../../core/document';
import type { Json } from '../../core/json/value';
import { collapseWorld } from '../../core/prefab';
import { MemoryFiles } from '../../core/project';
import type { ChangeSet } from '../../core/protocol/change-set';
import type { PlacedPrefab } from '../../core/protocol/features/prefabs';
import { applyChangeSet } from '../../core/protocol/mirror';
import type { ArgsOf, PayloadOf, RequestName, ResultOf } from '../../core/protocol/table';
import { createSession, type OpenDocument, type Session } from '../../core/session';
import { World, type Entity } from '../../core/world';
import { picture } from '../support/worlds';

/** A session on a project in memory, with a window's view of it. Requests go to the active document. */
export class Editor {
  readonly files: MemoryFiles;
  readonly session: Session;
  readonly notices: string[] = [];
  private readonly mirrors = new Map<number, World>();
  private readonly placedBy = new Map<number, readonly PlacedPrefab[]>();

  constructor(files: Record<string, string>, first = 'level.scene') {
    this.files = new MemoryFiles(files);
    this.session = createSession(this.files);
    this.session.events.on((name, payload) => {
      if (name === 'notice') this.notices.push((payload as PayloadOf<'notice'>).message);
      if (name === 'prefabs.placed') {
        const { document, prefabs } = payload as PayloadOf<'prefabs.placed'>;
        this.placedBy.set(document, prefabs);
      }
      if (name !== 'document.changed') return;
      const changes = payload as ChangeSet;
      if (!this.mirrors.has(changes.document)) this.mirrors.set(changes.document, new World());
      applyChangeSet(this.mirrors.get(changes.document)!, changes);
    });
    this.session.attach();
    this.open(first);
  }

  get document(): OpenDocument {
    return this.session.active!;
  }

  get world(): World {
    return this.document.world;
  }

  get placed(): readonly PlacedPrefab[] {
    return this.placedBy.get(this.document.id) ?? [];
  }

  get steps(): string[] {
    const { entries, position } = this.document.history;
    return entries.slice(0, position).map(({ label }) => label);
  }

  get problems(): string {
    return this.session.problems.map(({ message }) => message).join('\n');
  }

  /** What a save would write. */
  get text(): string {
    return writeDocument(collapseWorld(this.world, this.document.kind));
  }

  open(path: string): OpenDocument {
    return this.session.documentFiles.open(path);
  }

  do<N extends RequestName>(name: N, args: Omit<ArgsOf<N>, 'document'>): Promise<ResultOf<N>> {
    return this.session.request(name, { ...args, document: this.document.id } as ArgsOf<N>);
  }

  entity(id: string): Entity {
    return this.world.get(this.world.require(id));
  }

  stats(id: string): Json {
    return this.entity(id).components['game.stats'];
  }

  set(id: string, field: string, value: Json): Promise<void> {
    return this.do('edit.setField', { entities: [id], component: 'game.stats', path: [field], value });
  }

  async save(): Promise<string> {
    await this.do('files.save', {});
    return this.files.text(this.document.path)!;
  }

  /** As another program would. Undefined deletes the file. */
  write(path: string, text: string | undefined): void {
    this.files.set(path, text);
    this.session.filesChanged(
      text === undefined ? { present: [], removed: [path] } : { present: [path], removed: [] },
    );
  }

  expectMirrorsAgree(): void {
    for (const { id, world } of this.session.documents)
      expect(picture(this.mirrors.get(id)!)).toEqual(picture(world));
  }
}
