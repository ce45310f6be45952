/**
 * A mirror as Vue sees it. Reading it inside a template, a computed or a watcher subscribes to just what was
 * read: one entity, the set of ids, or the header. So any function of `core` that takes a World can feed a panel,
 * and an edit wakes only those that looked at the entities which it touched.
 */
import { shallowRef, type ShallowRef } from 'vue';
import { closest, slotOf, type EntityChange, type Handle, type World } from '../../../core/world';

/** Entities share this many subscriptions, so that reading 100,000 of them does not make as many. */
const BUCKETS = 1024;

/** A bucket stands for its entities' records and their lists of children. */
type Topic = number | 'ids' | 'roots' | 'header' | 'everything';

export interface LiveWorld {
  readonly world: World;
  /** Wakes those that read what has changed in the mirror. */
  wake(changes: readonly EntityChange[]): void;
}

export function liveWorld(mirror: World): LiveWorld {
  const topics = new Map<Topic, ShallowRef<number>>();
  const topicOf = (handle: Handle | undefined): Topic =>
    handle === undefined ? 'roots' : slotOf(handle) % BUCKETS;
  let { header } = mirror;

  function reading<T>(topic: Topic, value: T): T {
    if (!topics.has(topic)) topics.set(topic, shallowRef(0));
    void topics.get(topic)!.value;
    return value;
  }

  // The World's other readers are built on these.
  const readers: Partial<World> = {
    get size() {
      return reading('ids', mirror.size);
    },
    get header() {
      return reading('header', mirror.header);
    },
    find: (id) => reading('ids', mirror.find(id)),
    require: (id) => reading('ids', mirror.require(id)),
    tryGet: (handle) => reading(topicOf(handle), mirror.tryGet(handle)),
    childrenOf: (parent) => reading(topicOf(parent), mirror.childrenOf(parent)),
    entities: () => reading('everything', mirror.entities()),
    subtree: (root) => mirror.subtree(root).map((handle) => reading(topicOf(handle), handle)),
    isWithin: (handle, ancestor) => closest(world, handle, (at) => at.handle === ancestor) !== undefined,
    worldTransform(handle) {
      if (handle !== undefined) closest(world, handle, () => false);
      return mirror.worldTransform(handle);
    },
  };
  const world = Object.create(mirror, Object.getOwnPropertyDescriptors(readers)) as World;

  function wake(changes: readonly EntityChange[]): void {
    const touched = new Set<Topic>(['everything']);
    for (const { handle, before, after } of changes) {
      touched.add(topicOf(handle));
      if (before && after && before.parent === after.parent) continue;
      if (!before || !after) touched.add('ids');
      if (before) touched.add(topicOf(before.parent));
      if (after) touched.add(topicOf(after.parent));
    }
    if (header !== mirror.header) touched.add('header');
    ({ header } = mirror);
    for (const topic of touched) if (topics.has(topic)) topics.get(topic)!.value++;
  }

  return { world, wake };
}
