/** An author whose project is a real folder: they save and move files, other programs write them, and Kiln is killed. */
import fs from 'node:fs';
import { expect, vi } from 'vitest';
import { readDocument, writeDocument } from '../../../core/document';
import { loadWorld } from '../../../core/prefab';
import type { DiskFiles } from '../../../electron/project/disk-files';
import type { TestEditor } from '../../support/editor';
import { savedText } from '../../support/laws';
import { Author, type Actions } from './author';
import { keyOf, type Facts } from './ledger';
import { builder, coin } from './project';

const WRITES = [
  'renameSync',
  'linkSync',
  'copyFileSync',
  'rmSync',
  'unlinkSync',
  'rmdirSync',
  'mkdirSync',
  'writeFileSync',
  'writeSync',
] as const;
const OTHER_NAME: Record<string, string> = {
  parts: 'pieces',
  pieces: 'parts',
  levels: 'stages',
  stages: 'levels',
};

export class Desk extends Author {
  /** What the scene's file holds. */
  private saved: Facts = this.facts;
  cleanSteps = 0;

  override async check(): Promise<void> {
    const { editor } = this;
    await editor.settled();
    // An undo can bring back the paths from before a move, and the banner offers to follow them.
    if (editor.last('assets.oldPaths')?.moves.length) await editor.send('assets.followMoves', {});
    await super.check();
    const { dirty, path } = editor.document;
    if (dirty) return;
    // A file counts from where its prefabs' maps began when it was saved, so it is opened before it is compared.
    const { document } = readDocument(editor.read(path)!);
    const opened = () => savedText(loadWorld(document, editor.session.prefabs.libraryFor(path)), 'scene');
    if (writeDocument(document) !== editor.text()) expect(opened(), 'clean means saved').toBe(editor.text());
    this.saved = this.facts;
    this.cleanSteps++;
  }

  private moveFolder(): Promise<unknown> {
    const [from] = this.path(this.run.pick(['level.scene', 'row.ts'])).split('/');
    this.say(from);
    return this.editor.send('assets.move', { from, to: OTHER_NAME[from] });
  }

  /** From some write on, nothing reaches the disk: a dead process tidies nothing up either. */
  private async kill(during: () => Promise<unknown>): Promise<void> {
    let left = this.run.below(14);
    this.say(`after ${left} writes`);
    const spies = WRITES.map((name) => {
      const real = fs[name] as (...args: unknown[]) => unknown;
      const write = (...args: unknown[]) => (left-- > 0 ? real(...args) : expect.unreachable('killed'));
      return vi.spyOn(fs, name).mockImplementation(write as never);
    });
    await during().catch(() => undefined);
    spies.forEach((spy) => spy.mockRestore());
    if (left < 0) this.run.succeeded.add('killed inside a write');
  }

  /** Starts the next run after a crash, and recovers the unsaved work. */
  private async restart(during?: () => Promise<unknown>): Promise<void> {
    const old = this.editor as unknown as TestEditor<DiskFiles>;
    await old.session.recovery.flush();
    if (during) await this.kill(during);
    const [{ facts }, text, scene] = [this, old.text(), old.document.path];
    const script = [...old.session.index.paths].find((path) => path.endsWith('row.ts'))!;
    const unsaved = await old.send('files.unsaved');
    const editor = (this.editor = (await old.crash()) as never as TestEditor<never>);
    const parts = ['row.ts', 'coin.prefab', 'chest.prefab', 'room.prefab'].map((name) => this.path(name));
    expect(new Set(parts.map((path) => path.split('/')[0])).size, 'a move is whole or not at all').toBe(1);
    if (editor.read(scene) === text) this.saved = facts;
    this.earlier = new Map();
    this.facts = this.saved;
    await this.open();
    await editor.send('files.recover', { restore: true });
    if (scene === this.path('level.scene') && script === this.path('row.ts')) {
      editor.open(scene);
      this.facts = facts;
      return this.remember(this.saved);
    }
    // The move arrived and the kill came before the next backup, so the work returns under its old paths.
    if (unsaved.includes(scene)) expect(savedText(editor.open(scene).world, 'scene')).toBe(text);
    if (unsaved.includes(script)) expect(editor.session.scripts.text(script)).toContain(`// ${this.typed}.`);
    for (const path of [script, this.path('row.ts')]) editor.session.scripts.discard(path);
    for (const { id } of [...editor.session.documents])
      await editor.session.request('files.close', { document: id, discard: true });
    this.typed = this.typedMark();
    this.earlier = new Map();
    await this.open();
  }

  get fileActions(): Actions {
    const { editor, run } = this;
    const { send, document } = editor;
    return {
      save: () => send('files.saveAll', {}),
      revert: async () => {
        await send('files.revert', {});
        this.facts = this.saved;
      },
      drag: async () => {
        document.beginGesture();
        try {
          await editor.move('row', 1, 1);
          editor.changeOutside({ [this.path('coin.prefab')]: coin(run.below(12)) });
          await editor.move('row', 2, 2);
        } finally {
          document.endGesture({ cancel: true });
        }
      },
      breakCoin: async () => {
        const path = this.path('coin.prefab');
        const text = editor.read(path);
        await editor.write(path, run.pick(['{', undefined]));
        expect(this.inspection.faults(this.facts)).toEqual([]);
        await editor.write(path, text);
      },
      changeScene: async () => {
        const added = { entity: `outside-${run.unique()}`, aspect: 'exists', value: 'true' };
        const { document: saved } = readDocument(editor.read(document.path)!);
        const entity = { id: added.entity, components: {}, disabled: false, editor: {} };
        const wasDirty = document.dirty;
        await editor.write(document.path, writeDocument({ ...saved, entities: [...saved.entities, entity] }));
        this.saved = new Map(this.saved).set(keyOf(added), added);
        if (wasDirty) {
          await expect(editor.save()).rejects.toThrow();
          await send('merge.outside', { path: document.path });
          // A recovered backup may be older than the last merge, whose changes then come up again.
          for (let pending; (pending = editor.session.merges.pending);)
            await send('merge.resolve', {
              choices: pending.conflicts.map(({ id }) => [id, 'ours'] as const),
            });
        }
        this.facts = new Map(this.facts).set(keyOf(added), added);
      },
      changeScript: async () => {
        const [path, mark] = [this.path('row.ts'), `written ${run.unique()}`];
        const { dirty } = await send('scripts.open', { path });
        await editor.write(path, builder(run.below(6), mark, path.split('/')[0]));
        const keep = dirty ? run.pick(['mine', 'disk'] as const) : 'disk';
        if (dirty) {
          await send('files.saveAll', {}).catch(() => undefined);
          expect([editor.read(path), editor.session.scripts.text(path)]).toEqual(
            [mark, this.typed].map((text) => expect.stringContaining(text)),
          );
          await send('scripts.resolve', { path, keep });
          this.compared.add(mark);
        }
        if (keep === 'disk') this.typed = mark;
      },
      moveFolder: () => this.moveFolder(),
      newWindow: () => editor.session.attach(),
      crash: () => this.restart(),
      killInSave: () => this.restart(() => send('files.saveAll', {})),
      killInMove: () => this.restart(() => this.moveFolder()),
    };
  }
}
