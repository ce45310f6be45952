/**
 * The open documents. Each has a mirror of its World, which is only read here: edits are requests. Actions work on
 * the active document. Panels and tools work on the one that they are given, and so can show any.
 */
import { defineStore } from 'pinia';
import { computed, ref, shallowReactive } from 'vue';
import { Signal } from '../../../../core/base/signal';
import type { ChangeSet } from '../../../../core/protocol/change-set';
import type { DocumentId, DocumentStatus } from '../../../../core/protocol/features/documents';
import { applyChangeSet } from '../../../../core/protocol/mirror';
import { isMove, World, type EntityChange } from '../../../../core/world';
import { on } from '../client';
import { liveWorld } from '../live-world';
import { Selection } from '../selection';

/** One object for as long as the document is open. Each member of its status is reactive by itself. */
export interface EditorDocument extends DocumentStatus {
  /** The mirror, for drawing, tools and walks over the whole scene. Reading it subscribes to nothing. */
  readonly world: World;
  /** The same entities, for panels: reading it subscribes to what was read. */
  readonly live: World;
  /** The same for what shows no transform: a move does not wake its readers. */
  readonly placeless: World;
  readonly selection: Selection;
  /** After each change to the mirror, before anything is drawn. */
  readonly changed: Signal<[changes: readonly EntityChange[]]>;
}

interface Opened {
  readonly document: EditorDocument;
  setStatus(status: DocumentStatus): void;
  apply(changeSet: ChangeSet): void;
}

function open(status: DocumentStatus): Opened {
  const world = new World();
  const tracker = world.track();
  const [live, placeless] = [liveWorld(world), liveWorld(world)];
  const document = shallowReactive<EditorDocument>({
    ...status,
    world,
    live: live.world,
    placeless: placeless.world,
    selection: new Selection(live.world, placeless.world),
    changed: new Signal(),
  });
  return {
    document,
    setStatus(next) {
      for (const key of Object.keys(status)) if (!(key in next)) Reflect.deleteProperty(document, key);
      Object.assign(document, (status = next));
    },
    apply(changeSet) {
      applyChangeSet(world, changeSet);
      const changes = tracker.take();
      live.wake(changes);
      placeless.wake(changes.filter((change) => !isMove(change)));
      document.changed.emit(changes);
    },
  };
}

/** For a store that keeps something about each open document. An entry goes when its document does. */
export function perDocument<T>(): Map<DocumentId | undefined, T> {
  const entries = shallowReactive(new Map<DocumentId | undefined, T>());
  on('project.opened', () => entries.clear());
  on('document.closed', ({ document }) => void entries.delete(document));
  return entries;
}

export const useDocuments = defineStore('documents', () => {
  const opened = perDocument<Opened>();
  const activeId = ref<DocumentId>();
  const all = computed(() => Array.from(opened.values(), ({ document }) => document));
  const active = computed(() => all.value.find(({ id }) => id === activeId.value));
  /** The active document's plain mirror. */
  const world = computed(() => active.value?.world);
  /** Whether there is an active document that takes edits. */
  const editable = computed(() => active.value !== undefined && !active.value.failure);

  on('project.opened', () => (activeId.value = undefined));
  on('document.status', (status) => {
    if (opened.has(status.id)) opened.get(status.id)!.setStatus(status);
    else opened.set(status.id, open(status));
  });
  on('document.changed', (changeSet) => opened.get(changeSet.document)!.apply(changeSet));
  on('document.activated', ({ document }) => {
    active.value?.selection.highlight([]);
    activeId.value = document;
  });

  return { all, activeId, active, world, editable };
});
