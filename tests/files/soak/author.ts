/** Someone who works in the editor at random, by the requests that its tools send, and writes down what they did. */
import { expect } from 'vitest';
import { KilnError } from '../../../core/base/problem';
import { listNotes, ownerOf } from '../../../core/build';
import { targetById } from '../../../core/build/ownership';
import { readState } from '../../../core/build/state';
import { IDENTITY } from '../../../core/math';
import type { Entity } from '../../../core/world';
import type { TestEditor } from '../../support/editor';
import { find, Inspection, isMap, keyOf, shownBy, TARGET, type Fact, type Facts } from './ledger';
import { AUTHORS_SPRITES, BASE_SPRITES, builder, coin, FIRST_PICTURE, type Picture } from './project';

export type Actions = Record<string, () => unknown>;

/** What all the authors of one run share. */
export class Run {
  readonly rooms = new Map<number, Picture>([[0, FIRST_PICTURE]]);
  readonly log: string[] = [];
  readonly succeeded = new Set<string>();
  /** Half of all choices fall on one entity, so that two authors meet. */
  focus = 0;
  private count = 7000;

  constructor(private seed: number) {}

  below(limit: number): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  unique(): number {
    return ++this.count;
  }

  /** Says what led up to a failure. */
  async traced(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      (error as Error).message += `\nat step ${this.log.length}, after:\n${this.log.slice(-40).join('\n')}`;
      throw error;
    }
  }
}

export class Author {
  /** By the history's state number, for undo. */
  protected earlier = new Map<number, Facts>();
  /** What the author typed last into the builder. */
  typed = 'untouched';
  /** The outside texts that the author has seen beside their own. */
  protected readonly compared = new Set<string>();

  constructor(
    readonly run: Run,
    public editor: TestEditor<never>,
    public facts: Facts,
  ) {}

  /** Wherever the file has been moved to. */
  path(name: string): string {
    const found = this.editor.session.files.list().filter((path) => path.endsWith(`/${name}`));
    expect(found, name).toHaveLength(1);
    return found[0];
  }

  async open(): Promise<this> {
    expect(this.editor.open(this.path('level.scene')).failure).toBeUndefined();
    await this.editor.settled();
    this.remember(this.facts);
    return this;
  }

  get inspection(): Inspection {
    const { editor } = this;
    // A merge or a Discard leaves some things to the next run, and a builder that throws has none.
    const isOutOfDate = readState(find(editor.world, TARGET)?.editor ?? {}).hash === undefined;
    const isBroken = editor.session.scripts.text(this.path('row.ts'))!.includes('throw');
    return new Inspection(editor, this.run.rooms, isOutOfDate && isBroken);
  }

  /** `weights` says how much likelier than the rest some actions are. */
  async step(actions: Actions, weights: Record<string, number> = {}): Promise<void> {
    const names = Object.keys(actions).flatMap((name) => Array<string>(weights[name] ?? 1).fill(name));
    await this.perform(this.run.pick(names), actions);
  }

  async perform(name: string, actions: Actions): Promise<void> {
    const before = this.facts;
    this.run.log.push(name);
    try {
      if ((await actions[name]()) !== false) this.run.succeeded.add(name);
    } catch (error) {
      // A refusal is a fine answer to a random request. Any other error is a bug.
      if (!(error instanceof KilnError)) throw error;
      this.say(`refused: ${error.message}`);
    }
    await this.check();
    this.remember(before);
  }

