import { computed, h, onBeforeUnmount, provide, type FunctionalComponent } from 'vue';
import type { FieldPath } from '../../../core/fields';
import type { JsonPath } from '../../../core/json/value';
import type { DocumentId } from '../../../core/protocol/features/documents';
import type { Entity } from '../../../core/world';
import { contributions, Gesture, useDocument } from '../app';
import FieldDecorations from './FieldDecorations.vue';
import { FIELD_HOST, type Change } from './host';

export interface DocumentFields {
  entities(): readonly Entity[];
  /** Makes the request. `entities` are the records that a function among the changes should start from. */
  send(edit: {
    document: DocumentId;
    entities: readonly Entity[];
    path: JsonPath;
    change: Change;
  }): Promise<unknown>;
  addressOf?(path: JsonPath): FieldPath | undefined;
}

/** Connects the field controls below the calling component to its document. */
export function provideDocumentHost({ entities, send, addressOf }: DocumentFields): void {
  const given = useDocument();
  const { id: document, world } = given;
  const fresh = (): Entity[] => entities().map((entity) => world.tryGet(entity.handle) ?? entity);
  let drag: { gesture: Gesture; start: readonly Entity[] } | undefined;
  let previous: Promise<unknown> | undefined;

  function endDrag(cancelled: boolean): void {
    void (cancelled ? drag?.gesture.cancel() : drag?.gesture.commit());
    drag = undefined;
  }

  async function write(path: JsonPath, change: Change, dragging: boolean): Promise<void> {
    if (dragging) {
      const { gesture, start } = (drag ??= { gesture: new Gesture(document), start: fresh() });
      await new Promise((resolve, reject) =>
        gesture.update(() => send({ document, entities: start, path, change }).then(resolve, reject)),
      );
      return;
    }
    endDrag(false);
    const go = (): Promise<unknown> => send({ document, entities: fresh(), path, change });
    // A relative change must see the result of the one before it.
    previous = previous && typeof change === 'function' ? previous.then(go, go) : go();
    await previous;
  }

  const decorated = computed(() =>
    contributions('fieldDecorators').some((one) => one.applies(entities(), given)),
  );
  const decoration: FunctionalComponent<{ path: JsonPath }> = ({ path }) => {
    const address = decorated.value ? addressOf?.(path) : undefined;
    return address && h(FieldDecorations, { entities: entities(), address });
  };
  decoration.props = ['path'];

  provide(FIELD_HOST, { write, endDrag, entities, decoration });
  onBeforeUnmount(() => endDrag(false));
}
