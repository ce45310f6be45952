import { expect } from 'vitest';
import { writeDocument } from '../../core/document';
import { stringifyJson } from '../../core/json/stringify';
import { collapseWorld } from '../../core/prefab';
import { MemoryFiles } from '../../core/project';
import { applyChangeSet } from '../../core/protocol/mirror';
import type { ArgsOf, RequestName, ResultOf } from '../../core/protocol/table';
import type { ChangeSet } from '../../core/protocol/change-set';
import { createSession } from '../../core/session';
import { World } from '../../core/world';
import { picture } from '../support/worlds';

export const scene = (entities: object[], version = 10) =>
  JSON.stringify({ format_version: version, entities });
export const prefab = (entities: object[]) => scene(entities, 1);

export function project(files: Record<string, string>) {
  const disk = new MemoryFiles(files);
  const session = createSession(disk);
  const mirrors = new Map<number, World>();
  session.events.on((name, payload) => {
    if (name !== 'document.changed') return;
    const changes = payload as ChangeSet;
    if (!mirrors.has(changes.document)) mirrors.set(changes.document, new World());
    applyChangeSet(mirrors.get(changes.document)!, changes);
  });
  session.attach();

  async function open(path: string) {
    await session.request('files.open', { path });
    const document = session.documentAt(path)!;
    const { world, history } = document;
    const text = () => writeDocument(collapseWorld(world, document.kind));
    const send = <N extends RequestName>(name: N, args: Omit<ArgsOf<N>, 'document'>): Promise<ResultOf<N>> =>
      session.request(name, { ...args, document: document.id } as ArgsOf<N>);

    /** Makes an edit, and checks that it is one step, which undoes, redoes and reaches the mirror. */
    async function edit<N extends RequestName>(
      name: N,
      args: Omit<ArgsOf<N>, 'document'>,
    ): Promise<ResultOf<N>> {
      const [before, position] = [text(), history.position];
      const result = await send(name, args);
      const after = text();
      expect(history.position).toBe(position + 1);
      document.undo();
      expect(text()).toBe(before);
      document.redo();
      expect(text()).toBe(after);
      expect(picture(mirrors.get(document.id)!)).toEqual(picture(world));
      return result;
    }

    /** Checks that an edit is refused for this reason, and leaves no trace. */
    async function refused<N extends RequestName>(
      name: N,
      args: Omit<ArgsOf<N>, 'document'>,
      reason: RegExp,
    ) {
      const [before, state] = [text(), history.state];
      await expect(send(name, args)).rejects.toThrow(reason);
      expect([text(), history.state]).toEqual([before, state]);
    }

    const entity = (id: string) => world.get(world.require(id));
    return {
      document,
      world,
      text,
      send,
      edit,
      refused,
      entity,
      payload: (id: string, key: string) => stringifyJson(entity(id).components[key]),
      poseOf: (id: string) => world.worldTransform(world.require(id)),
      childrenOf: (id: string) => [...world.childrenOf(world.require(id))].map((child) => world.get(child)),
    };
  }

  return { session, disk, open };
}

export const openScene = (entities: object[], files: Record<string, string> = {}) =>
  project({ 'a.scene': scene(entities), ...files }).open('a.scene');