  async check(): Promise<void> {
    const { editor } = this;
    await editor.settled();
    editor.checkLaws();
    expect(editor.heard('notice').filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(this.inspection.faults(this.facts).slice(0, 5)).toEqual([]);
    this.facts = this.inspection.refreshed(this.facts);
    expect(editor.session.scripts.text(this.path('row.ts'))).toContain(`// ${this.typed}.`);
  }

  protected remember(before: Facts): void {
    const { history } = this.editor.document;
    for (const { state } of [history.base, ...history.entries])
      if (!this.earlier.has(state)) this.earlier.set(state, before);
    this.earlier.set(history.state, this.facts);
  }

  protected typedMark(): string {
    return /\/\/ (.*)\./.exec(this.editor.session.scripts.text(this.path('row.ts'))!)![1];
  }

  protected say(detail: string): void {
    this.run.log[this.run.log.length - 1] += ` ${detail}`;
  }

  private note(fact: Fact): void {
    const { kept, maybeKept } = this.facts.get(keyOf(fact)) ?? {};
    this.facts = new Map(this.facts).set(keyOf(fact), { ...fact, kept, maybeKept });
  }

  private forget(test: (fact: Fact) => boolean): void {
    this.facts = new Map([...this.facts].filter(([, fact]) => !test(fact)));
  }

  private choose(test: (entity: Entity) => boolean = () => true): Entity & { id: string } {
    const { run, editor } = this;
    const all = editor.world
      .entities()
      .filter(test)
      .sort((a, b) => (a.id! < b.id! ? -1 : 1));
    const entity = run.below(2) === 0 ? all[run.focus % all.length] : run.pick(all);
    if (!entity) throw new KilnError('none', 'There is no such entity.');
    this.say(entity.id!);
    return entity as Entity & { id: string };
  }

  /** The maps stay where they are, so that a cell has one place in the world. */
  private isLoose = ({ id, handle }: Entity): boolean =>
    id !== TARGET &&
    ![...this.editor.world.subtree(handle)].some((below) => isMap(this.editor.world.get(below)));

  private isBuilt = ({ id }: Entity): boolean => ownerOf(this.editor.world, id!) !== undefined;

  /** Drags a tool over a map as the window does: one gesture, sent again as it grows. Answers with what it painted. */
  private async stroke(map: Entity, sprite: string, document = this.editor.document): Promise<string[]> {
    const { run } = this;
    const area = Math.round(document.world.worldTransform(map.handle).position[0] / 100) * 100;
    const [column, row] = [run.below(9) - 2, run.below(9) - 2];
    const shape = run.pick(['path', 'rectangle'] as const);
    const [width, height] = [1 + run.below(3), shape === 'path' ? 1 : 1 + run.below(3)];
    const point = (right: number, down: number) =>
      [area + column + right + 0.5, -(row + down + 0.5), 0] as const;
    const stamp = { columns: 1, rows: 1, tiles: [{ frame: sprite, flips: 0 }] };
    const ink = sprite === '' ? ({ kind: 'erase' } as const) : ({ kind: 'stamp', stamp } as const);
    const common = {
      document: document.id,
      entity: map.id!,
      label: 'Paint',
      shape,
      origin: point(0, 0),
      ink,
      terrains: [],
    };
    const isCancelled = run.below(10) === 0;
    this.say(`"${sprite}" ${shape} ${column},${row} ${width}×${height}${isCancelled ? ' cancelled' : ''}`);
    document.beginGesture();
    try {
      for (const [right, down] of [
        [0, 0],
        [width - 1, height - 1],
      ])
        await this.editor.session.request('tiles.paint', {
          ...common,
          replace: shape === 'rectangle',
          points: [point(0, 0), point(right, down)],
        });
    } finally {
      document.endGesture({ cancel: isCancelled });
    }
    return Array.from(
      { length: isCancelled ? 0 : width * height },
      (_, n) => `${column + (n % width)},${row + Math.floor(n / width)}`,
    );
  }

  private async decide(decision: 'keep' | 'discard'): Promise<void> {
    const { world } = this.editor;
    const notes = listNotes(world, targetById(world, TARGET)!).map(({ key, field }) => ({ key, field }));
    // An edit that a detached instance could not take is listed too, though its entity is no builder's.
    const { inspection } = this;
    const leftOver = [...this.facts.values()].filter((fact) => !fact.built && inspection.isOnlyNoted(fact));
    await this.editor.send('builders.decide', { target: TARGET, notes, decision });
    // A cell that may show anything may have no note, so Keep need not pin it.
    const isUndecided = ({ built, kept, aspect, value }: Fact): boolean =>
      !!built && !kept && aspect !== 'exists' && value !== undefined;
    if (decision === 'discard')
      this.forget((fact) => leftOver.includes(fact) || (isUndecided(fact) && !fact.maybeKept));
    const decided = decision === 'keep' ? { kept: true } : { value: undefined };
    this.facts = new Map(
      Array.from(this.facts, ([key, fact]) => [key, isUndecided(fact) ? { ...fact, ...decided } : fact]),
    );
  }

  private async goTo(position: number): Promise<void | false> {
    const { document } = this.editor;
    if (position < 0 || position > document.history.entries.length) return false;
    document.goTo(position);
    this.facts = this.earlier.get(document.history.state)!;
    // The step that a script's text made takes that text along. What another program wrote is not saved over.
    const path = this.path('row.ts');
    const [was, is] = [this.typed, this.typedMark()].map((mark) => Number(mark.split(' ')[1] ?? 0));
    if (this.typed.startsWith('written') && is < was && !this.compared.has(this.typed)) {
      this.compared.add(this.typed);
      await expect(this.editor.send('scripts.save', { path })).rejects.toThrow(/Compare/);
      await this.editor.send('scripts.resolve', { path, keep: 'disk' });
    } else this.typed = this.typedMark();
  }

  /** Those that change the scene alone. */
  get sceneActions(): Actions {
    const { editor, run, isLoose, isBuilt } = this;
    const { send, world } = editor;
    return {
      add: async () => {
        const parent = run.below(3) === 0 ? undefined : this.choose().id;
        const name = `New ${run.unique()}`;
        const entity = await send('edit.add', { name, parent });
        this.note({ entity, aspect: 'exists', value: 'true' });
        this.note({ entity, aspect: 'name', value: name });
      },
      delete: async () => {
        const { id, handle } = this.choose(isLoose);
        const gone = [...world.subtree(handle)].map((below) => world.get(below).id!);
        // What waits for an entity that is gone for now goes with the entity that it belongs under.
        const isWaiting = ({ entity, built }: Fact): boolean =>
          !find(world, entity) &&
          (gone.some((above) => entity.startsWith(`${above}/`)) || (!!built && id.startsWith('tower')));
        await editor.remove(id);
        this.forget((fact) => gone.includes(fact.entity) || (fact.aspect !== 'exists' && isWaiting(fact)));
        this.note({ entity: id, aspect: 'exists', value: 'false' });
      },
      rename: async () => {
        const [{ id }, name] = [this.choose(), `Name ${run.unique()}`];
        await send('edit.rename', { entities: [id], name });
        this.note({ entity: id, aspect: 'name', value: name });
      },
      move: async () => {
        const { id, transform = IDENTITY } = this.choose(
          (entity) => isLoose(entity) && (isBuilt(entity) || entity.parent === undefined),
        );
        const position = [run.below(9), run.below(9), run.unique()] as const;
        await send('edit.setTransforms', {
          transforms: [{ entity: id, transform: { ...transform, position } }],
        });
        this.note({ entity: id, aspect: 'depth', value: String(position[2]) });
      },
      setField: async () => {
        const [{ id, components }, worth] = [this.choose(), run.unique()];
        if ('game.coin' in components) await editor.setField(id, 'game.coin', ['worth'], worth);
        else await send('edit.setComponent', { entities: [id], component: 'game.coin', payload: { worth } });
        this.note({ entity: id, aspect: 'worth', value: String(worth) });
      },
      disable: () =>
        send('edit.setFlag', { entities: [this.choose().id], flag: 'disabled', value: run.below(2) === 0 }),
      duplicate: () => world.size < 40 && send('edit.duplicate', { entities: [this.choose(isLoose).id] }),
      reparent: async () => {
        const { id } = this.choose(isLoose);
        await send('edit.reparent', {
          entities: [id],
          parent: run.below(4) === 0 ? undefined : this.choose().id,
        });
        this.forget(({ entity, aspect }) => entity === id && aspect === 'depth');
      },
      paint: async () => {
        const map = this.choose(isMap);
        const [before, sprite] = [shownBy(world, map), run.pick([...AUTHORS_SPRITES, ''])];
        for (const aspect of await this.stroke(map, sprite))
          if ((before.get(aspect) ?? '') !== sprite) this.note({ entity: map.id, aspect, value: sprite });
      },
      unpack: async () => {
        const { id } = this.choose((entity) => !!entity.instance && !isBuilt(entity));
        await send('prefabs.unpack', { instances: [id] });
        // Unpacking keeps what the instance shows.
        this.forget(({ entity }) => entity.startsWith(`${id}/`) && !find(world, entity));
      },
      detach: async () => {
        const { id } = this.choose(isBuilt);
        if (run.below(3) > 0) return false;
        return send('builders.detach', { ids: [id] });
      },
      configure: () => {
        const path = ['params', run.pick(['posts', 'shift'])];
        return send('builders.configure', { target: TARGET, path, value: run.below(4) });
      },
      rebuild: () => send('builders.rebuild', {}),
      keep: () => this.decide('keep'),
      discard: () => this.decide('discard'),
      undo: () => this.goTo(editor.steps - 1),
      undoSeveral: () => this.goTo(editor.steps - run.below(6)),
      redo: async () => {
        if (editor.steps === editor.document.history.entries.length) await this.goTo(editor.steps - 1);
        return this.goTo(editor.steps + 1);
      },
    };
  }

  get scriptActions(): Actions {
    return {
      type: async () => {
        const [path, mark] = [this.path('row.ts'), `typed ${this.run.unique()}`];
        await this.editor.send('scripts.edit', {
          path,
          text: builder(this.run.below(7), mark, path.split('/')[0]),
        });
        this.typed = mark;
      },
    };
  }

  get prefabActions(): Actions {
    const { editor, run } = this;
    return {
      changeCoin: () => editor.write(this.path('coin.prefab'), coin(run.below(12))),
      paintPrefab: async () => {
        const scene = editor.document;
        const room = editor.open(this.path('room.prefab'));
        try {
          const version = run.unique();
          const picture = new Map(this.inspection.baseOf(editor.entity('floor')));
          const sprite = run.pick(BASE_SPRITES);
          for (const cell of await this.stroke(editor.entity('floor'), sprite)) picture.set(cell, sprite);
          await editor.setField('floor', 'game.version', ['room'], version);
          run.rooms.set(version, picture);
          await editor.save(room);
        } finally {
          await editor.send('files.close', { discard: true });
          editor.open(scene.path);
        }
      },
    };
  }
}
