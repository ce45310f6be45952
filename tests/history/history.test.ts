import { describe, expect, it } from 'vitest';
import { applyCommand, CommandHistory } from '../../core/history';
import { World } from '../../core/world';
import { picture, pose } from '../support/worlds';

function setUp(limit?: number) {
  const world = new World();
  const box = world.spawn({ id: 'box', transform: pose() });
  const history = new CommandHistory(world, limit);
  const move = (x: number, options = {}) =>
    history.transact({ label: 'Move', ...options }, (tx) => tx.setTransform(box, pose(x)));
  return { world, box, history, move, x: () => world.get(box).transform.position[0] };
}

describe('commands', () => {
  it('refuses to write past a Z lock, but moves within the plane', () => {
    const { world, box } = setUp();
    const set = (transform) => applyCommand(world, { type: 'setTransform', entity: box, transform });
    const unlock = set({ ...pose(0, 0, { z: 2 }), zLocked: true });
    expect(() => set({ ...pose(0, 0, { z: 3 }), zLocked: true })).toThrow(/locked to its plane/);
    expect(() => set(pose(0, 0, { z: 3 }))).toThrow(/locked to its plane/);
    expect(() => set(undefined)).toThrow(/locked to its plane/);
    set({ ...pose(4, 5, { z: 2 }), zLocked: true });
    applyCommand(world, unlock);
    expect(world.get(box).transform).toEqual(pose());
  });

  it('refuses numbers that a file could not hold', () => {
    const { move, x } = setUp();
    for (const bad of [NaN, Infinity, 1e39]) expect(() => move(bad)).toThrow(/finite/);
    expect(x()).toBe(0);
  });

  it('applies a transaction whole or not at all', () => {
    const { world, box, history } = setUp();
    const before = picture(world);
    const commands = [
      { type: 'setName', entity: box, name: 'Crate' },
      { type: 'spawn', fields: { id: 'lid' }, parent: box },
      { type: 'setParent', entity: box, parent: box },
    ] as const;
    expect(() => history.execute({ label: 'Edit' }, commands)).toThrow(/inside itself/);
    expect(picture(world)).toEqual(before);
    expect(history.canUndo).toBe(false);
  });

  it('brings a deleted entity back under its old handle', () => {
    const { world, box, history } = setUp();
    history.transact({ label: 'Delete' }, (tx) => tx.despawn(box));
    history.transact({ label: 'Add' }, (tx) => tx.spawn({ id: 'other' }));
    history.goTo(0);
    expect(world.get(box).id).toBe('box');
  });
});

describe('history', () => {
  it('adds no step for an edit that changes nothing, and keeps redo', () => {
    const { history, move } = setUp();
    move(1);
    history.undo();
    move(0);
    expect([history.canUndo, history.canRedo]).toEqual([false, true]);
  });

  it('collapses a drag into one labelled step', () => {
    const { history, move, x } = setUp();
    for (let i = 1; i <= 300; i++) move(i, { mergeKey: 'drag' });
    expect(history.entries.map(({ label }) => label)).toEqual(['Move']);
    history.undo();
    expect(x()).toBe(0);
    history.redo();
    expect(x()).toBe(300);
  });

  it('H1: a save ends a merge run', () => {
    const { history, move, x } = setUp();
    move(1, { mergeKey: 'drag' });
    history.endMergeRun();
    const saved = history.content;
    move(2, { mergeKey: 'drag' });
    expect(history.content).not.toBe(saved);
    history.undo();
    expect([history.content, x()]).toEqual([saved, 1]);
  });

  it('H2: never gives a saved number to another state', () => {
    const { history, move } = setUp(3);
    move(1);
    const saved = history.content;
    history.undo();
    move(2);
    expect(history.content).not.toBe(saved);
    for (let i = 3; i < 10; i++) move(i);
    history.goTo(0);
    expect(history.entries).toHaveLength(3);
    expect([0, saved]).not.toContain(history.content);
  });

  it('hands on the content number over a step that leaves the saved form alone', () => {
    const { history, move } = setUp();
    move(1);
    const { state, content } = history;
    move(2, { keepsContent: true });
    expect(history.content).toBe(content);
    expect(history.state).not.toBe(state);
  });

  it('restarts a run from where it began, and keeps the run if the restart fails', () => {
    const { world, box, history } = setUp();
    const options = { label: 'Build', mergeKey: 'build', restart: true };
    history.transact(options, (tx) => tx.despawn(box));
    history.transact(options, (tx) => tx.setName(box, 'back'));
    expect(() => history.transact(options, (tx) => tx.setParent(box, box))).toThrow();
    expect([world.get(box).name, history.entries.length]).toEqual(['back', 1]);
    history.cancelMergeRun('build');
    expect([world.get(box).name, history.entries.length, history.state]).toEqual([undefined, 0, 0]);
  });
});
